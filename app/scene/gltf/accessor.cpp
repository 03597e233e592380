#include "scene/gltf/accessor.h"

#include <algorithm>
#include <cstring>

namespace gnomon::scene::gltf {
namespace {

constexpr size_t kBlockElements = 1 << 13;
constexpr size_t kWidestStride = 1 << 12;  // glTF allows 252; exporters have been known to pass it

// Calls `visit` with a value of the component's C++ type.
template <typename Visitor>
auto with_stored_type(const Accessor& accessor, Visitor visit) {
    switch (accessor.component) {
        case Component::I8:
            return visit(int8_t{});
        case Component::U8:
            return visit(uint8_t{});
        case Component::I16:
            return visit(int16_t{});
        case Component::U16:
            return visit(uint16_t{});
        case Component::U32:
            return visit(uint32_t{});
        case Component::F32:
            return visit(float{});
    }
    accessor.source.fail("has an unknown componentType");
}

// Calls `visit` with the bytes of each block, and the index of its first element.
template <typename Visitor>
void for_each_block(const Accessor& accessor, Visitor visit) {
    std::vector<uint8_t> room;
    for (size_t i = 0; i < accessor.block_count(); ++i) {
        const Accessor block = accessor.block(i);
        visit(block.bytes.fetch(room).data(), i * kBlockElements, block.count);
    }
}

template <typename Stored, typename Out, typename Convert>
void convert_all(const Accessor& accessor, std::span<Out> out, Convert convert) {
    const size_t width = accessor.width;
    const size_t stride = accessor.stride;
    for_each_block(accessor, [&](const uint8_t* bytes, size_t first, size_t count) {
        Out* next = &out[first * width];
        if (std::is_same_v<Stored, Out> && stride == width * sizeof(Out)) {
            std::memcpy(next, bytes, count * stride);
            return;
        }
        for (size_t element = 0; element < count; ++element) {
            for (size_t i = 0; i < width; ++i) {
                Stored value;
                std::memcpy(&value, bytes + element * stride + i * sizeof value, sizeof value);
                *next++ = convert(value);
            }
        }
    });
}

// From the first byte of the first element to the last of the last.
size_t extent_of(const Accessor& accessor) {
    return accessor.count == 0 ? 0
                               : (accessor.count - 1) * accessor.stride + accessor.element_bytes();
}

// Points the accessor at the bufferView and byteOffset that its source names.
void attach_view(Document& document, Accessor& accessor) {
    const Json index = accessor.source["bufferView"];
    const Blob view = document.buffer_view(index);
    const Json stride = index.item_of(document["bufferViews"])["byteStride"];
    const size_t element = accessor.element_bytes();
    accessor.stride = stride.whole(0) == 0 ? element : stride.whole();
    if (accessor.stride < element) stride.fail("is less than the size of an element");
    if (accessor.stride > kWidestStride) stride.fail("is too large");
    const size_t offset = accessor.source["byteOffset"].whole(0);
    const size_t length = extent_of(accessor);
    if (offset > view.size() || length > view.size() - offset) {
        accessor.source.fail("runs past the end of its buffer view");
    }
    accessor.bytes = view.part(offset, length);
}

// The elements with nothing between them; zeros if the accessor has no view.
std::vector<uint8_t> packed_copy(const Accessor& accessor) {
    const size_t element = accessor.element_bytes();
    std::vector<uint8_t> packed(accessor.count * element);
    if (accessor.bytes.size() == 0) return packed;
    for_each_block(accessor, [&](const uint8_t* bytes, size_t first, size_t count) {
        for (size_t i = 0; i < count; ++i) {
            std::memcpy(&packed[(first + i) * element], bytes + i * accessor.stride, element);
        }
    });
    return packed;
}

Component component_of(const Json& source) {
    return static_cast<Component>(source["componentType"].whole());
}

void apply_sparse(Document& document, const Accessor& accessor, std::span<uint8_t> packed) {
    const Json sparse = accessor.source["sparse"];
    const size_t count = sparse["count"].whole();
    if (count > accessor.count) sparse["count"].fail("is more than the accessor's count");
    Accessor where{sparse["indices"], count, 1, component_of(sparse["indices"])};
    Accessor values{sparse["values"], count, accessor.width, accessor.component};
    attach_view(document, where);
    attach_view(document, values);
    const std::vector<uint32_t> indices = where.elements<uint32_t, uint32_t>();
    const std::vector<uint8_t> replacements = packed_copy(values);
    const size_t element = accessor.element_bytes();
    for (size_t i = 0; i < count; ++i) {
        if (indices[i] >= accessor.count) where.source.fail("holds an index that is out of range");
        std::memcpy(&packed[indices[i] * element], &replacements[i * element], element);
    }
}

}  // namespace

size_t Accessor::element_bytes() const {
    return width * with_stored_type(*this, [](auto stored) { return sizeof stored; });
}

void Accessor::expect_width(size_t wanted) const {
    if (width != wanted) {
        source.fail("has elements of " + std::to_string(width) + " numbers where " +
                    std::to_string(wanted) + " are needed");
    }
}

void Accessor::expect_finite(std::span<const float> numbers) const {
    // With no early exit, the loop is vectorised.
    int faults = 0;
    for (const float number : numbers) faults |= static_cast<int>(!std::isfinite(number));
    if (faults != 0) source.fail("holds a number that is not finite (NaN or infinity)");
}

size_t Accessor::block_count() const {
    return (count + kBlockElements - 1) / kBlockElements;
}

Accessor Accessor::block(size_t index) const {
    Accessor result = *this;
    result.count = std::min(kBlockElements, count - index * kBlockElements);
    result.bytes = bytes.part(index * kBlockElements * stride, extent_of(result));
    return result;
}

void Accessor::copy_to(std::span<float> out) const {
    with_stored_type(*this, [&]<typename Stored>(Stored) {
        constexpr auto kFull = static_cast<float>(std::numeric_limits<Stored>::max());
        const bool scaled = normalized && std::is_integral_v<Stored>;
        convert_all<Stored>(*this, out, [&](Stored value) {
            const auto number = static_cast<float>(value);
            return scaled ? std::max(number / kFull, -1.0F) : number;
        });
    });
}

void Accessor::copy_to(std::span<uint32_t> out) const {
    with_stored_type(*this, [&]<typename Stored>(Stored) {
        if constexpr (std::is_unsigned_v<Stored>) {
            convert_all<Stored>(*this, out, [](Stored value) { return value; });
        } else {
            source.fail("must hold unsigned integers");
        }
    });
}

size_t declared_count(const Document& document, const Json& index) {
    return index.item_of(document["accessors"])["count"].whole();
}

Accessor open_accessor(Document& document, const Json& index) {
    const Json source = index.item_of(document["accessors"]);
    Accessor accessor{.source = source,
                      .count = source["count"].whole(),
                      .width = kShapeWidths[source["type"].choice(kShapeNames)],
                      .component = component_of(source),
                      .normalized = source["normalized"].flag(false)};
    if (source["bufferView"]) {
        attach_view(document, accessor);
    } else {
        kImplicitElements.check(accessor.count);
    }
    if (source["sparse"] || !source["bufferView"]) {
        std::vector<uint8_t> packed = packed_copy(accessor);
        if (source["sparse"]) apply_sparse(document, accessor, packed);
        accessor.bytes = Blob(std::move(packed));
        accessor.stride = accessor.element_bytes();
    }
    return accessor;
}

}  // namespace gnomon::scene::gltf
