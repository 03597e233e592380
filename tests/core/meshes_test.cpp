// Meshes, alpha maps, poses and skinning, as a host sees them.
#include <future>

#include "core/shapes.h"

namespace gnomon::test {
namespace {

constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();

// The buffer that rays read, for one caster of a mesh.
template <class Mesh>
std::vector<std::byte> traced_bytes(const Mesh& mesh) {
    Rig rig({.methods = kRays});
    must(rig->add_caster({}, {must(rig->add_mesh(mesh))}));
    rig.step();
    HostBuffer buffer;
    buffer.take(rig.plan);
    return buffer.bytes;
}

TEST(Meshes, EveryIndexWidthAndStrideGivesTheSameTriangles) {
    std::vector<float> loose;
    std::vector<float> padded;
    for (const uint16_t vertex : kSquareIndices) {
        loose.insert(loose.end(), &kSquare[3 * vertex], &kSquare[3 * vertex] + 3);
        padded.insert(padded.end(), loose.end() - 3, loose.end());
        padded.push_back(kNotANumber);
    }
    const std::vector<uint16_t> narrow{0, 1, 2, 3, 4, 5};
    const std::vector<uint32_t> wide(narrow.begin(), narrow.end());
    const std::vector<std::byte> expected = traced_bytes(MeshData{{}, 6, loose.data()});
    EXPECT_TRUE(traced_bytes(MeshData{narrow, 6, loose.data()}) == expected);
    EXPECT_TRUE(traced_bytes(MeshData{wide, 6, loose.data()}) == expected);
    EXPECT_TRUE(traced_bytes(MeshData{wide, 6, padded.data(), 16}) == expected);
    loose[0] = -2.0F;
    EXPECT_FALSE(traced_bytes(MeshData{{}, 6, loose.data()}) == expected);
}

TEST(Meshes, OnePreparedOnAnotherThreadOrPassedAsBytesIsTheSame) {
    const auto prepare = [] { return must(prepare_mesh(square(), kAllMethods)); };
    std::array jobs{std::async(std::launch::async, prepare),
                    std::async(std::launch::async, prepare)};
    const std::vector<std::byte> expected = traced_bytes(square());
    for (auto& job : jobs) {
        const PreparedMesh mesh = job.get();
        EXPECT_TRUE(traced_bytes(mesh) == expected);
        EXPECT_TRUE(traced_bytes(must(PreparedMesh::from_bytes(mesh.bytes()))) == expected);
    }
}

TEST(Meshes, PreparedBytesThatWereCutOrChangedAreRefused) {
    const PreparedMesh mesh = must(prepare_mesh(square(), kAllMethods));
    std::vector<std::byte> bytes(mesh.bytes().begin(), mesh.bytes().end());
    for (size_t i = 0; i < bytes.size(); ++i) {
        ASSERT_FALSE(PreparedMesh::from_bytes(std::span(bytes).first(i))) << i;
        bytes[i] ^= std::byte{4};
        ASSERT_FALSE(PreparedMesh::from_bytes(bytes)) << i;
        bytes[i] ^= std::byte{4};
    }
}

TEST(Meshes, MistakesAreNamed) {
    Rig rig({.methods = kRays});
    const auto refusal = [&](const auto& change) {
        MeshData mesh = square();
        change(mesh);
        return rig->add_mesh(mesh).status;
    };
    std::array<float, 12> poisoned = kSquare;
    poisoned[7] = kNotANumber;
    EXPECT_TRUE(refuses(refusal([](MeshData& m) { m.vertex_count = 3; }), "vertex_count"));
    EXPECT_TRUE(refuses(refusal([](MeshData& m) { m.indices = {}; }), "three"));
    EXPECT_TRUE(refuses(refusal([](MeshData& m) { m.position_stride = 3; }), "bytes"));
    EXPECT_TRUE(refuses(refusal([](MeshData& m) { m.vertex_count = ~0U; }), "at most"));
    EXPECT_TRUE(refuses(refusal([&](MeshData& m) { m.positions = poisoned.data(); }), "NaN"));
    EXPECT_TRUE(refuses(rig->add_mesh(PreparedMesh{}).status, "holds no mesh"));
    EXPECT_TRUE(
        refuses(rig->add_mesh(must(prepare_mesh(square(), kAtlas))).status, "prepared for"));
    EXPECT_TRUE(refuses(prepare_mesh(square(), 0).status, "methods"));
    EXPECT_EQ(must(rig->add_mesh(square())).index, 0U);
}

class Casting : public testing::Test {
public:
    Casting() {
        rig.add(spot_at({0, 4, 0}));
        rig.step();
    }

