// Draco and meshopt.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "scene/glb_fixture.h"

namespace gnomon::scene::test {
namespace {

using Compression = WithSquare;

TEST_F(Compression, Meshopt) {
    const std::vector<glm::vec3> corners = square_corners();
    std::vector<uint8_t> packed(meshopt_encodeVertexBufferBound(4, 12));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), corners.data(), 4, 12));
    nlohmann::json stream = glb["bufferViews"][add_view(packed)];
    stream.update({{"mode", "ATTRIBUTES"}, {"count", 4}, {"byteStride", 12}});
    // Buffer 1 stands for a fallback that is never to be read.
    set("bufferViews", "/0/buffer", "1");
    nlohmann::json& extension = glb.extend(glb["bufferViews"][0], gltf::kMeshopt) = stream;
    EXPECT_EQ(load_square().primitives.at(0).positions, corners);
    extension["byteLength"] = packed.size() - 1;
    expect_refusal("truncated or damaged");
    extension["count"] = 100'000'000;
    expect_refusal("count too large");
    extension["byteStride"] = 7;
    expect_refusal("byteStride");
}

// 65,536 vertices at one point, in the second version of the format: 793 bytes for 786,432.
TEST_F(Compression, KhronosMeshoptIsReadOrNamesTheVersionNeeded) {
    constexpr size_t kCount = 65'536;
    std::vector<uint8_t> packed(1 + kCount / 256 * 3,
                                0xAA);  // each channel of each block is constant
    packed[0] = 0xA1;
    packed.resize(packed.size() + 24);  // the tail: padding, the first vertex, the channels' modes
    nlohmann::json stream = glb["bufferViews"][add_view(packed)];
    stream.update({{"mode", "ATTRIBUTES"}, {"count", kCount}, {"byteStride", 12}});
    set("extensionsRequired", "", R"(["KHR_meshopt_compression"])");
    set("bufferViews", "/0/buffer", "1");
    nlohmann::json& extension = glb.extend(glb["bufferViews"][0], gltf::kKhronosMeshopt) = stream;
    if (MESHOPTIMIZER_VERSION >= 230) {
        EXPECT_EQ(load_square().primitives.at(0).positions, std::vector(4, glm::vec3(0)));
    } else {
        expect_refusal("needs meshoptimizer 0.23 or later");
    }
    extension.update({{"filter", "COLOR"}, {"byteStride", 4}, {"count", 100'000'000}});
    expect_refusal(MESHOPTIMIZER_VERSION >= 250 ? "count too large" : "needs meshoptimizer 0.25");
}

class Draco : public WithSquare, public testing::WithParamInterface<draco::MeshEncoderMethod> {};

TEST_P(Draco, IsReadOnceItsCountsAreChecked) {
    const std::vector<glm::vec3> corners = square_corners();
    draco::TriangleSoupMeshBuilder soup;
    soup.Start(2);
    const int id = soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    soup.SetAttributeValuesForFace(id, draco::FaceIndex(0), &corners[1], &corners[3], &corners[2]);
    soup.SetAttributeValuesForFace(id, draco::FaceIndex(1), &corners[0], &corners[1], &corners[2]);
    const std::unique_ptr<draco::Mesh> mesh = soup.Finalize();
    auto metadata = std::make_unique<draco::GeometryMetadata>();
    metadata->AddEntryString("name", "square");
    mesh->AddMetadata(std::move(metadata));
    draco::Encoder encoder;
    encoder.SetEncodingMethod(GetParam());
    draco::EncoderBuffer packed;
    ASSERT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &packed).ok());
    add_view(*packed.buffer());
    glb.extend(primitive(), gltf::kDraco) = {{"bufferView", 2}, {"attributes", {{"POSITION", 0}}}};

    const Primitive loaded = load_square().primitives.at(0);
    EXPECT_THAT(loaded.positions, testing::UnorderedElementsAreArray(corners));
    const auto corner = [&](int i) { return loaded.positions.at(loaded.indices.at(i)); };
    EXPECT_EQ(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), glm::vec3(0, 0, 1));
    glb["bufferViews"][2]["byteLength"] = packed.size() / 2;
    expect_refusal("truncated or damaged");
    set("accessors", "/1/count", "3");
    expect_refusal("holds 2 triangles and 4 vertices, more than its accessors declare");
}

INSTANTIATE_TEST_SUITE_P(Methods, Draco,
                         testing::Values(draco::MESH_SEQUENTIAL_ENCODING,
                                         draco::MESH_EDGEBREAKER_ENCODING));

TEST_F(Compression, AHugeClaimInDracoDataIsRefusedUnread) {
    EXPECT_THAT([] { load_gltf(GNOMON_TEST_DATA "/faults/draco_claim.glb"); },
                refuses("holds 60000000 triangles"));
}

}  // namespace
}  // namespace gnomon::scene::test
