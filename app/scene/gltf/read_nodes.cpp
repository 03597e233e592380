#include <algorithm>

#include "scene/animation.h"
#include "scene/gltf/accessor.h"
#include "scene/gltf/read.h"

namespace gnomon::scene::gltf {
namespace {

glm::dquat unit_rotation(const glm::dvec4& xyzw) {
    return glm::normalize(glm::dquat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

// The last row of a glTF transform is 0 0 0 1, whatever rounding an exporter left there.
glm::dmat4 affine(const glm::dmat4& matrix) {
    return glm::dmat4(glm::dmat4x3(matrix));
}

// The length of the longest per-instance attribute; a node with none is drawn once.
size_t declared_copies(const Document& document, const Json& node) {
    size_t count = 0;
    for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
        const Json index = node.extension(kInstancing)["attributes"][name];
        if (index) count = std::max(count, declared_count(document, index));
    }
    return count;
}

template <typename T>
std::vector<T> read_per_copy(Document& document, const Json& index, size_t count, T fallback) {
    if (!index) return std::vector<T>(count, fallback);
    if (declared_count(document, index) != count)
        index.fail("is shorter than the other attributes");
    return open_accessor(document, index).finite<T>();
}

std::vector<glm::dmat4> read_copies(Document& document, const Json& node) {
    const size_t count = declared_copies(document, node);
    const Json lists = node.extension(kInstancing)["attributes"];
    const auto translations = read_per_copy(document, lists["TRANSLATION"], count, glm::vec3(0));
    const auto rotations = read_per_copy(document, lists["ROTATION"], count, glm::vec4(0, 0, 0, 1));
    const auto scales = read_per_copy(document, lists["SCALE"], count, glm::vec3(1));
    std::vector<glm::dmat4> copies(count);
    for (size_t i = 0; i < count; ++i) {
        copies[i] = compose(translations[i], unit_rotation(rotations[i]), scales[i]);
    }
    return copies;
}

// All but the instances, which wait until their number is known to be within limits.
Node read_node(const Document& document, const Json& source) {
    Node node{.name = std::string(source["name"].text("")),
              .translation = source["translation"].numbers(glm::dvec3(0.0)),
              .rotation = unit_rotation(source["rotation"].numbers(glm::dvec4(0, 0, 0, 1))),
              .scale = source["scale"].numbers(glm::dvec3(1.0)),
              .mesh = source["mesh"].optional_index_in(document["meshes"]),
              .skin = source["skin"].optional_index_in(document["skins"]),
              .light = source.extension(kPunctualLights)["light"].optional_index_in(
                  document["extensions"][kPunctualLights]["lights"]),
              .camera = source["camera"].optional_index_in(document["cameras"]),
              .casts_shadow = read_casts_shadow(source),
              .visible = source.extension(kNodeVisibility)["visible"].flag(true)};
    for (const Json& child : source["children"].items()) {
        node.children.push_back(child.index_in(document["nodes"]));
    }
    // Some exporters put an identity matrix on every node, animated ones too.
    const glm::dmat4 matrix = affine(source["matrix"].numbers(glm::dmat4(1.0)));
    if (matrix != glm::dmat4(1.0)) node.matrix = matrix;
    return node;
}

std::vector<float> read_morph_weights(const Document& document, const Json& node) {
    const Json list =
        node["weights"] ? node["weights"] : node["mesh"].item_of(document["meshes"])["weights"];
    std::vector<float> weights;
    for (const Json& weight : list.items()) weights.push_back(weight.real(0.0F));
    return weights;
}

// Checks that the nodes form trees, and says which have a parent.
std::vector<bool> check_forest(const Json& sources, const std::vector<Node>& nodes) {
    std::vector<bool> has_parent(nodes.size());
    for (const Node& node : nodes) {
        for (const int child : node.children) {
            if (has_parent[child]) sources.at(child).fail("has two parents, or is part of a cycle");
            has_parent[child] = true;
        }
    }
    std::vector<size_t> depths(nodes.size());
    std::vector<size_t> pending;
    for (size_t node = 0; node < nodes.size(); ++node) {
        if (has_parent[node]) continue;
        depths[node] = 1;
        pending.push_back(node);
    }
    while (!pending.empty()) {
        const size_t node = pending.back();
        pending.pop_back();
        kNodeDepth.check(depths[node]);
        for (const int child : nodes[node].children) {
            depths[child] = depths[node] + 1;
            pending.push_back(child);
        }
    }
    if (const auto unreached = std::ranges::find(depths, 0U); unreached != depths.end()) {
        sources.at(unreached - depths.begin()).fail("is in or below a cycle of nodes");
    }
    return has_parent;
}

// The default scene, else the first, else every tree.
std::vector<int> read_roots(const Document& document, const std::vector<bool>& has_parent) {
    std::vector<int> roots;
    const Json scenes = document["scenes"];
    if (!document["scene"] && scenes.size() == 0) {
        for (int node = 0; node < std::ssize(has_parent); ++node) {
            if (!has_parent[node]) roots.push_back(node);
        }
        return roots;
    }
    const Json chosen = document["scene"] ? document["scene"].item_of(scenes) : scenes.at(0);
    std::vector<bool> listed(has_parent.size());
    for (const Json& entry : chosen["nodes"].items()) {
        const int node = entry.index_in(document["nodes"]);
        if (has_parent[node]) entry.fail("names a node that has a parent");
        if (!listed[node]) roots.push_back(node);
        listed[node] = true;
    }
    return roots;
}

void check_placements(const Document& document, std::span<const MeshSize> meshes,
                      const Scene& scene) {
    Tally lights(kLights);
    Tally instances(kInstances);
    Tally triangles(kPlacedTriangles);
    Tally deformers(kDeformers);
    for (size_t index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (node.light != kNone) lights.add(1);
        if (node.mesh == kNone) continue;
        const MeshSize& mesh = meshes[node.mesh];
        const size_t copies =
            std::max<size_t>(declared_copies(document, document["nodes"].at(index)), 1);
        const size_t joints = node.skin == kNone ? 0 : scene.skins[node.skin].joints.size();
        instances.add(copies * std::max<size_t>(mesh.primitives, 1));
        triangles.add(copies * mesh.triangles);
        deformers.add(document["meshes"].at(node.mesh)["weights"].size());
        deformers.add(joints * mesh.primitives + mesh.targets);
    }
}

}  // namespace

void read_skins(Document& document, Scene& scene) {
    Tally declared(kDeformers);
    for (const Json& source : document["skins"].items()) {
        Skin& skin = scene.skins.emplace_back();
        for (const Json& joint : source["joints"].items()) {
            skin.joints.push_back(joint.index_in(document["nodes"]));
        }
        skin.inverse_bind.assign(skin.joints.size(), glm::dmat4(1.0));
        const Json index = source["inverseBindMatrices"];
        if (!index) continue;
        declared.add(declared_count(document, index));
        Accessor matrices = open_accessor(document, index);
        if (matrices.count < skin.joints.size()) index.fail("has fewer matrices than joints");
        matrices.count = skin.joints.size();
        std::ranges::transform(matrices.finite<glm::mat4>(), skin.inverse_bind.begin(), affine);
    }
}

void read_nodes(Document& document, std::span<const MeshSize> meshes, Scene& scene) {
    const Json sources = document["nodes"];
    kNodes.check(sources.size());
    scene.nodes.reserve(sources.size());
    for (const Json& source : sources.items()) scene.nodes.push_back(read_node(document, source));
    scene.roots = read_roots(document, check_forest(sources, scene.nodes));
    check_placements(document, meshes, scene);
    for (size_t index = 0; index < scene.nodes.size(); ++index) {
        Node& node = scene.nodes[index];
        if (node.mesh == kNone) continue;
        node.morph_weights = read_morph_weights(document, sources.at(index));
        node.instances = read_copies(document, sources.at(index));
    }
}

}  // namespace gnomon::scene::gltf
