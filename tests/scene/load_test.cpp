#include <webp/encode.h>

#include "scene/glb_fixture.h"

namespace gnomon::scene::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Loading = WithSquare;

std::string triangle_gltf(const std::string& uri) {
    return R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],)"
           "\r\n"
           R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 9}],
        "buffers": [{"byteLength": 9, "uri": ")" +
           uri + "\"}]}\r\n";
}

TEST_F(Loading, TextFilesWithAnyNameOrMark) {
    put("тень 100%.bin", std::vector<uint8_t>{0, 0, 0, 1, 0, 0, 0, 255, 0});
    for (const char* uri : {"тень 100%.bin", "%D1%82ень%20100%25.bin",
                            "data:application/octet-stream;base64,AAAAAQAAAP8A"}) {
        const Scene scene = load_gltf(put("影 A.GLTF", "\xEF\xBB\xBF" + triangle_gltf(uri)));
        EXPECT_THAT(scene.roots, ElementsAre(0));
        EXPECT_THAT(scene.primitives.at(0).positions,
                    ElementsAre(glm::vec3(0), glm::vec3(1, 0, 0), glm::vec3(0, 255, 0)));
        EXPECT_EQ(scene.materials.size(), 1U);
    }
}

TEST_F(Loading, NullIsAbsentAndAnyNameOrNumberIsRead) {
    const Scene scene = load_gltf(put("a.gltf", std::string(R"({"asset": {"version": "2.0"},
        "nodes": [{"mesh": null, "scale": [100000000000000000000, 1e-400, 0.1], "name": "caf)"
                                                            "\xE9"
                                                            R"(\u00e9"}]})")));
    EXPECT_EQ(scene.nodes.at(0).scale, glm::dvec3(1e20, 0.0, 0.1));
    EXPECT_EQ(scene.nodes.at(0).name, "caf\xE9é");
}

TEST_F(Loading, Base64OfEveryLength) {
    for (const char* ending : {"", "AA==", "AAA=", "AA"}) {
        const std::string uri = std::string("data:;base64,AAAAAQAAAP8H") + ending;
        const Scene scene = load_gltf(put("a.gltf", triangle_gltf(uri)));
        EXPECT_EQ(scene.primitives.at(0).positions.at(2), glm::vec3(0, 255, 7));
    }
    for (const auto& [digits, length] : {std::pair{"AAAAAQAAAA==", 7}, {"AAAAAQAAAP8", 8}}) {
        const auto path = put("a.gltf", triangle_gltf(std::string("data:;base64,") + digits));
        EXPECT_THAT([&] { load_gltf(path); }, refuses(std::to_string(length) + " bytes of 9"));
    }
}

// Large arrays are read a block at a time.
TEST_F(Loading, ManyBlocksOfInterleavedData) {
    std::vector<glm::vec4> padded(30'000);
    for (size_t i = 0; i < padded.size(); ++i) padded[i] = glm::vec4(i, i % 3, 0, -1);
    glb["accessors"][0].update({{"bufferView", add_view(padded)}, {"count", padded.size()}});
    set("bufferViews", "/2/byteStride", "16");
    primitive().erase("indices");
    EXPECT_EQ(load_square().primitives.at(0).positions,
              std::vector<glm::vec3>(padded.begin(), padded.end()));
}

TEST_F(Loading, BuffersMustBeThereAndWhole) {
    put("short.bin", std::string("1234"));
    for (const auto& test : {std::pair{"absent.bin", "absent.bin: No such file"},
                             {"short.bin", "truncated: short.bin has 4 bytes of 9"},
                             {"data:;base64,AAAA", "truncated: its data has 3 bytes of 9"},
                             {"data:;base64,!!!!", "not base64"},
                             {"C:/models/a.bin", "must be a path relative"}}) {
        EXPECT_THAT([&] { load_gltf(put("a.gltf", triangle_gltf(test.first))); },
                    refuses(test.second));
    }
}

TEST_F(Loading, StripsAndFansKeepTheirWinding) {
    primitive().erase("indices");
    primitive()["mode"] = 5;
    EXPECT_THAT(load_square().primitives.at(0).indices, ElementsAre(0, 1, 2, 2, 1, 3));
    primitive()["mode"] = 6;
    EXPECT_THAT(load_square().primitives.at(0).indices, ElementsAre(0, 1, 2, 0, 2, 3));
}

TEST_F(Loading, LinesAndShadingExtensionsOnlyWarn) {
    set("meshes", "/0/primitives/1", R"({"attributes": {"POSITION": 0}, "mode": 1})");
    set("extensionsRequired", "", R"(["KHR_materials_sheen", "KHR_mesh_quantization"])");
    const Scene scene = load_square();
    EXPECT_EQ(scene.primitives.size(), 1U);
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("KHR_materials_sheen"), HasSubstr("lines")));
}

TEST_F(Loading, InterleavedQuantisedAttributes) {
    add_view(std::vector<int8_t>{0, 0, -128, 0, 51, 0, -1, 0, 0, 0, 127, 0, 0, 0, 0, 0,
                                 0, 0, 127,  0, 0,  0, 0,  0, 0, 9, 0,   0, 0, 0, 0, 0});
    set("bufferViews", "/2/byteStride", "8");
    set("accessors", "/2",
        R"({"bufferView": 2, "componentType": 5120, "normalized": true, "count": 4, "type": "VEC3"})");
    glb["accessors"][3] = glb["accessors"][2];
    set("accessors", "/3/componentType", "5121");
    set("accessors", "/3/byteOffset", "4");
    primitive()["attributes"]["NORMAL"] = 2;
    primitive()["attributes"]["COLOR_0"] = 3;
    const Primitive loaded = load_square().primitives.at(0);
    EXPECT_EQ(loaded.normals[0], glm::vec3(0, 0, -1));
    EXPECT_THAT(loaded.normals[3], is_near(glm::vec3(0, 1, 0), 1e-6));
    EXPECT_EQ(loaded.colors[0], glm::vec4(0.2F, 0, 1, 1));
}

TEST_F(Loading, SparseAccessorsWithAndWithoutABase) {
    add_view(std::vector<uint8_t>{3, 4});
    add_view(std::vector<float>{7, 8, 9});
    set("accessors", "/0/sparse", R"({"count": 1, "values": {"bufferView": 3},
        "indices": {"bufferView": 2, "componentType": 5121}})");
    EXPECT_THAT(
        load_square().primitives.at(0).positions,
        ElementsAre(glm::vec3(0), glm::vec3(1, 0, 0), glm::vec3(0, 1, 0), glm::vec3(7, 8, 9)));
    glb["accessors"][0].erase("bufferView");
    EXPECT_THAT(load_square().primitives.at(0).positions,
                ElementsAre(glm::vec3(0), glm::vec3(0), glm::vec3(0), glm::vec3(7, 8, 9)));
    set("accessors", "/0/sparse/indices/byteOffset", "1");
    expect_refusal("sparse.indices holds an index that is out of range");
}

