// Other people's scenes, skipped where they are absent. Those at full size take minutes, and run
// only with GNOMON_LONG_TESTS=1.
#include <cstdio>
#include <fstream>
#include <map>

#include "builtin/builder.h"
#include "gpu/host.h"
#include "renderer/renderer.h"
#include "scene/gltf.h"

namespace gnomon::test {
namespace {

struct SharedCase {
    std::string name;
    std::filesystem::path file;
    double time = 0.0;
    double peer_wrong = 0.0;  // with bias tuned for the scene
    double peer_mae = 0.0;
};

// Both tables list the same scenes in the same order.
std::vector<SharedCase> shared_cases() {
    std::vector<SharedCase> cases;
    for (const char* name : {"cases", "scenes"}) {
        const std::filesystem::path folder = std::filesystem::path(GNOMON_SHARED_DIR) / name;
        std::ifstream times(folder / "cases.tsv");
        std::ifstream targets(folder / "targets.tsv");
        SharedCase next;
        std::string rest;
        double untuned = 0.0;
        while (std::getline(times, rest) && std::getline(targets, rest) &&
               times >> next.name >> next.time &&
               targets >> rest >> untuned >> next.peer_wrong >> next.peer_mae) {
            EXPECT_EQ(rest, next.name);
            next.file = folder / (next.name + ".glb");
            cases.push_back(next);
        }
    }
    return cases;
}

SharedCase shared_case(std::string_view name) {
    const std::vector<SharedCase> cases = shared_cases();
    const auto found = std::ranges::find(cases, name, &SharedCase::name);
    return found != cases.end() ? *found : SharedCase{};
}

// One scene, posed, on the GPU.
struct SharedShot {
    explicit SharedShot(const SharedCase& shared)
        : scene(scene::load_gltf(shared.file)), renderer(device(), scene) {
        scene::Poser poser(scene);
        poser.set_time(shared.time);
        pose = poser.pose();
    }

    reference::Score score(const renderer::Settings& settings) {
        renderer.render(pose, pose.cameras[0], settings);
        const reference::Truth truth =
            reference::Tracer(scene, pose)
                .trace(pose.cameras[0], pose.lights[settings.mask_light.value_or(0)],
                       static_cast<int>(settings.width), static_cast<int>(settings.height));
        return reference::score(truth, renderer.read().mask);
    }

    scene::Scene scene;
    renderer::Renderer renderer;
    scene::Pose pose;
};

class Shared : public EitherMaps {
protected:
    void SetUp() override {
        if (shared_cases().empty()) GTEST_SKIP() << GNOMON_SHARED_DIR << " is absent";
    }

