#include "scene/pose.h"
#include "scene/staging.h"
#include "scene/support.h"

namespace gnomon::scene::test {
namespace {

using RoundTrip = WithFiles;

auto fields(const Texture& t) {
    return std::tie(t.image, t.wrap_u, t.wrap_v, t.nearest, t.uv_set);
}
auto fields(const Material& m) {
    return std::tuple(m.base_color, m.metallic, m.roughness, m.emissive, m.normal_scale,
                      m.occlusion_strength, m.alpha_mode, m.alpha_cutoff, m.double_sided, m.unlit,
                      fields(m.base_color_map), fields(m.metallic_roughness_map),
                      fields(m.normal_map), fields(m.occlusion_map), fields(m.emissive_map));
}
auto fields(const Primitive& p) {
    return std::tie(p.indices, p.positions, p.normals, p.tangents, p.uvs[0], p.uvs[1], p.colors,
                    p.joints, p.weights, p.material);
}
auto fields(const MorphTarget& t) {
    return std::tie(t.positions, t.normals);
}
auto fields(const Image& i) {
    return std::tie(i.width, i.height, i.rgba);
}
auto fields(const Skin& s) {
    return std::tie(s.joints, s.inverse_bind);
}
auto fields(const Light& l) {
    return std::tie(l.type, l.color, l.intensity, l.range, l.inner_cone, l.outer_cone,
                    l.casts_shadow);
}
auto fields(const Camera& c) {
    return std::tie(c.orthographic, c.yfov, c.ymag, c.near, c.far, c.exposure);
}
auto fields(const Node& n) {
    return std::tie(n.name, n.children, n.translation, n.rotation, n.scale, n.matrix, n.mesh,
                    n.skin, n.light, n.camera, n.morph_weights, n.casts_shadow);
}
auto fields(const Channel& c) {
    return std::tie(c.node, c.property, c.interpolation, c.times, c.values);
}

template <typename T>
bool same(const std::vector<T>& a, const std::vector<T>& b) {
    return std::ranges::equal(a, b, [](const T& x, const T& y) { return fields(x) == fields(y); });
}

TEST_F(RoundTrip, KeepsEveryField) {
    const Scene a = scene_with_everything();
    const Scene b = load(encode_glb(a));
    EXPECT_THAT(b.warnings, testing::IsEmpty());
    EXPECT_EQ(a.roots, b.roots);
    ASSERT_TRUE(same(a.nodes, b.nodes));
    ASSERT_TRUE(same(a.primitives, b.primitives));
    ASSERT_TRUE(same(a.materials, b.materials));
    EXPECT_TRUE(same(a.primitives[0].targets, b.primitives[0].targets));
    EXPECT_TRUE(same(a.images, b.images));
    EXPECT_TRUE(same(a.skins, b.skins));
    EXPECT_TRUE(same(a.lights, b.lights));
    EXPECT_TRUE(same(a.cameras, b.cameras));
    EXPECT_TRUE(same(a.animations[0].channels, b.animations.at(0).channels));
    const glm::vec3 uv(0.3F, 0.7F, 1.0F);
    EXPECT_THAT(b.materials[0].base_color_map.transform * uv,
                is_near(a.materials[0].base_color_map.transform * uv, 1e-5));
    const glm::dvec4 point(1, 2, 3, 1);
    EXPECT_THAT(b.nodes[2].instances.at(0) * point, is_near(a.nodes[2].instances[0] * point, 1e-5));
}

TEST_F(RoundTrip, AnEmptyScene) {
    EXPECT_TRUE(load(encode_glb({})).nodes.empty());
}

TEST_F(RoundTrip, ShearIsRefused) {
    Scene scene = scene_with_everything();
    scene.nodes[2].instances[0][0] += scene.nodes[2].instances[0][1];
    EXPECT_THAT([&] { encode_glb(scene); }, refuses("sheared instance"));
    scene.materials[0].base_color_map.transform = {1, 0, 1, 1, 0, 0};
    EXPECT_THAT([&] { encode_glb(scene); }, refuses("sheared texture"));
}

// Other exporters' files, where they are at hand.
class Samples : public WithFiles {
protected:
    void SetUp() override {
        WithFiles::SetUp();
        if (!std::filesystem::exists(samples)) GTEST_SKIP() << "no sample files";
    }

    static Bounds posed_bounds(const Scene& scene) {
        Poser poser(scene);
        poser.set_time(0.7);
        return world_bounds(poser.pose());
    }

    static void expect_same_place(const Scene& a, const Scene& b, double tolerance) {
        EXPECT_THAT(posed_bounds(a).min, is_near(posed_bounds(b).min, tolerance));
        EXPECT_THAT(posed_bounds(a).max, is_near(posed_bounds(b).max, tolerance));
    }

    const std::filesystem::path samples = GNOMON_SHARED_DIR "/gltf";
};

TEST_F(Samples, AllLoadStageAndSurviveARoundTrip) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(samples)) {
        const std::filesystem::path& path = entry.path();
        if (path.extension() != ".gltf" && path.extension() != ".glb") continue;
        SCOPED_TRACE(path);
        if (path.stem() == "Compatibility_05") {
            EXPECT_THAT([&] { load_gltf(path); }, refuses("FAKE_materials_quantumRendering"));
            continue;
        }
        Scene scene = load_gltf(path);
        EXPECT_FALSE(posed_bounds(scene).empty());
        stage(scene, 1.5);
        for (Image& image : scene.images) image = {1, 1, {0, 0, 0, 0}};  // PNG encoding is slow
        const Scene again = load(encode_glb(scene));
        EXPECT_TRUE(same(scene.primitives, again.primitives));
        expect_same_place(scene, again, 1e-5);
    }
}

TEST_F(Samples, CompressedFilesMatchTheirOriginals) {
    for (const auto& [packed, plain] :
         {std::pair{"gltf-transform/BoxMeshopt.glb", "khronos/Box/glTF/Box.gltf"},
          {"khronos/RiggedSimple/glTF-Draco/RiggedSimple.gltf",
           "khronos/RiggedSimple/glTF-Binary/RiggedSimple.glb"},
          {"khronos/AnimatedMorphCube/glTF-Quantized/AnimatedMorphCube.gltf",
           "khronos/AnimatedMorphCube/glTF-Binary/AnimatedMorphCube.glb"}}) {
        SCOPED_TRACE(packed);
        expect_same_place(load_gltf(samples / packed), load_gltf(samples / plain), 0.01);
    }
}

}  // namespace
}  // namespace gnomon::scene::test
