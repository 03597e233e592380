#include "scene/gltf/primitive.h"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "scene/gltf/compression.h"
#include "scene/gltf/repair.h"

namespace gnomon::scene::gltf {
namespace {

// Lower modes are points and lines.
constexpr size_t kTriangleList = 4;
constexpr size_t kTriangleStrip = 5;
constexpr size_t kTriangleFan = 6;

constexpr int kMostJointSets = 8;

size_t mode_of(const Json& primitive) {
    const size_t mode = primitive["mode"].whole(kTriangleList);
    if (mode > kTriangleFan) primitive["mode"].fail("is not a primitive mode");
    return mode;
}

std::vector<uint32_t> triangulate(std::vector<uint32_t> corners, size_t mode) {
    if (mode == kTriangleList) {
        corners.resize(corners.size() / 3 * 3);
        return corners;
    }
    std::vector<uint32_t> list;
    for (size_t i = 0; i + 2 < corners.size(); ++i) {
        const size_t odd = i % 2;
        const uint32_t a = corners[mode == kTriangleStrip ? i + odd : 0];
        const uint32_t b = corners[mode == kTriangleStrip ? i + 1 - odd : i + 1];
        const uint32_t c = corners[i + 2];
        // Strips repeat a vertex to jump a gap.
        if (a != b && b != c && c != a) list.insert(list.end(), {a, b, c});
    }
    return list;
}

// Read as floats, which is how some Draco encoders store them.
std::vector<glm::u16vec4> read_joints(const Accessor& accessor) {
    std::vector<glm::u16vec4> joints;
    joints.reserve(accessor.count);
    for (const glm::vec4& four : accessor.finite<glm::vec4>()) {
        if (four != glm::clamp(four, 0.0F, float{UINT16_MAX})) {
            accessor.source.fail("holds a joint that is out of range");
        }
        joints.emplace_back(four + 0.5F);
    }
    return joints;
}

// Reads block by block, checking as it goes. A rehearsal keeps nothing, so its lists are empty.
class PrimitiveReader {
public:
    PrimitiveReader(Document& document, const Json& source, size_t joint_count, bool rehearsal)
        : document_(document),
          source_(source),
          attributes_(source["attributes"]),
          joint_count_(joint_count),
          rehearsal_(rehearsal) {
        if (const Json packed = source.extension(kDraco)) {
            std::vector<uint8_t> room;
            draco_.emplace(packed, document.buffer_view(packed["bufferView"]).fetch(room));
        }
    }

    Primitive read() {
        Primitive p;
        const Accessor positions = open("POSITION");
        vertex_count_ = positions.count;
        p.positions = read_finite<glm::vec3>(positions);
        p.indices = read_indices();
        if (has("NORMAL")) p.normals = read_directions<glm::vec3>(open("NORMAL"));
        if (has("TANGENT")) p.tangents = read_directions<glm::vec4>(open("TANGENT"));
        for (size_t set = 0; set < kUvNames.size(); ++set) {
            if (has(kUvNames[set])) p.uvs[set] = read_finite<glm::vec2>(open(kUvNames[set]));
        }
        if (has("COLOR_0")) p.colors = read_colors(open("COLOR_0"));
        if (has("JOINTS_0") && has("WEIGHTS_0")) read_influences(p);
        for (const Json& target : source_["targets"].items()) {
            p.targets.push_back(
                {read_offsets(target["POSITION"]),
                 has("NORMAL") ? read_offsets(target["NORMAL"]) : std::vector<glm::vec3>()});
        }
        drop_unused_vertices(p);
        repair_normals(p);
        return p;
    }

private:
    bool has(std::string_view name) const { return static_cast<bool>(attributes_[name]); }

    Accessor open(std::string_view name) const {
        const Json id = source_.extension(kDraco)["attributes"][name];
        if (!draco_ || !id) return open_accessor(document_, attributes_[name]);
        return draco_->attribute(id, attributes_[name].item_of(document_["accessors"]));
    }

    const Accessor& matched(const Accessor& accessor) const {
        if (accessor.count != vertex_count_) {
            accessor.source.fail(fmt::format("has {} elements for a primitive of {} vertices",
                                             accessor.count, vertex_count_));
        }
        return accessor;
    }

    template <typename T>
    void keep(std::vector<T>& list, const std::vector<T>& block, size_t total) const {
        if (rehearsal_) return;
        list.reserve(total);
        list.insert(list.end(), block.begin(), block.end());
    }

    template <typename T>
    std::vector<T> read_finite(const Accessor& accessor) const {
        std::vector<T> list;
        for (size_t i = 0; i < matched(accessor).block_count(); ++i) {
            keep(list, accessor.block(i).finite<T>(), vertex_count_);
        }
        return list;
    }

    // Broken ones are mended later, so their values are no fault.
    template <typename T>
    std::vector<T> read_directions(const Accessor& accessor) const {
        matched(accessor).expect_width(T::length());
        return rehearsal_ ? std::vector<T>() : accessor.elements<T>();
    }

