#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "scene/gltf/compression.h"
#include "scene/gltf/read.h"
#include "scene/gltf/repair.h"

namespace gnomon::scene::gltf {
namespace {

// Lower modes are points and lines.
constexpr size_t kTriangleList = 4;
constexpr size_t kTriangleStrip = 5;
constexpr size_t kTriangleFan = 6;

size_t mode_of(const Json& primitive) {
    const size_t mode = primitive["mode"].whole(kTriangleList);
    if (mode > kTriangleFan) primitive["mode"].fail("is not a primitive mode");
    return mode;
}

bool has_faces(const Json& primitive) {
    return mode_of(primitive) >= kTriangleList && primitive["attributes"]["POSITION"];
}

// A few bytes of JSON can ask for gigabytes, so the totals are checked before anything is decoded.
void check_declared_geometry(const Document& document) {
    Tally triangles(kTriangles);
    Tally vertices(kVertices);
    for (const Json& mesh : document["meshes"].items()) {
        for (const Json& primitive : mesh["primitives"].items()) {
            if (!has_faces(primitive)) continue;
            const size_t count = declared_count(document, primitive["attributes"]["POSITION"]);
            const Json indices = primitive["indices"];
            const size_t corners = indices ? declared_count(document, indices) : count;
            triangles.add(mode_of(primitive) == kTriangleList ? corners / 3 : corners);
            vertices.add(count * (1 + primitive["targets"].size()));
        }
    }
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

class PrimitiveReader {
public:
    PrimitiveReader(Document& document, const Json& source)
        : document_(document), source_(source), attributes_(source["attributes"]) {
        if (const Json packed = source.extension(kDraco)) {
            draco_.emplace(packed, document.buffer_view(packed["bufferView"]));
        }
    }

    Primitive read() {
        Primitive p;
        p.positions = open("POSITION").finite<glm::vec3>();
        vertex_count_ = p.positions.size();
        p.indices = read_indices();
        if (has("NORMAL")) p.normals = matched(open("NORMAL")).elements<glm::vec3>();
        if (has("TANGENT")) p.tangents = matched(open("TANGENT")).elements<glm::vec4>();
        for (size_t set = 0; set < kUvNames.size(); ++set) {
            if (has(kUvNames[set])) p.uvs[set] = matched(open(kUvNames[set])).finite<glm::vec2>();
        }
        if (has("COLOR_0")) p.colors = read_colors();
        if (has("JOINTS_0") && has("WEIGHTS_0")) read_influences(p);
        for (const Json& target : source_["targets"].items()) {
            p.targets.push_back(
                {read_offsets(target["POSITION"]),
                 has("NORMAL") ? read_offsets(target["NORMAL"]) : std::vector<glm::vec3>()});
        }
        drop_unused_vertices(p);
        repair_normals(p);
        repair_weights(p);
        return p;
    }

private:
    bool has(std::string_view name) const { return static_cast<bool>(attributes_[name]); }

    Accessor open(std::string_view name) const {
        const Json id = source_.extension(kDraco)["attributes"][name];
        if (!draco_ || !id) return open_accessor(document_, attributes_[name]);
        return draco_->attribute(id, attributes_[name].item_of(document_["accessors"]));
    }

    Accessor matched(Accessor accessor) const {
        if (accessor.count != vertex_count_) {
            accessor.source.fail(fmt::format("has {} elements for a primitive of {} vertices",
                                             accessor.count, vertex_count_));
        }
        return accessor;
    }

    std::vector<uint32_t> read_indices() const {
        std::vector<uint32_t> corners;
        if (draco_) {
            corners = draco_->indices();
        } else if (source_["indices"]) {
            corners = open_accessor(document_, source_["indices"]).elements<uint32_t, uint32_t>();
        } else {
            corners.resize(vertex_count_);
            std::iota(corners.begin(), corners.end(), 0U);
        }
        for (const uint32_t corner : corners) {
            if (corner >= vertex_count_) {
                source_.fail(fmt::format("has an index that is out of range: {} of {} vertices",
                                         corner, vertex_count_));
            }
        }
        return triangulate(std::move(corners), draco_ ? kTriangleList : mode_of(source_));
    }

    std::vector<glm::vec4> read_colors() const {
        const Accessor accessor = matched(open("COLOR_0"));
        if (accessor.width != 3) return accessor.finite<glm::vec4>();
        std::vector<glm::vec4> colors;
        colors.reserve(accessor.count);
        for (const glm::vec3& rgb : accessor.finite<glm::vec3>()) colors.emplace_back(rgb, 1.0F);
        return colors;
    }

    // Read as floats, which is how some Draco encoders store them.
    std::vector<glm::u16vec4> read_joints(std::string_view name) const {
        const Accessor accessor = matched(open(name));
        std::vector<glm::u16vec4> joints;
        joints.reserve(accessor.count);
        for (const glm::vec4& four : accessor.finite<glm::vec4>()) {
            if (four != glm::clamp(four, 0.0F, float{UINT16_MAX})) {
                accessor.source.fail("holds a joint that is out of range");
            }
            joints.emplace_back(glm::round(four));
        }
        return joints;
    }

    void read_influences(Primitive& primitive) const {
        primitive.joints = read_joints("JOINTS_0");
        primitive.weights = matched(open("WEIGHTS_0")).finite<glm::vec4>();
        for (int set = 1;; ++set) {
            const std::string joints = fmt::format("JOINTS_{}", set);
            const std::string weights = fmt::format("WEIGHTS_{}", set);
            if (!has(joints) || !has(weights)) return;
            merge_influences(primitive, read_joints(joints),
                             matched(open(weights)).finite<glm::vec4>());
            document_.warn("only the four strongest joints of each vertex are kept");
        }
    }

    std::vector<glm::vec3> read_offsets(const Json& index) const {
        if (!index) return {};
        return matched(open_accessor(document_, index)).finite<glm::vec3>();
    }

    Document& document_;
    Json source_;
    Json attributes_;
    std::optional<DracoMesh> draco_;
    size_t vertex_count_ = 0;
};

// glTF's default material goes after the file's own, if anything needs it.
int material_of(const Document& document, const Json& primitive, Scene& scene) {
    if (primitive["material"]) return primitive["material"].index_in(document["materials"]);
    scene.materials.resize(document["materials"].size() + 1);
    return static_cast<int>(scene.materials.size()) - 1;
}

}  // namespace

void read_meshes(Document& document, Scene& scene) {
    check_declared_geometry(document);
    for (const Json& mesh : document["meshes"].items()) {
        std::vector<int>& members = scene.meshes.emplace_back().primitives;
        for (const Json& source : mesh["primitives"].items()) {
            if (mode_of(source) < kTriangleList) {
                document.warn("points and lines are not drawn");
                continue;
            }
            Primitive primitive;
            if (has_faces(source)) primitive = PrimitiveReader(document, source).read();
            if (primitive.indices.empty()) {
                document.warn("primitives with no triangles are left out");
                continue;
            }
            primitive.material = material_of(document, source, scene);
            members.push_back(static_cast<int>(scene.primitives.size()));
            scene.primitives.push_back(std::move(primitive));
        }
    }
}

}  // namespace gnomon::scene::gltf