TEST_F(Loading, UnusedVerticesGoAndBrokenNormalsAreMended) {
    primitive()["indices"] = glb.add_accessor(std::vector<uint32_t>{2, 1, 3}, gltf::Component::U32);
    primitive()["attributes"]["NORMAL"] = glb.add_accessor(std::vector(4, glm::vec3(0)));
    const Primitive loaded = load_square().primitives.at(0);
    EXPECT_THAT(loaded.indices, ElementsAre(1, 0, 2));
    EXPECT_EQ(loaded.positions[0], glm::vec3(1, 0, 0));
    EXPECT_EQ(loaded.normals, std::vector(3, glm::vec3(0, 0, 1)));
}

TEST_F(Loading, TheStrongestJointsAreKept) {
    nlohmann::json& attributes = primitive()["attributes"];
    const auto u16 = gltf::Component::U16;
    attributes["JOINTS_0"] = glb.add_accessor(std::vector(4, glm::u16vec4(1, 2, 3, 4)), u16);
    attributes["JOINTS_1"] = glb.add_accessor(std::vector(4, glm::u16vec4(5, 6, 7, 8)), u16);
    attributes["WEIGHTS_0"] = glb.add_accessor(std::vector(4, glm::vec4(4, 1, 3, 2)));
    attributes["WEIGHTS_1"] = glb.add_accessor(std::vector(4, glm::vec4(0, 7, 0, 0)));
    const Primitive loaded = load_square().primitives.at(0);
    EXPECT_EQ(loaded.joints[0], glm::u16vec4(6, 1, 3, 4));
    EXPECT_EQ(loaded.weights[0], glm::vec4(7, 4, 3, 2) / 16.0F);
    set("skins", "/0/joints", "[0]");
    set("nodes", "/0/skin", "0");
    expect_refusal("joint that is out of range: 6 in a skin of 1");
}

TEST_F(Loading, WebpTextureWithATransform) {
    const std::vector<uint8_t> pixel{10, 20, 30, 40};
    uint8_t* webp = nullptr;
    const size_t length = WebPEncodeLosslessRGBA(pixel.data(), 1, 1, 4, &webp);
    put("a.webp", std::span(webp, length));
    WebPFree(webp);
    set("images", "", R"([{"uri": "never read.png"}, {"uri": "a.webp"}])");
    set("textures", "/0", R"({"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}})");
    set("materials", "/0/emissiveTexture", R"({"index": 0, "extensions": {"KHR_texture_transform":
        {"offset": [5, 6], "rotation": 1.5707963, "scale": [2, 3], "texCoord": 1}}})");
    const Scene scene = load_square();
    const Texture& texture = scene.materials.at(0).emissive_map;
    EXPECT_EQ(scene.images.at(texture.image).rgba, pixel);
    EXPECT_EQ(texture.uv_set, 1);
    EXPECT_THAT(texture.transform * glm::vec3(1, 1, 1), is_near(glm::vec2(8, 4), 1e-5));
    put("a.webp", std::string("not an image"));
    expect_refusal("images[1] cannot be read");
}

}  // namespace
}  // namespace gnomon::scene::test
