// The code that docs/recipes.md quotes, with the shadows that it gives.
#include <cmath>
#include <future>
#include <thread>

#include <gtest/gtest.h>

#include "hosts/probe.h"

namespace gnomon::test {
namespace {

using example::fail;

Matrix translation(double x, double y, double z) {
    return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1};
}

// A square of heights, from 0 to `size` in x and z.
struct Grid {
    template <class Height>
    Grid(int cells, float size, const Height& height) {
        for (int row = 0; row <= cells; ++row) {
            for (int column = 0; column <= cells; ++column) {
                const float x = size * float(column) / float(cells);
                const float z = size * float(row) / float(cells);
                positions.insert(positions.end(), {x, height(x, z), z});
                if (row == cells || column == cells) continue;
                for (const int step : {0, cells + 1, 1, 1, cells + 1, cells + 2}) {
                    indices.push_back(uint16_t(row * (cells + 1) + column + step));
                }
            }
        }
    }

    MeshData data() const { return {indices, uint32_t(positions.size() / 3), positions.data()}; }

    std::vector<float> positions;
    std::vector<uint16_t> indices;
};

// A metre square, a metre up.
const Grid kRoof(1, 1.0F, [](float, float) { return 1.0F; });

class Recipes : public testing::Test {
protected:
    static void SetUpTestSuite() { probe = std::make_unique<Probe>(); }
    static void TearDownTestSuite() { probe.reset(); }

    void draw_frame(const Frame& frame = {}) const {
        const Plan plan = planner->plan(frame).or_else(fail);
        if (plan.resized) probe->words.resize(plan.buffer_size);
        for (const Upload& upload : plan.uploads) probe->words.write(upload.offset, upload.bytes);
        planner->commit().or_else(fail);
    }

