#include "scene/capacity.h"
#include "scene/glb_fixture.h"

namespace gnomon::scene::test {
namespace {

using Refusal = WithSquare;

struct Fault {
    const char* key;
    const char* pointer;
    const char* value;
    const char* cause;
};

constexpr Fault kFaults[] = {
    {"asset", "/version", R"("1.0")", "version 1.0 is not supported"},
    {"extensionsRequired", "", R"(["ACME_voxels\n"])", "unsupported extension ACME_voxels"},
    {"accessors", "/0/count", "3", "index that is out of range: 3 of 3"},
    {"accessors", "/0/count", "5", "accessors[0] runs past the end"},
    {"accessors", "/0/count", "-1", "accessors[0].count must be a whole number"},
    {"accessors", "/0/count", "1e18", "accessors[0].count is too large"},
    {"accessors", "/0/count", "4000000000", "too many vertices"},
    {"accessors", "/1/count", "4000000000", "too many triangles"},
    {"accessors", "/0/byteOffset", "4294967295", "accessors[0] runs past the end"},
    {"accessors", "/0/type", R"("VEC2")", "2 numbers where 3 are needed"},
    {"accessors", "/0/componentType", "5", "unknown componentType"},
    {"accessors", "/1/componentType", "5126", "must hold unsigned integers"},
    {"accessors", "/0", R"({"componentType": 5126, "type": "VEC3", "count": 90000000})",
     "too many elements"},
    {"accessors", "/0", "{}", "accessors[0].count is missing"},
    {"bufferViews", "/0/byteOffset", "64", "bufferViews[0] runs past the end"},
    {"bufferViews", "/0/byteStride", "4", "byteStride is less than"},
    {"bufferViews", "/0/buffer", "1", "bufferViews[0].buffer is out of range"},
    {"meshes", "/0/primitives/0/material", "0", "material is out of range"},
    {"meshes", "/0/primitives/0/mode", "7", "not a primitive mode"},
    {"meshes", "/0/primitives/0/attributes/NORMAL", "1", "6 elements for a primitive of 4"},
    {"nodes", "", "{}", "nodes must be an array"},
    {"nodes", "/0/mesh", "1", "nodes[0].mesh is out of range"},
    {"nodes", "/0/children", "[0]", "cycle"},
    {"nodes", "", R"([{}, {"children": [2]}, {"children": [1]}])", "cycle"},
    {"nodes", "", R"([{"children": [2]}, {"children": [2]}, {}])", "two parents"},
    {"nodes", "/0/translation", "[0, null, 0]", "translation[1] must be a number"},
    {"nodes", "/0/scale", "[1, 1e300, 1]", "scale[1] is too large"},
    {"nodes", "/0/matrix", "[1, 0]", "must hold 16 numbers"},
    {"scene", "", "2", "scene is out of range"},
    {"cameras", "/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 0}})",
     "znear must be greater than zero"},
    {"extensions", "/KHR_lights_punctual/lights/0/type", R"("area")", "unknown value \"area\""},
    {"animations", "/0", R"({"samplers": [{"input": 1, "output": 0}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]})",
     "times out of order"},
};

TEST_F(Refusal, EachFaultIsNamed) {
    const gltf::GlbBuilder sound = glb;
    for (const Fault& fault : kFaults) {
        glb = sound;
        set(fault.key, fault.pointer, fault.value);
        expect_refusal(fault.cause);
    }
}

TEST_F(Refusal, EveryTruncation) {
    std::vector<uint8_t> bytes = glb.finish();
    for (bytes.pop_back(); !bytes.empty(); bytes.pop_back()) {
        ASSERT_THAT([&] { load(bytes); }, refuses("truncated")) << bytes.size();
    }
    EXPECT_THAT([&] { load(bytes); }, refuses("empty"));
}

TEST_F(Refusal, TextThatIsNotGltf) {
    for (const auto& test :
         {std::pair<std::string, const char*>{"solid cube", "not a .glb, nor a .gltf"},
          {R"({"asset": {"vers)", "truncated"},
          {R"({"nodes": [{"scale": [NaN, 1, 1]}]})", "not valid at byte 23"},
          {R"({"a": 1e999})", "number overflow"},
          {"{}", "asset is missing"},
          {R"({"a":)" + std::string(100'000, '['), "JSON nesting"}}) {
        EXPECT_THAT([&] { load_gltf(put("a.gltf", test.first)); }, refuses(test.second));
    }
}

TEST_F(Refusal, PositionsThatAreNotFinite) {
    std::vector<glm::vec3> corners = square_corners();
    corners[2].y = std::numeric_limits<float>::quiet_NaN();
    primitive()["attributes"]["POSITION"] = glb.add_accessor(corners);
    expect_refusal("accessors[2] holds a number that is not finite");
}

// The body of Draco data is judged only by decoding it, so it shows whether decoding has begun.
TEST_F(Refusal, FaultsAreFoundBeforeAnythingIsDecoded) {
    glb["meshes"][1] = glb["meshes"][0];
    const std::vector<uint8_t> header_alone{'D', 'R', 'A', 'C', 'O', 2, 2, 1, 0, 0, 0, 2, 4};
    glb.extend(primitive(), gltf::kDraco) = {{"bufferView", add_view(header_alone)}};
    expect_refusal("truncated or damaged data");
    const gltf::GlbBuilder undecodable = glb;

    std::vector<uint32_t> corners(30'000);
    corners.back() = 4;
    glb["meshes"][1]["primitives"][0]["indices"] = glb.add_accessor(corners, gltf::Component::U32);
    expect_refusal("meshes[1].primitives[0] has an index that is out of range");

    glb = undecodable;
    set("nodes", "/0/children", "[0]");
    expect_refusal("cycle");

    glb = undecodable;
    std::vector<uint8_t> png = encode_png(2, 2, 1, std::vector<uint8_t>(4));
    png.resize(png.size() - 13);
    glb["images"][0]["bufferView"] = add_view(png);
    set("textures", "/0/source", "0");
    set("materials", "/0/normalTexture/index", "0");
    expect_refusal("images[0] cannot be read: the image is truncated");
}

TEST_F(Refusal, AnOversizeFileIsNotRead) {
    const std::filesystem::path path = put("huge.glb", glb.finish());
    std::filesystem::resize_file(path, kFileBytes.most + 1);
    EXPECT_THAT([&] { load_gltf(path); }, refuses("too many bytes"));
}

TEST_F(Refusal, NestingPastTheLimit) {
    for (size_t node = 1; node < kNodeDepth.most; ++node) {
        glb["nodes"][node - 1]["children"] = {node};
        glb["nodes"][node] = nlohmann::json::object();
    }
    EXPECT_EQ(load_square().nodes.size(), kNodeDepth.most);
    const size_t deepest = glb.add("nodes", nlohmann::json::object());
    glb["nodes"][deepest - 1]["children"] = {deepest};
    expect_refusal("too many levels of node nesting");
}

TEST_F(Refusal, TooManyLightsOrCopies) {
    set("accessors", "/2", R"({"componentType": 5126, "type": "VEC3", "count": 9000000})");
    set("nodes", "/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", "2");
    expect_refusal("too many placed primitives");
    glb.extend_root(gltf::kPunctualLights)["lights"][kLights.most]["type"] = "point";
    expect_refusal("too many lights");
}

}  // namespace
}  // namespace gnomon::scene::test
