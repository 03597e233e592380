#include <cstring>
#include <optional>
#include <random>

#include <nlohmann/json.hpp>

#include "fuzz/fuzzing.h"
#include "scene/gltf/format.h"

namespace gnomon::fuzz {
namespace {

using namespace scene::gltf;
using nlohmann::json;

constexpr size_t kJsonStart = kGlbHeaderBytes + kChunkHeaderBytes;

struct Glb {
    json root;
    File binary;
};

std::optional<Glb> split(std::span<const uint8_t> file) {
    uint32_t length = 0;
    if (file.size() < kJsonStart) return {};
    std::memcpy(&length, &file[kGlbHeaderBytes], sizeof length);
    if (length > file.size() - kJsonStart) return {};
    const auto text = file.subspan(kJsonStart, length);
    const auto rest = file.subspan(std::min(file.size(), kJsonStart + length + kChunkHeaderBytes));
    Glb glb{json::parse(text.begin(), text.end(), nullptr, false), {rest.begin(), rest.end()}};
    if (!glb.root.is_object()) return {};
    return glb;
}

File join(const Glb& glb) {
    const std::string text = glb.root.dump(-1, ' ', false, json::error_handler_t::replace);
    File file;
    const auto put_words = [&](std::initializer_list<size_t> words) {
        for (const size_t word : words) {
            for (int shift = 0; shift < 32; shift += 8) file.push_back(word >> shift & 0xFF);
        }
    };
    const size_t length = kJsonStart + text.size() + kChunkHeaderBytes + glb.binary.size();
    put_words({kGlbMagic, kGlbVersion, length, text.size(), kJsonChunk});
    file.insert(file.end(), text.begin(), text.end());
    put_words({glb.binary.size(), kBinaryChunk});
    file.insert(file.end(), glb.binary.begin(), glb.binary.end());
    return file;
}

// Values at the edges of what the loader allows, and the names that it knows.
const json& edge_values() {
    static const json values = json::parse(R"({
        "number": [0, 1, 2, 3, 4, 5, 6, 8, 12, 16, -1, 0.5, 255, 256, 5120, 5121, 5122, 5123, 5125,
            5126, 65535, 65536, 2147483647, 2147483648, 4294967295, 4294967296, 3.14159, 1e-320,
            1e-160, 1e-40, 1e-20, 1e14, 1e19, 3e38, -3e38, 1e300],
        "string": ["", "SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", "MASK", "BLEND", "STEP", "LINEAR",
            "CUBICSPLINE", "translation", "rotation", "scale", "weights", "pointer", "spot", "point",
            "directional", "perspective", "orthographic", "ATTRIBUTES", "TRIANGLES", "INDICES",
            "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "%", "a%00\n%f", "data:;base64,AAAAAAAA=A"],
        "other": [null, true, false, [], {}, [0], [0, 0, 0], [0, 0, 0, 0], [{}], 0, ""]})");
    return values;
}

class Mutator {
public:
    explicit Mutator(uint32_t seed) : random_(seed) {}

    size_t below(size_t count) { return random_() % count; }

    void edit(Glb& glb) {
        const size_t kind = below(10);
        if (kind < 2) return edit_binary(glb.binary);
        if (kind < 4) return graft(glb.root, donor());
        json* parent = &glb.root;
        while (!parent->empty()) {
            const auto child = any_of(*parent);
            if (!child->is_structured() || below(6) == 0) return edit_child(*parent, child);
            parent = &*child;
        }
    }

private:
    template <typename Json>
    auto any_of(Json& list) -> decltype(list.begin()) {
        return std::next(list.begin(), static_cast<ptrdiff_t>(below(list.size())));
    }

    const json& donor() {
        static const std::vector<json> roots = [] {
            std::vector<json> list;
            for (const File& seed : seeds()) list.push_back(split(seed).value_or(Glb{}).root);
            return list;
        }();
        return *any_of(roots);
    }

    void edit_binary(File& bytes) {
        constexpr std::array<uint32_t, 8> kWords{0,          1,          0xFFFFFFFF, 0x7F800000,
                                                 0x7F7FFFFF, 0xFF7FFFFF, 0x5F000000, 0x1F000000};
        if (bytes.size() < 4) return;
        if (below(2) == 0) {
            bytes[below(bytes.size())] = static_cast<uint8_t>(below(256));
        } else {
            std::memcpy(&bytes[below(bytes.size() / 4) * 4], &*any_of(kWords), 4);
        }
    }

    void edit_child(json& parent, const json::iterator& child) {
        const size_t kind = below(10);
        if (kind == 0) {
            parent.erase(child);
        } else if (kind == 1 && parent.is_array()) {
            parent.push_back(json(*child));
        } else if (kind == 2) {
            *child = json(*any_of(parent));
        } else if (kind < 6 && child->is_number()) {
            *child = child->get<double>() + static_cast<double>(below(9)) - 4.0;
        } else {
            const bool same_kind = kind < 9 && (child->is_number() || child->is_string());
            *child = *any_of(edge_values()[same_kind ? child->type_name() : "other"]);
        }
    }

    // Walks both trees together, and copies in the first thing that `into` lacks.
    void graft(json& into, const json& from) {
        if (into.type() != from.type() || !from.is_structured() || from.empty() || into.empty()) {
            into = from;
            return;
        }
        const auto part = any_of(from);
        graft(from.is_object() ? into[part.key()] : *any_of(into), *part);
    }

    std::minstd_rand random_;
};

}  // namespace

File mutate(std::span<const uint8_t> glb, uint32_t random_seed) {
    Mutator mutator(random_seed);
    std::optional<Glb> parts = split(glb);
    if (!parts || mutator.below(200) == 0) return seeds()[mutator.below(seeds().size())];
    do {
        mutator.edit(*parts);
    } while (mutator.below(3) == 0);
    return join(*parts);
}

}  // namespace gnomon::fuzz
