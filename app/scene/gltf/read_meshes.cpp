#include <algorithm>

#include "scene/gltf/primitive.h"
#include "scene/gltf/read.h"

namespace gnomon::scene::gltf {
namespace {

// For each mesh, the joints in the smallest skin that poses it.
std::vector<size_t> joint_counts(const Document& document, const Scene& scene) {
    std::vector<size_t> counts(document["meshes"].size(), SIZE_MAX);
    for (const Node& node : scene.nodes) {
        if (node.mesh == kNone || node.skin == kNone) continue;
        counts[node.mesh] = std::min(counts[node.mesh], scene.skins[node.skin].joints.size());
    }
    return counts;
}

// glTF's default material goes after the file's own, if anything needs it.
int material_of(const Document& document, const Json& primitive, Scene& scene) {
    if (primitive["material"]) return primitive["material"].index_in(document["materials"]);
    scene.materials.resize(document["materials"].size() + 1);
    return static_cast<int>(scene.materials.size()) - 1;
}

}  // namespace

std::vector<MeshSize> measure_meshes(const Document& document) {
    Tally triangles(kTriangles);
    Tally vertices(kVertices);
    std::vector<MeshSize> sizes;
    for (const Json& mesh : document["meshes"].items()) {
        MeshSize& size = sizes.emplace_back();
        for (const Json& primitive : mesh["primitives"].items()) {
            if (!has_faces(primitive)) continue;
            const size_t targets = primitive["targets"].size();
            const size_t faces = declared_triangles(document, primitive);
            vertices.add(declared_vertices(document, primitive) * (1 + targets));
            triangles.add(faces);
            size = {size.primitives + 1, size.triangles + faces, size.targets + targets};
        }
    }
    return sizes;
}

void check_meshes(Document& document, const Scene& scene) {
    const std::vector<size_t> joints = joint_counts(document, scene);
    for (size_t mesh = 0; mesh < joints.size(); ++mesh) {
        for (const Json& source : document["meshes"].at(mesh)["primitives"].items()) {
            if (!has_faces(source)) continue;
            source["material"].optional_index_in(document["materials"]);
            check_primitive(document, source, joints[mesh]);
        }
    }
}

void read_meshes(Document& document, Scene& scene) {
    // Draco data with no accessor for its indices may hold more than was counted.
    Tally triangles(kTriangles);
    const std::vector<size_t> joints = joint_counts(document, scene);
    for (size_t mesh = 0; mesh < joints.size(); ++mesh) {
        scene.meshes.push_back({.name = std::string(document["meshes"].at(mesh)["name"].text(""))});
        std::vector<int>& members = scene.meshes.back().primitives;
        for (const Json& source : document["meshes"].at(mesh)["primitives"].items()) {
            if (is_points_or_lines(source)) {
                document.warn("points and lines are not drawn");
                continue;
            }
            Primitive primitive;
            if (has_faces(source)) primitive = read_primitive(document, source, joints[mesh]);
            if (primitive.indices.empty()) {
                document.warn("primitives with no triangles are left out");
                continue;
            }
            triangles.add(primitive.indices.size() / 3);
            primitive.material = material_of(document, source, scene);
            members.push_back(static_cast<int>(scene.primitives.size()));
            scene.primitives.push_back(std::move(primitive));
        }
    }
}

}  // namespace gnomon::scene::gltf