    static inline std::unique_ptr<Probe> probe;
    static constexpr MethodSet kMethods = method_bit(Method::Rays);
    std::unique_ptr<Planner> planner = Planner::create({.methods = kMethods}).or_else(fail);
    LightId sun = planner->add_light({.direction = {0, -1, 0}}).or_else(fail);
};

TEST_F(Recipes, LevelsOfDetail) {
    // The coarse level is a lid over the fine one's hollow, which is 0.1 deep.
    const auto hollow = [](float x, float z) { return x == 0.5F && z == 0.5F ? 0.9F : 1.0F; };
    const MeshId levels[] = {planner->add_mesh(Grid(2, 1.0F, hollow).data()).or_else(fail),
                             planner->add_mesh(Grid(1, 1.0F, hollow).data()).or_else(fail)};
    const CasterId caster = planner->add_caster({}, {levels[0]}).or_else(fail);
    for (const double distance : {5.0, 50.0, 5.0}) {
        const size_t level = distance < 20.0 ? 0 : 1;
        planner->set_geometry(caster, {levels[level]}).or_else(fail);
        draw_frame();
        EXPECT_EQ(probe->lit(0.5F, 0.901F, 0.5F), level == 0 ? 1.0F : 0.0F);
        EXPECT_EQ(probe->lit(0.5F, 0.901F, 0.5F, 0.11F), 1.0F);
        EXPECT_EQ(probe->lit(0.5F, 0.0F, 0.5F, 0.11F), 0.0F);
    }
}

TEST_F(Recipes, Terrain) {
    // A ridge 8 m high runs along z, through the seam between two rows of tiles.
    constexpr double kWest = 5'000'000.0;
    const auto height_at = [](double x, double) {
        return float(std::max(0.0, 8.0 - 2.0 * std::abs(x - kWest - 64.0)));
    };
    for (const double west : {kWest, kWest + 64.0}) {
        for (const double north : {0.0, 64.0}) {
            const Grid tile(32, 64.0F,
                            [&](float x, float z) { return height_at(west + x, north + z); });
            const MeshId mesh = planner->add_mesh(tile.data()).or_else(fail);
            planner->add_caster({.transform = translation(west, 0, north)}, {mesh}).or_else(fail);
        }
    }
    planner->set_light(sun, {.direction = {2, -1, 0}}).or_else(fail);
    const Vector eye{kWest + 64.0, 0.0, 64.0};
    draw_frame({.origin = eye});
    for (const float z : {-1.0F, 0.0F, 1.0F}) {
        EXPECT_EQ(probe->lit(-10.0F, 0.0F, z), 1.0F);
        EXPECT_EQ(probe->lit(15.9F, 0.0F, z), 0.0F);
        EXPECT_EQ(probe->lit(16.1F, 0.0F, z), 1.0F);
    }
}

struct Cell {
    std::vector<MeshId> meshes;
    std::vector<CasterId> casters;
};

void unload(Planner& planner, const Cell& cell) {
    for (const CasterId caster : cell.casters) planner.remove_caster(caster).or_else(fail);
    for (const MeshId mesh : cell.meshes) planner.remove_mesh(mesh).or_else(fail);
}

TEST_F(Recipes, Streaming) {
    Cell behind;
    for (int step = 0; step < 50; ++step) {
        Cell ahead{{planner->add_mesh(kRoof.data()).or_else(fail)}};
        const CasterOptions placed{.transform = translation(step, 0, 0)};
        ahead.casters.push_back(planner->add_caster(placed, {ahead.meshes[0]}).or_else(fail));
        unload(*planner, std::exchange(behind, ahead));
        draw_frame();
        EXPECT_EQ(probe->lit(float(step) + 0.5F, 0.0F, 0.5F), 0.0F);
        EXPECT_EQ(probe->lit(float(step) - 0.5F, 0.0F, 0.5F), 1.0F);
        EXPECT_EQ(planner->stats().triangles_stored, 2U);
    }
}

TEST_F(Recipes, Foliage) {
    const MeshId mesh = planner->add_mesh(kRoof.data()).or_else(fail);
    const CasterId bush = planner->add_caster({}, {mesh}).or_else(fail);
    const CasterId tree = planner->add_caster({}, {mesh}).or_else(fail);
    const std::vector<float>& rest = kRoof.positions;
    const double z = 4.0;
    for (const float time : {1.5F, 4.5F}) {
        const float lean = std::sin(time);
        Matrix leaning = translation(0, 0, z);
        leaning[4] = lean;  // x gains this much for each metre of height
        planner->move_caster(bush, leaning).or_else(fail);

        std::vector<float> posed = rest;
        for (size_t i = 0; i < posed.size(); i += 3) {
            posed[i] += lean * posed[i + 1] * posed[i + 1];  // as in the vertex shader
        }
        planner->set_pose(tree, posed.data()).or_else(fail);

        draw_frame();
        for (const float under : {0.5F, 4.5F}) {
            EXPECT_EQ(probe->lit(0.5F + lean, 0.0F, under), 0.0F);
            EXPECT_EQ(probe->lit(0.5F, 0.0F, under), 1.0F);
        }
    }
}

TEST_F(Recipes, JobSystem) {
    const std::vector<Grid> loaded(4, kRoof);
    std::vector<std::future<Result<PreparedMesh>>> jobs;
    jobs.reserve(loaded.size());
    for (const Grid& grid : loaded) {
        jobs.push_back(std::async([&grid] { return prepare_mesh(grid.data(), kMethods); }));
    }
    double x = 0.0;
    for (auto& job : jobs) {
        const MeshId mesh = planner->add_mesh(job.get().or_else(fail)).or_else(fail);
        planner->add_caster({.transform = translation(x, 0, 0)}, {mesh}).or_else(fail);
        x += 2.0;
    }
    draw_frame();
    for (int metre = 0; metre < 8; ++metre) {
        EXPECT_EQ(probe->lit(float(metre) + 0.5F, 0.0F, 0.5F), float(metre % 2));
    }
}

struct Packet {
    uint64_t new_size = 0;
    std::vector<std::pair<uint64_t, std::vector<std::byte>>> writes;
};

Packet plan_packet(Planner& planner, const Frame& frame) {
    const Plan plan = planner.plan(frame).or_else(fail);
    Packet packet{plan.resized ? plan.buffer_size : 0};
    for (const Upload& upload : plan.uploads) {
        packet.writes.push_back({upload.offset, {upload.bytes.begin(), upload.bytes.end()}});
    }
    planner.commit().or_else(fail);
    return packet;
}

TEST_F(Recipes, RenderThread) {
    std::array<std::promise<Packet>, 4> queue;
    std::vector<std::future<Packet>> arrivals;
    arrivals.reserve(queue.size());
    for (auto& slot : queue) arrivals.push_back(slot.get_future());
    std::thread game([&] {
        const MeshId mesh = planner->add_mesh(kRoof.data()).or_else(fail);
        const CasterId caster = planner->add_caster({}, {mesh}).or_else(fail);
        for (size_t frame = 0; frame < queue.size(); ++frame) {
            planner->move_caster(caster, translation(double(frame), 0, 0)).or_else(fail);
            queue[frame].set_value(plan_packet(*planner, {}));
        }
    });
    const auto& words = probe->words;
    for (size_t frame = 0; frame < arrivals.size(); ++frame) {
        const Packet packet = arrivals[frame].get();
        if (packet.new_size != 0) words.resize(packet.new_size);
        for (const auto& [offset, bytes] : packet.writes) words.write(offset, bytes);
        EXPECT_EQ(probe->lit(float(frame) + 0.5F, 0.0F, 0.5F), 0.0F);
        EXPECT_EQ(probe->lit(float(frame) - 0.5F, 0.0F, 0.5F), 1.0F);
    }
    game.join();
}

}  // namespace
}  // namespace gnomon::test