    Rig rig;
    std::array<uint8_t, 4> texels{0, 255, 255, 0};
    AlphaMapData holes{texels.data(), 2, 2};
    MeshId mesh = must(rig->add_mesh(square()));
    AlphaMapId map = must(rig->add_alpha_map(holes));
    CasterId caster = must(rig->add_caster({}, {mesh, 0.5F, map}));
};

TEST_F(Casting, WhatIsInUseStaysAndWhatIsGoneIsRefused) {
    EXPECT_EQ(rig->remove_mesh(mesh).error, Error::OutOfOrder);
    EXPECT_EQ(rig->remove_alpha_map(map).error, Error::OutOfOrder);
    must(rig->remove_caster(caster));
    must(rig->remove_mesh(mesh));
    must(rig->remove_alpha_map(map));
    const MeshId next = must(rig->add_mesh(square()));
    EXPECT_EQ(next.index, mesh.index);
    for (const Status& status :
         {rig->remove_mesh(mesh), rig->remove_alpha_map(map), rig->set_alpha_map(map, holes),
          rig->add_caster({}, {mesh}).status, rig->add_caster({}, {next, 0.5F, map}).status,
          rig->set_geometry(caster, {next}), rig->set_pose(caster, kSquare.data())}) {
        EXPECT_EQ(status.error, Error::StaleHandle);
    }
    // The refused casters left nothing behind.
    EXPECT_TRUE(rig->remove_mesh(next));
}

TEST_F(Casting, MaterialsThatMakeNoSenseAreNamed) {
    EXPECT_TRUE(refuses(rig->set_geometry(caster, {mesh, -1.0F}), "alpha_cutoff"));
    EXPECT_TRUE(refuses(rig->set_geometry(caster, {mesh, 0.0F, map}), "cuts nothing"));
    EXPECT_TRUE(refuses(rig->set_geometry(caster, {.mesh = mesh, .opacity = 2.0F}), "opacity"));
    EXPECT_TRUE(refuses(rig->add_alpha_map({texels.data(), 0, 2}).status, "width"));
    EXPECT_TRUE(rig.step().empty());
}

TEST_F(Casting, NewTexelsRedrawTheirCastersAndTheSameGeometryNothing) {
    must(rig->set_geometry(caster, {mesh, 0.5F, map}));
    EXPECT_TRUE(rig.step().empty());
    must(rig->set_alpha_map(map, holes));
    EXPECT_TRUE(is_drawn(rig.step(), caster));
}

TEST_F(Casting, BoundsFollowAPose) {
    std::array<float, 12> away = kSquare;
    for (size_t x = 0; x < away.size(); x += 3) {
        away[x] += 40.0F;
    }
    must(rig->set_pose(caster, away.data()));
    EXPECT_FALSE(rig.step().empty());
    EXPECT_FALSE(is_drawn(rig.plan.commands, caster));
    must(rig->set_pose(caster, kSquare.data()));
    EXPECT_TRUE(is_drawn(rig.step(), caster));

    away[4] = kNotANumber;
    EXPECT_TRUE(refuses(rig->set_pose(caster, away.data()), "NaN"));
    EXPECT_TRUE(refuses(rig->set_pose(caster, nullptr), "positions"));
    EXPECT_TRUE(rig.step().empty());
}

TEST_F(Casting, AMeshWithNoPositionsWaitsForItsPose) {
    const MeshId bare = must(rig->add_mesh({.indices = kSquareIndices, .vertex_count = 4}));
    must(rig->set_geometry(caster, {bare}));
    const Camera camera = rig.shot.camera();
    EXPECT_TRUE(refuses(rig->plan({.cameras = {&camera, 1}}).status, "set_pose"));
    must(rig->set_pose(caster, kSquare.data()));
    EXPECT_TRUE(is_drawn(rig.step(), caster));
}

TEST(Skinning, IsTheWeightedSumOfTheJointsTransforms) {
    Dice dice(4);
    std::vector<dmat4> joints;
    std::vector<float> matrices;
    for (int joint = 0; joint < 5; ++joint) {
        joints.push_back(glm::rotate(mat_of(at(dice.within(3.0))), 1.0 + joint, dice.direction()));
        for (const double element : matrix_of(joints.back())) {
            matrices.push_back(static_cast<float>(element));
        }
    }
    struct Vertex {
        glm::vec3 position;
        std::array<uint16_t, 8> joints;
        std::array<float, 8> weights;
    };
    for (uint32_t influences = 1; influences <= 8; ++influences) {
        std::vector<Vertex> vertices(20);
        std::vector<dvec3> expected;
        for (Vertex& vertex : vertices) {
            vertex.position = dice.within(2.0);
            expected.emplace_back(0.0);
            for (uint32_t i = 0; i < influences; ++i) {
                // Exporters leave any index beside a weight of zero.
                const bool unused = dice.one_in(4);
                vertex.joints[i] = static_cast<uint16_t>(unused ? 999 : dice.below(5));
                vertex.weights[i] = unused ? 0.0F : static_cast<float>(dice.between(0.1, 0.5));
                expected.back() +=
                    dvec3(joints[vertex.joints[i] % 5] * dvec4(vertex.position, 1.0)) *
                    double{vertex.weights[i]};
            }
        }
        const Vertex& first = vertices[0];
        const SkinData skin{20,
                            &first.position.x,
                            sizeof(Vertex),
                            first.joints.data(),
                            sizeof(Vertex),
                            first.weights.data(),
                            sizeof(Vertex),
                            influences};
        std::vector<float> posed(60);
        must(skin_positions(skin, matrices, posed));
        for (size_t i = 0; i < posed.size(); ++i) {
            ASSERT_NEAR(posed[i], expected[i / 3][static_cast<int>(i % 3)], 1e-5);
        }
        const std::vector<float> before = posed;
        EXPECT_TRUE(refuses(skin_positions(skin, std::span(matrices).first(16), posed), "joint"));
        EXPECT_TRUE(refuses(skin_positions(skin, matrices, std::span(posed).first(59)), "posed"));
        EXPECT_EQ(posed, before);
    }
}

}  // namespace
}  // namespace gnomon::test
