// The headline figures. The cases in tests/data are scored small, each against what it last
// measured. At full size, with other people's scenes too, they take minutes: GNOMON_LONG_TESTS=1.
#include <cstdio>
#include <fstream>

#include "builtin/builder.h"
#include "gpu/host.h"
#include "gpu/limits.h"
#include "renderer/renderer.h"
#include "scene/gltf.h"

namespace gnomon::test {
namespace {

struct Case {
    std::string name;
    std::filesystem::path file;
    double time = 0.0;
    double peer_wrong = 0.0;  // at 1280x720, with bias tuned for the scene
    double peer_mae = 0.0;
};

// Both tables list the same scenes in the same order.
std::vector<Case> cases_in(const std::filesystem::path& folder) {
    std::vector<Case> cases;
    std::ifstream times(folder / "cases.tsv");
    std::ifstream targets(folder / "targets.tsv");
    Case next;
    std::string rest;
    double untuned = 0.0;
    while (std::getline(times, rest) && std::getline(targets, rest) &&
           times >> next.name >> next.time &&
           targets >> rest >> untuned >> next.peer_wrong >> next.peer_mae) {
        EXPECT_EQ(rest, next.name);
        next.file = folder / (next.name + ".glb");
        cases.push_back(next);
    }
    return cases;
}

std::vector<Case> own_cases() {
    return cases_in(GNOMON_TEST_DATA "/cases");
}

std::vector<Case> all_cases() {
    std::vector<Case> cases = own_cases();
    std::ranges::copy(cases_in(GNOMON_SHARED_DIR "/scenes"), std::back_inserter(cases));
    return cases;
}

Case case_named(std::string_view name) {
    const std::vector<Case> cases = all_cases();
    const auto found = std::ranges::find(cases, name, &Case::name);
    return found != cases.end() ? *found : Case{};
}

// One scene, posed, on the GPU.
struct CaseShot {
    explicit CaseShot(const Case& chosen)
        : scene(scene::load_gltf(chosen.file)), renderer(device(), scene) {
        scene::Poser poser(scene);
        poser.set_time(chosen.time);
        pose = poser.pose();
    }

    // Degrees across a sun, or a lamp's radius in metres.
    void set_light_size(double size) {
        scene::PosedLight& light = pose.lights[0];
        const bool sun = light.light.type == scene::LightType::Sun;
        (sun ? light.angular_diameter : light.radius) = sun ? glm::radians(size) : size;
    }

    reference::Score score(const renderer::Settings& settings) {
        renderer.render(pose, pose.cameras[0], settings);
        const reference::Truth truth =
            reference::Tracer(scene, pose)
                .trace(pose.cameras[0], pose.lights[settings.mask_light.value_or(0)],
                       static_cast<int>(settings.width), static_cast<int>(settings.height));
        return reference::score(truth, renderer.read().mask);
    }

    // Eight abreast, in 32 rows that lead away from the eye. Returns `wrong` over `shadowed`,
    // summed over the middle four of the first row. Only they are shaded, which saves minutes; the
    // library serves all the same.
    double score_among_256_lamps(renderer::Settings settings) {
        constexpr uint32_t kShaded = 4;
        constexpr float kRange = 14.0F;
        const glm::dmat4 camera = pose.cameras[0].world;
        const glm::dvec3 across(camera[0]);
        const auto place = [&](uint32_t i) {
            const uint32_t row = i / 8;
            return glm::dvec3(camera[3]) + glm::cross(kY, across) * (7.0 + 4.0 * row) +
                   across * 2.5 * ((i + 2) % 8 - 3.5) + 1.5 * kY;
        };
        pose.lights.clear();
        for (uint32_t i = 0; i < kShaded; ++i)
            pose.lights.push_back({point(20.0F, kRange), place(i)});
        renderer.render(pose, pose.cameras[0], settings);
        for (uint32_t i = kShaded; i < 256; ++i) {
            LightOptions lamp = point_at(place(i), kRange);
            lamp.method = renderer::method_of(settings.maps);
            must(renderer.backend().planner().add_light(lamp));
        }
        double wrong = 0.0;
        double shadowed = 0.0;
        for (uint32_t light = 0; light < kShaded; ++light) {
            settings.mask_light = light;
            const reference::Score one = score(settings);
            wrong += one.wrong;
            shadowed += one.shadowed;
        }
        const Stats stats = renderer.stats().shadows;
        EXPECT_GT(stats.lights_visible, 200U);
        EXPECT_EQ(stats.lights_dropped, 0U);
        if (settings.maps == Maps::Rays) {
            EXPECT_EQ(stats.lights_degraded, 0U);
        }
        return wrong / shadowed;
    }

