#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <random>

#include <gtest/gtest.h>

#include "viewer/cpp_text.h"
#include "viewer/fields.h"
#include "viewer/lights.h"

namespace gnomon::viewer {
namespace {

constexpr float kSceneSize = 20.0F;

scene::Pose one_of_each() {
    scene::Pose pose;
    for (const auto type :
         {scene::LightType::Sun, scene::LightType::Spot, scene::LightType::Point}) {
        pose.lights.push_back({.light = {.type = type}, .position = {0.1, 2.0, -3e7}});
    }
    pose.lights[1].light.range = 12.5;
    return pose;
}

// Any value that the field's control offers.
double any_value(const Field& field, std::mt19937& random) {
    if (const auto* one = std::get_if<Choice>(&field.value))
        return static_cast<double>(random() % one->names.size());
    if (const auto* one = std::get_if<Steps>(&field.value))
        return one->legal[random() % one->legal.size()];
    if (const auto* one = std::get_if<Count>(&field.value))
        return static_cast<double>(one->low + random() % (one->high - one->low + 1));
    if (const auto* one = std::get_if<Number>(&field.value))
        return std::lerp(one->low, one->high, static_cast<float>(random() % 5) / 4.0F);
    return static_cast<double>(random() % 2);
}

// Changes one of the controls that the panel would show.
void fiddle(Lights& lights, std::mt19937& random) {
    lights.selected = random() % lights.all.size();
    const LightOptions before = lights.current().draft;
    LightOptions after = before;
    if (random() % 16 == 0) after.bias = after.bias ? std::nullopt : std::optional(BiasOptions{});
    std::vector<Field> fields = fields_of(after, kSceneSize);
    std::erase_if(fields, [](const Field& field) { return !field.applies; });
    const Field& field = fields[random() % fields.size()];
    field.set(any_value(field, random));
    lights.edit(true, [&](LightOptions& light) { repeat_edit(before, after, light, kSceneSize); });
}

TEST(Settings, ADraftIsRefusedOnlyForWhatThePanelShows) {
    const scene::Pose pose = one_of_each();
    Lights lights(pose, {}, kSceneSize);
    std::mt19937 random(7);
    int taken = 0;
    for (int step = 0; step < 1500; ++step) {
        fiddle(lights, random);
        lights.update(pose, {});
        for (EditedLight& light : lights.all) {
            if (light.refusal == nullptr) {
                ASSERT_EQ(light.accepted, light.draft);
                ++taken;
                continue;
            }
            // Two sliders out of order are the user's to mend; a hidden field would not be.
            const std::string why = light.refusal;
            ASSERT_TRUE(why.find("must be one fewer") != std::string::npos ||
                        why.find("near_plane") != std::string::npos ||
                        why.find("min_radius <=") != std::string::npos)
                << why;
            ASSERT_NE(light.accepted, light.draft);
            light.draft = light.accepted;
        }
    }
    EXPECT_GT(taken, 4000);
}

TEST(Settings, EveryPresetSurvivesThePanelUnchanged) {
    const scene::Pose pose = one_of_each();
    for (int number = 0; number <= static_cast<int>(Preset::Spark); ++number) {
        const auto preset = static_cast<Preset>(number);
        Lights lights(pose, {}, kSceneSize);
        const Lights plain = lights;
        lights.edit(true, [&](LightOptions& light) { light = with_preset(light, preset); });
        lights.update(pose, {});
        for (size_t i = 0; i < lights.all.size(); ++i) {
            EXPECT_EQ(lights.all[i].accepted, with_preset(plain.all[i].accepted, preset)) << number;
        }
    }
}

TEST(Settings, AMovedLightStopsFollowingTheScene) {
    scene::Pose pose = one_of_each();
    Lights lights(pose, {}, kSceneSize);
    lights.all[2].follows.reset();
    lights.remove_selected();
    pose.lights[1].position = pose.lights[2].position = {4.0, 5.0, 6.0};
    lights.update(pose, {});
    EXPECT_EQ(lights.all[0].accepted.position, (Vector{4.0, 5.0, 6.0}));
    EXPECT_EQ(lights.all[1].accepted.position, (Vector{0.1, 2.0, -3e7}));
    for (int i = 0; i < 3; ++i) lights.remove_selected();
    EXPECT_EQ(lights.all.size(), 1U);
}

// A program made of the text writes its lights' bytes, which are read back here.
TEST(Settings, TheCopiedCppCompilesAndGivesTheSameLights) {
    const scene::Pose pose = one_of_each();
    Lights lights(pose, {}, kSceneSize);
    std::mt19937 random(11);
    std::vector<LightOptions> expected;
    for (int step = 0; step < 600; ++step) {
        fiddle(lights, random);
        if (step % 10 != 0) continue;
        LightOptions& light = expected.emplace_back(lights.current().draft);
        if (light.fit.kind == Fit::Casters)
            light.fit.bounds = Bounds{{-1.0, 0.0, 1e-9}, {1e20, 2.5, 3.0}};
        // What the light's type ignores is left out of the text.
        if (light.type == LightType::Sun && light.fit.kind != Fit::Casters) light.position = {};
    }
    const renderer::Settings settings{
        .planner = {.memory_budget = uint64_t{4096} << 20, .static_cache = false},

        .page_density = 2.0F,
        .rasteriser = vulkan::Rasteriser::Compute,
        .update_budget = 3,
        .last_cascade = 1};
    const std::string base =
        std::filesystem::temp_directory_path() / ("gnomon-cpp-" + std::to_string(getpid()));
    {
        std::ofstream source(base + ".cpp");
        source << "#include <cstdio>\n#include <gnomon/vulkan.h>\nint main() {\n"
               << cpp_text(settings, {.held = kAllMethods, .pages = vulkan::PageOptions{}},
                           expected);
        for (size_t i = 0; i < expected.size(); ++i)
            source << "fwrite(&light" << i << ", sizeof(light0), 1, stdout);\n";
        source << "return !(options.planner.memory_budget >> 32 == 1 && "
                  "!options.planner.static_cache &&"
                  " options.pages->density == 2 && frame.update_budget == 3 && caster.last_cascade "
                  "== 1 &&"
                  " options.pages->rasteriser == gnomon::vulkan::Rasteriser::Compute);\n}\n";
    }
    const std::string quoted = "'" + base + "'";
    const std::string command = "'" GNOMON_CXX "' -std=c++20 -I'" GNOMON_INCLUDE_DIR "' " + quoted +
                                ".cpp -o " + quoted + " && " + quoted;
    FILE* pipe = popen(command.c_str(), "r");
    ASSERT_NE(pipe, nullptr);
    std::vector<LightOptions> read(expected.size());
    EXPECT_EQ(std::fread(read.data(), sizeof(LightOptions), read.size(), pipe), read.size());
    EXPECT_EQ(pclose(pipe), 0);
    EXPECT_TRUE(read == expected);
    std::filesystem::remove(base);
    std::filesystem::remove(base + ".cpp");
}

}  // namespace
}  // namespace gnomon::viewer
