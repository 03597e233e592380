#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>
#include <stb_image_write.h>
#include <webp/encode.h>

#include "fuzz/fuzzing.h"
#include "scene/gltf.h"
#include "scene/gltf/glb_builder.h"
#include "scene/small_scenes.h"

namespace gnomon::fuzz {
namespace {

using scene::gltf::GlbBuilder;

constexpr std::array<float, 12> kSquare{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
constexpr std::array<uint32_t, 6> kCorners{0, 1, 2, 2, 1, 3};
constexpr std::array<uint8_t, 16> kTexels{9, 80, 200, 255, 0, 0, 0, 0, 7, 7, 7, 99, 250, 1, 1, 255};

// What encode_glb never writes. The views are added in this order: 0 positions, 1 indices, 2 and 3
// the same under meshopt, 4 Draco, 5 JPEG, 6 WebP.
constexpr const char* kPackedJson = R"({
    "extensionsRequired": ["KHR_materials_sheen", "EXT_texture_webp"],
    "nodes": [{"mesh": 0, "children": [1]},
        {"mesh": 1, "skin": 0, "extensions": {"KHR_node_visibility": {"visible": false}}}],
    "animations": [{"samplers": [{"input": 5, "output": 5}], "channels": [
        {"sampler": 0, "target": {"path": "pointer", "extensions": {"KHR_animation_pointer":
            {"pointer": "/nodes/1/extensions/KHR_node_visibility/visible"}}}},
        {"sampler": 0, "target": {"path": "pointer", "extensions": {"KHR_animation_pointer":
            {"pointer": "/nodes/0/weights/0"}}}}]}],
    "skins": [{"joints": [0, 1, 0, 1]}],
    "accessors": [
        {"bufferView": 2, "componentType": 5126, "count": 4, "type": "VEC3"},
        {"bufferView": 3, "componentType": 5125, "count": 6, "type": "SCALAR"},
        {"componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 2,
            "indices": {"bufferView": 1, "componentType": 5125}, "values": {"bufferView": 0}}},
        {"bufferView": 0, "byteOffset": 4, "componentType": 5122, "normalized": true, "count": 4,
            "type": "VEC4"},
        {"bufferView": 1, "componentType": 5121, "count": 4, "type": "VEC4"},
        {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "SCALAR"}],
    "meshes": [
        {"weights": [0.5], "primitives": [
            {"attributes": {"POSITION": 0, "COLOR_0": 2}, "indices": 1, "material": 0,
                "targets": [{"POSITION": 2}]},
            {"attributes": {"POSITION": 0}, "extensions": {"KHR_draco_mesh_compression":
                {"bufferView": 4, "attributes": {"POSITION": 0}}}}]},
        {"primitives": [{"mode": 5, "attributes": {"POSITION": 0, "NORMAL": 2, "TANGENT": 3,
            "JOINTS_0": 4, "WEIGHTS_0": 3, "JOINTS_1": 4, "WEIGHTS_1": 4}}]}],
    "images": [{"bufferView": 5}, {"bufferView": 6}, {"uri": "absent.png"}],
    "textures": [{"source": 0}, {"source": 2, "extensions": {"EXT_texture_webp": {"source": 1}}}],
    "materials": [{"normalTexture": {"index": 1}, "extensions":
        {"KHR_materials_unlit": {},
         "KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}}}}]})";

template <typename Range>
nlohmann::json& add_bytes(GlbBuilder& glb, const Range& range) {
    const size_t view = glb.add_view(std::as_bytes(std::span(range)));
    return glb["bufferViews"][view];
}

void add_meshopt(GlbBuilder& glb, const File& packed, const char* mode, int count, int stride) {
    nlohmann::json& view = add_bytes(glb, packed);
    nlohmann::json stream = view;
    stream.update({{"mode", mode}, {"count", count}, {"byteStride", stride}, {"filter", "NONE"}});
    view["byteStride"] = stride;
    glb.extend(view, scene::gltf::kMeshopt) = stream;
}

void add_packed_geometry(GlbBuilder& glb) {
    File packed(256);
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), kSquare.data(), 4, 12));
    add_meshopt(glb, packed, "ATTRIBUTES", 4, 12);
    packed.resize(256);
    packed.resize(meshopt_encodeIndexBuffer(packed.data(), packed.size(), kCorners.data(), 6));
    add_meshopt(glb, packed, "TRIANGLES", 6, 4);

    draco::TriangleSoupMeshBuilder soup;
    soup.Start(1);
    const int id = soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    soup.SetAttributeValuesForFace(id, draco::FaceIndex(0), &kSquare[0], &kSquare[3], &kSquare[6]);
    draco::EncoderBuffer buffer;
    draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &buffer);
    add_bytes(glb, *buffer.buffer());
}

void add_packed_images(GlbBuilder& glb) {
    std::string jpeg;
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    };
    stbi_write_jpg_to_func(append, &jpeg, 2, 2, 4, kTexels.data(), 50);
    add_bytes(glb, jpeg);
    uint8_t* webp = nullptr;
    const size_t length = WebPEncodeLosslessRGBA(kTexels.data(), 2, 2, 8, &webp);
    add_bytes(glb, std::span(webp, length));
    WebPFree(webp);
}

File packed_seed() {
    GlbBuilder glb;
    const nlohmann::json parts = nlohmann::json::parse(kPackedJson);
    for (const auto& part : parts.items()) glb[part.key().c_str()] = part.value();
    add_bytes(glb, kSquare);
    add_bytes(glb, kCorners);
    add_packed_geometry(glb);
    add_packed_images(glb);
    return glb.finish();
}

}  // namespace

const std::vector<File>& seeds() {
    static const std::vector<File> files{scene::encode_glb(scene::test::triangle_scene()),
                                         scene::encode_glb(scene::test::scene_with_everything()),
                                         packed_seed()};
    return files;
}

}  // namespace gnomon::fuzz
