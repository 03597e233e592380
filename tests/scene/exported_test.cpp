// Files as people export them: hidden nodes, animation pointers, and textures that cannot be had.
#include "scene/glb_fixture.h"
#include "scene/pose.h"

namespace gnomon::scene::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Exported : public WithSquare {
protected:
    // Two keys, at 0 and 1 s.
    void animate(const std::string& pointer, size_t output, const char* interpolation = "LINEAR") {
        nlohmann::json& clip = glb["animations"][0];
        nlohmann::json target{{"path", "pointer"}};
        glb.extend(target, gltf::kAnimationPointer)["pointer"] = pointer;
        clip["channels"].push_back({{"sampler", clip["samplers"].size()}, {"target", target}});
        clip["samplers"].push_back({{"input", glb.add_accessor(std::vector{0.0F, 1.0F})},
                                    {"output", output},
                                    {"interpolation", interpolation}});
    }

    // Node 1 holds a mesh, a light and a camera, under a hidden node 0.
    void hide_a_family() {
        set("extensionsRequired", "", R"(["KHR_node_visibility", "KHR_animation_pointer"])");
        set("extensions", "/KHR_lights_punctual/lights/0", R"({"type": "point", "intensity": 5})");
        set("cameras", "/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
        set("nodes", "",
            R"([{"children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}},
            {"mesh": 0, "camera": 0, "extensions": {"KHR_node_visibility": {"visible": true},
                                                    "KHR_lights_punctual": {"light": 0}}}])");
    }
};

TEST_F(Exported, AHiddenNodeHidesItsFamilysMeshesAndLightsButNoCamera) {
    hide_a_family();
    const Scene scene = load(encode_glb(load_square()));
    const Poser poser(scene);
    EXPECT_THAT(poser.pose().instances, testing::IsEmpty());
    EXPECT_THAT(poser.pose().lights, testing::IsEmpty());
    EXPECT_EQ(poser.pose().cameras.size(), 1U);
    EXPECT_THAT(scene.warnings, testing::IsEmpty());
}

TEST_F(Exported, APointerShowsAndHidesANode) {
    hide_a_family();
    animate("/nodes/0/extensions/KHR_node_visibility/visible",
            glb.add_accessor(std::vector<uint8_t>{0, 1}, gltf::Component::U8), "STEP");
    const Scene scene = load(encode_glb(load_square()));
    Poser poser(scene);
    for (const double time : {1.0, 0.9}) {
        poser.set_time(time);
        const double shown = time == 1.0 ? 1.0 : 0.0;
        EXPECT_EQ(glm::dmat3(poser.pose().instances.at(0).world), glm::dmat3(shown));
        EXPECT_EQ(poser.pose().lights.at(0).light.intensity, 5.0 * shown);
        EXPECT_THAT(poser.pose().changed, ElementsAre(0));
    }
}

TEST_F(Exported, PointersMoveAndMorphNodesAndOthersAreNamed) {
    set("meshes", "/0/primitives/0/targets", R"([{"POSITION": 0}, {"POSITION": 0}])");
    const size_t rising = glb.add_accessor(std::vector{0.0F, 4.0F});
    animate("/nodes/0/translation",
            glb.add_accessor(std::vector{glm::vec3(0), glm::vec3(2, 4, 6)}));
    animate("/nodes/0/weights", glb.add_accessor(std::vector{0.0F, 0.0F, 1.0F, 1.0F}));
    animate("/nodes/0/weights/1", rising);
    animate("/materials/0/alphaCutoff", rising);
    const Scene loaded = load_square();
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("/materials/0/alphaCutoff")));
    const Scene scene = load(encode_glb(loaded));
    Poser poser(scene);
    poser.set_time(0.5);
    EXPECT_EQ(poser.pose().instances.at(0).world[3], glm::dvec4(1, 2, 3, 1));
    EXPECT_THAT(poser.pose().deformations.at(0).morph_weights, ElementsAre(0.5F, 2.0F));

    animate("/nodes/0/weights/2", rising);
    expect_refusal("morph weight that is out of range");
    set("animations", "/0/channels/4/target/extensions/KHR_animation_pointer/pointer",
        R"("/nodes/1/scale")");
    expect_refusal("node that is out of range");
}

TEST_F(Exported, ABasisTextureIsLeftOutUnlessItHasAFallback) {
    put("a.png", encode_png(1, 1, 1, std::vector<uint8_t>{9}));
    set("images", "", R"([{"uri": "a.ktx2"}, {"uri": "a.png"}])");
    set("textures", "/0", R"({"source": 1, "extensions": {"KHR_texture_basisu": {"source": 0}}})");
    set("materials", "/0/emissiveTexture/index", "0");
    EXPECT_EQ(load_square().images.size(), 1U);
    EXPECT_THAT(load_square().warnings, testing::IsEmpty());

    glb["textures"][0].erase("source");
    set("extensionsRequired", "", R"(["KHR_texture_basisu"])");
    const Scene scene = load_square();
    EXPECT_EQ(scene.materials.at(0).emissive_map.image, kNone);
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("KHR_texture_basisu")));
}

TEST_F(Exported, AMissingTextureLeavesAPlainSurfaceAndTheOthers) {
    put("here.png", encode_png(1, 1, 1, std::vector<uint8_t>{9}));
    set("textures", "", R"([{"source": 0}, {"source": 1}])");
    set("materials", "/0", R"({"normalTexture": {"index": 0}, "emissiveTexture": {"index": 1}})");
    for (const std::string uri : {"gone.png", "C:\\Users\\textures\\wood.png"}) {
        glb["images"] = {{{"uri", uri}}, {{"uri", "here.png"}}};
        const Scene scene = load_square();
        EXPECT_EQ(scene.materials.at(0).normal_map.image, kNone);
        EXPECT_EQ(scene.images.at(scene.materials.at(0).emissive_map.image).rgba.at(0), 9);
        EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr(uri)));
    }
}

TEST_F(Exported, NamesMayBeEmptyEscapedOrInLatin1) {
    const std::string text = R"({"asset": {"version": "2.0"}, "nodes": [{"name": "a\\"},
        {"name": ""}, {"name": "c\/d"},  {"n\u0061me": "\"b\" \u00e9\/"}, {"name": "caf)"
                             "\xE9"
                             R"("}]})";
    std::vector<std::string> names;
    for (const Node& node : load_gltf(put("a.gltf", text)).nodes) names.push_back(node.name);
    EXPECT_THAT(names, ElementsAre("a\\", "", "c/d", "\"b\" \xC3\xA9/", "caf\xE9"));
}

}  // namespace
}  // namespace gnomon::scene::test
