#include "scene/gltf/accessor.h"

#include <algorithm>
#include <cstring>

namespace gnomon::scene::gltf {
namespace {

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

template <typename Stored, typename Out, typename Convert>
void convert_all(const Accessor& accessor, std::span<Out> out, Convert convert) {
    const Bytes bytes = accessor.owned.empty() ? accessor.borrowed : accessor.owned;
    for (size_t element = 0; element < accessor.count; ++element) {
        for (size_t i = 0; i < accessor.width; ++i) {
            Stored value;
            std::memcpy(&value, &bytes[element * accessor.stride + i * sizeof value], sizeof value);
            out[element * accessor.width + i] = convert(value);
        }
    }
}

// Points the accessor at the bufferView and byteOffset that its source names.
void attach_view(Document& document, Accessor& accessor) {
    const Json index = accessor.source["bufferView"];
    const Bytes view = document.buffer_view(index);
    const Json stride = index.item_of(document["bufferViews"])["byteStride"];
    const size_t element = accessor.element_bytes();
    accessor.stride = stride.whole(0) == 0 ? element : stride.whole();
    if (accessor.stride < element) stride.fail("is less than the size of an element");
    const size_t offset = accessor.source["byteOffset"].whole(0);
    const size_t length =
        accessor.count == 0 ? 0 : (accessor.count - 1) * accessor.stride + element;
    if (offset > view.size() || length > view.size() - offset) {
        accessor.source.fail("runs past the end of its buffer view");
    }
    accessor.borrowed = view.subspan(offset, length);
}

// Gives the accessor packed bytes of its own: a copy of its view, or zeros if it has none.
void take_ownership(Accessor& accessor) {
    const size_t element = accessor.element_bytes();
    accessor.owned.resize(accessor.count * element);
    for (size_t i = 0; i < accessor.count && !accessor.borrowed.empty(); ++i) {
        std::memcpy(&accessor.owned[i * element], &accessor.borrowed[i * accessor.stride], element);
    }
    accessor.stride = element;
}

Component component_of(const Json& source) {
    return static_cast<Component>(source["componentType"].whole());
}

void apply_sparse(Document& document, Accessor& accessor, const Json& sparse) {
    const size_t count = sparse["count"].whole();
    Accessor where{sparse["indices"], count, 1, component_of(sparse["indices"])};
    Accessor values{sparse["values"], count, accessor.width, accessor.component};
    attach_view(document, where);
    attach_view(document, values);
    const std::vector<uint32_t> indices = where.elements<uint32_t, uint32_t>();
    for (size_t i = 0; i < count; ++i) {
        if (indices[i] >= accessor.count) where.source.fail("holds an index that is out of range");
        std::memcpy(&accessor.owned[indices[i] * accessor.stride],
                    &values.borrowed[i * values.stride], accessor.stride);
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
    if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); })) {
        source.fail("holds a number that is not finite (NaN or infinity)");
    }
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
    if (source["sparse"] || !source["bufferView"]) take_ownership(accessor);
    if (source["sparse"]) apply_sparse(document, accessor, source["sparse"]);
    return accessor;
}

}  // namespace gnomon::scene::gltf