    scene::Scene scene;
    renderer::Renderer renderer;
    scene::Pose pose;
};

using MeasuredCases = EitherMaps;

TEST_P(MeasuredCases, Sharp) {
    ASSERT_EQ(own_cases().size(), 16U);
    for (const Case& one : own_cases()) {
        const reference::Score score = CaseShot(one).score(small_settings(GetParam()));
        const double grain = grain_of(score);
        EXPECT_GT(score.shadowed, 1.0) << one.name;
        EXPECT_TRUE(within_limit(one.name + "/wrong", score.wrong, grain));
        EXPECT_TRUE(within_limit(one.name + "/wrong_interior", score.wrong_interior, grain));
        EXPECT_TRUE(within_limit(one.name + "/mae", score.mae, grain));
    }
}

TEST_P(MeasuredCases, Soft) {
    for (const auto& [name, size] : {std::pair{"colonnade", 2.0},
                                     {"thin_contact", 5.0},
                                     {"thin_room", 3.0},
                                     {"far_origin", 4.0},
                                     {"morph_parasols", 5.0},
                                     {"point_cage", 0.1},
                                     {"spot_wide", 0.2},
                                     {"skinned_reach", 0.3}}) {
        CaseShot shot(case_named(name));
        shot.set_light_size(size);
        const reference::Score score = shot.score(small_settings(GetParam()));
        EXPECT_TRUE(within_limit(std::string(name) + "/soft_ratio", score.mae / score.hard_mae));
    }
}

// The defaults, cache and all, at half the size each way.
TEST_P(MeasuredCases, Lamps256) {
    renderer::Settings settings = small_settings(GetParam());
    settings.width *= 2;
    settings.height *= 2;
    settings.planner.memory_budget *= 4;
    EXPECT_TRUE(within_limit("wrong_over_shadowed",
                             CaseShot(case_named("colonnade")).score_among_256_lamps(settings)));
}

GNOMON_FOR_EVERY_METHOD(MeasuredCases);

TEST(MeasuredRays, OneRay) {
    renderer::Settings settings = small_settings(Maps::Rays);
    settings.configure_light = [](size_t, LightOptions& light) {
        light.filter.kind = Filter::Hard;
    };
    for (const Case& one : own_cases()) {
        const reference::Score score = CaseShot(one).score(settings);
        EXPECT_TRUE(within_limit(one.name + "/wrong", score.wrong, grain_of(score)));
        EXPECT_LT(score.wrong_interior, 0.01) << one.name;
    }
}

class MeasuredFullSize : public EitherMaps {
protected:
    void SetUp() override {
        if (!long_tests()) GTEST_SKIP() << "GNOMON_LONG_TESTS is not set";
        if (case_named("street").name.empty()) GTEST_SKIP() << GNOMON_SHARED_DIR << " is absent";
    }

    static renderer::Settings defaults() {
        renderer::Settings settings{.mask_light = 0};
        settings.maps = GetParam();
        return settings;
    }
};

TEST_P(MeasuredFullSize, FullLamps256) {
    EXPECT_TRUE(within_limit("wrong_over_shadowed",
                             CaseShot(case_named("street")).score_among_256_lamps(defaults())));
}

// Geometric means, over the best tuned peer's.
TEST_P(MeasuredFullSize, FullSharp) {
    const std::vector<Case> cases = all_cases();
    const double root = 1.0 / static_cast<double>(cases.size());
    double wrong_ratio = 1.0;
    double mae_ratio = 1.0;
    for (const Case& one : cases) {
        CaseShot shot(one);
        const reference::Score score = shot.score(defaults());
        const uint64_t texels = shot.renderer.stats().shadows.resident_texels;
        std::printf("%-20s wrong %.4f (x%.2f)  interior %.4f  mae %.4f (x%.2f)  %.1f M texels\n",
                    one.name.c_str(), score.wrong, score.wrong / one.peer_wrong,
                    score.wrong_interior, score.mae, score.mae / one.peer_mae, texels * 1e-6);
        SCOPED_TRACE(one.name);
        const bool atlas = GetParam() == Maps::Atlas;
        EXPECT_LE(score.wrong, atlas ? 2.0 * one.peer_wrong + 0.05 : 1.25 * one.peer_wrong + 0.02);
        EXPECT_LE(score.wrong_interior, atlas ? 0.1 : 0.05);
        EXPECT_LE(texels, shot.pose.lights.size() * 4 * 2048 * 2048);
        wrong_ratio *= std::pow(score.wrong / one.peer_wrong, root);
        mae_ratio *= std::pow(score.mae / one.peer_mae, root);
    }
    EXPECT_TRUE(within_limit("wrong_over_peers", wrong_ratio));
    EXPECT_TRUE(within_limit("mae_over_peers", mae_ratio));
}

TEST_P(MeasuredFullSize, FullSoft) {
    for (const auto& [name, size] : {std::pair{"street", 2.0}, {"atrium", 3.0}}) {
        CaseShot shot(case_named(name));
        shot.set_light_size(size);
        const reference::Score score = shot.score(defaults());
        EXPECT_TRUE(within_limit(std::string(name) + "/soft_ratio", score.mae / score.hard_mae));
    }
}

GNOMON_FOR_EVERY_METHOD(MeasuredFullSize);

}  // namespace
}  // namespace gnomon::test