    // The defaults.
    static renderer::Settings full_size() {
        renderer::Settings settings{.mask_light = 0};
        settings.maps = GetParam();
        return settings;
    }
};

// Only the nearest are shaded, which saves minutes. The library serves them all the same.
TEST_P(Shared, TheNearestOf256LampsAlongTheStreetAreRight) {
    if (!long_tests()) GTEST_SKIP() << "GNOMON_LONG_TESTS is not set";
    constexpr uint32_t kNearest = 4;
    SharedShot shot(shared_case("street"));
    const glm::dmat4& camera = shot.pose.cameras[0].world;
    const glm::dvec3 across(camera[0]);
    const auto place = [&](uint32_t i) {
        return glm::dvec3(camera[3]) + glm::cross(kY, across) * (10.0 + 0.6 * i) +
               across * (i % 2 == 0 ? -8.0 : 8.0) + 2.0 * kY;
    };
    shot.pose.lights.clear();
    for (uint32_t i = 0; i < kNearest; ++i)
        shot.pose.lights.push_back({point(20.0F, 14.0), place(i)});
    renderer::Settings settings = full_size();
    // With half of it given to the cache, the atlas just misses: see docs/figures.md.
    settings.planner.static_cache = paged();
    shot.renderer.render(shot.pose, shot.pose.cameras[0], settings);
    for (uint32_t i = kNearest; i < 256; ++i) {
        must(shot.renderer.backend().planner().add_light(point_at(place(i), 14.0F)));
    }
    for (uint32_t light = 0; light < kNearest; ++light) {
        settings.mask_light = light;
        const reference::Score score = shot.score(settings);
        std::printf("lamp %u: wrong %.3f of %.3f shadowed\n", light, score.wrong, score.shadowed);
        EXPECT_LT(score.wrong, 0.25 * score.shadowed) << light;
    }
}

TEST_P(Shared, ScenesMeetTheirTargets) {
    if (!long_tests()) GTEST_SKIP() << "GNOMON_LONG_TESTS is not set";
    const std::vector<SharedCase> cases = shared_cases();
    const double root = 1.0 / static_cast<double>(cases.size());
    double wrong_ratio = 1.0;
    double mae_ratio = 1.0;
    for (const SharedCase& shared : cases) {
        SharedShot shot(shared);
        const reference::Score score = shot.score(full_size());
        const uint64_t texels = shot.renderer.stats().shadows.resident_texels;
        std::printf("%-20s wrong %.4f (x%.2f)  interior %.4f  mae %.4f (x%.2f)  %.1f M texels\n",
                    shared.name.c_str(), score.wrong, score.wrong / shared.peer_wrong,
                    score.wrong_interior, score.mae, score.mae / shared.peer_mae, texels * 1e-6);
        SCOPED_TRACE(shared.name);
        const double peer = shared.peer_wrong;
        EXPECT_LE(score.wrong, paged() ? 1.25 * peer + 0.02 : 2.0 * peer + 0.05);
        EXPECT_LE(score.wrong_interior, paged() ? 0.05 : 0.1);
        EXPECT_LE(texels, shot.pose.lights.size() * 4 * 2048 * 2048);
        wrong_ratio *= std::pow(score.wrong / peer, root);
        mae_ratio *= std::pow(score.mae / shared.peer_mae, root);
    }
    std::printf("geometric means: wrong x%.3f, mae x%.3f\n", wrong_ratio, mae_ratio);
    EXPECT_LE(wrong_ratio, paged() ? 0.75 : 1.25);
    EXPECT_LE(mae_ratio, paged() ? 0.9 : 1.25);
}

TEST_P(Shared, SoftShadowsHalveTheErrorOfAPerfectHardOne) {
    if (!long_tests()) GTEST_SKIP() << "GNOMON_LONG_TESTS is not set";
    // Degrees across a sun, or a lamp's radius in metres.
    const std::map<std::string_view, double> sizes{
        {"colonnade", 2.0},      {"thin_contact", 5.0}, {"thin_room", 3.0}, {"far_origin", 4.0},
        {"morph_parasols", 5.0}, {"street", 2.0},       {"atrium", 3.0},    {"point_cage", 0.1},
        {"spot_wide", 0.2},      {"skinned_reach", 0.3}};
    double mean = 1.0;
    for (const auto& [name, size] : sizes) {
        SharedShot shot(shared_case(name));
        scene::PosedLight& light = shot.pose.lights[0];
        const bool sun = light.light.type == scene::LightType::Sun;
        (sun ? light.angular_diameter : light.radius) = sun ? glm::radians(size) : size;
        const reference::Score score = shot.score(full_size());
        const double ratio = score.mae / score.hard_mae;
        std::printf("%-20s size %.1f  mae %.3f (x%.2f)\n", name.data(), size, score.mae, ratio);
        EXPECT_LE(ratio, 0.8) << name;
        mean *= std::pow(ratio, 1.0 / static_cast<double>(sizes.size()));
    }
    std::printf("geometric mean: x%.3f\n", mean);
    EXPECT_LE(mean, 0.5);
}

GNOMON_FOR_EITHER_MAPS(Shared);

}  // namespace
}  // namespace gnomon::test