    std::vector<glm::vec3> read_offsets(const Json& index) const {
        if (!index) return {};
        return read_finite<glm::vec3>(open_accessor(document_, index));
    }

    std::vector<glm::vec4> read_colors(const Accessor& accessor) const {
        if (accessor.width != 3) return read_finite<glm::vec4>(accessor);
        const std::vector<glm::vec3> opaque = read_finite<glm::vec3>(accessor);
        std::vector<glm::vec4> colors;
        colors.reserve(opaque.size());
        for (const glm::vec3& rgb : opaque) colors.emplace_back(rgb, 1.0F);
        return colors;
    }

    std::vector<uint32_t> in_range(std::vector<uint32_t> corners) const {
        uint32_t greatest = 0;
        for (const uint32_t corner : corners) greatest = std::max(greatest, corner);
        if (!corners.empty() && greatest >= vertex_count_) {
            source_.fail(fmt::format("has an index that is out of range: {} of {} vertices",
                                     greatest, vertex_count_));
        }
        return corners;
    }

    std::vector<uint32_t> read_indices() const {
        if (draco_) return in_range(draco_->indices());
        std::vector<uint32_t> corners;
        if (source_["indices"]) {
            const Accessor indices = open_accessor(document_, source_["indices"]);
            for (size_t i = 0; i < indices.block_count(); ++i) {
                keep(corners, in_range(indices.block(i).elements<uint32_t, uint32_t>()),
                     indices.count);
            }
        } else if (!rehearsal_) {
            corners.resize(vertex_count_);
            std::iota(corners.begin(), corners.end(), 0U);
        }
        return triangulate(std::move(corners), mode_of(source_));
    }

    void read_influences(Primitive& primitive) const {
        std::vector<std::pair<Accessor, Accessor>> sets;
        for (int set = 0; set < kMostJointSets; ++set) {
            const std::string joints = fmt::format("JOINTS_{}", set);
            const std::string weights = fmt::format("WEIGHTS_{}", set);
            if (!has(joints) || !has(weights)) break;
            sets.emplace_back(matched(open(joints)), matched(open(weights)));
        }
        if (sets.size() > 1)
            document_.warn("only the four strongest joints of each vertex are kept");
        for (size_t i = 0; i < sets[0].first.block_count(); ++i) {
            Primitive block;
            for (const auto& [joints, weights] : sets) {
                merge_influences(block, read_joints(joints.block(i)),
                                 weights.block(i).finite<glm::vec4>());
            }
            repair_weights(block);
            for (const glm::u16vec4& j : block.joints) check_joint(std::max({j.x, j.y, j.z, j.w}));
            keep(primitive.joints, block.joints, vertex_count_);
            keep(primitive.weights, block.weights, vertex_count_);
        }
    }

    void check_joint(size_t joint) const {
        if (joint < joint_count_) return;
        source_.fail(fmt::format("has a joint that is out of range: {} in a skin of {}", joint,
                                 joint_count_));
    }

    Document& document_;
    Json source_;
    Json attributes_;
    size_t joint_count_;
    bool rehearsal_;
    std::optional<DracoMesh> draco_;
    size_t vertex_count_ = 0;
};

// Draco splits vertices as it needs to, so theirs is a loose bound. A mesh that declares no indices
// may have the two triangles for each vertex of a closed surface, doubled.
void check_draco_counts(Document& document, const Json& source, const Json& packed) {
    std::vector<uint8_t> room;
    const DracoCounts held =
        draco_counts(packed, document.buffer_view(packed["bufferView"]).fetch(room));
    const size_t vertices = declared_vertices(document, source);
    const size_t triangles =
        source["indices"] ? declared_triangles(document, source) : 4 * vertices;
    if (held.triangles > triangles || held.vertices > std::max(vertices, 3 * triangles)) {
        packed.fail(
            fmt::format("holds {} triangles and {} vertices, more than its accessors declare",
                        held.triangles, held.vertices));
    }
    kTriangles.check(held.triangles);
}

}  // namespace

bool is_points_or_lines(const Json& primitive) {
    return mode_of(primitive) < kTriangleList;
}

bool has_faces(const Json& primitive) {
    return !is_points_or_lines(primitive) && primitive["attributes"]["POSITION"];
}

size_t declared_vertices(const Document& document, const Json& primitive) {
    return declared_count(document, primitive["attributes"]["POSITION"]);
}

size_t declared_triangles(const Document& document, const Json& primitive) {
    const Json indices = primitive["indices"];
    const size_t corners =
        indices ? declared_count(document, indices) : declared_vertices(document, primitive);
    return mode_of(primitive) == kTriangleList ? corners / 3 : corners;
}

Primitive read_primitive(Document& document, const Json& source, size_t joint_count) {
    return PrimitiveReader(document, source, joint_count, false).read();
}

void check_primitive(Document& document, const Json& source, size_t joint_count) {
    if (const Json packed = source.extension(kDraco)) {
        check_draco_counts(document, source, packed);
    } else {
        PrimitiveReader(document, source, joint_count, true).read();
    }
}

}  // namespace gnomon::scene::gltf
