// What each flag asks of the library. The GPU tests show what the library then draws.
#include <sstream>

#include <gtest/gtest.h>

#include "cli/shot_options.h"

namespace gnomon::cli::test {
namespace {

Request parse_line(const std::string& line) {
    std::istringstream stream("gnomon " + line);
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    std::vector<const char*> arguments;
    arguments.reserve(words.size());
    for (const std::string& word : words) arguments.push_back(word.c_str());
    return parse_arguments(static_cast<int>(words.size()), arguments.data()).value_or(Request{});
}

LightOptions edited(LightType type, const std::string& flags, size_t index = 0) {
    LightOptions light{.type = type};
    LightEdits(parse_line("render " + flags).flags).apply(index, light);
    return light;
}

void expect_sun(const std::string& flags, const LightOptions& expected) {
    EXPECT_TRUE(edited(LightType::Sun, flags) == expected) << flags;
}

TEST(Flags, Defaults) {
    const Request request = parse_line("");
    const ShotOptions options(request);
    EXPECT_EQ(request.command, Command::Render);
    EXPECT_EQ(request.scene(), "demo");
    EXPECT_EQ(options.step, 1.0 / 60.0);
    EXPECT_EQ(options.time, std::nullopt);
    EXPECT_EQ(options.settings.maps, renderer::Maps::Auto);
    EXPECT_EQ(ShotOptions(parse_line("bench")).settings.height, 1080U);
    expect_sun("--filter pcf --sun-angle 0 --light-radius 0", {});
}

TEST(Flags, Settings) {
    const Request request = parse_line(
        "render --path forward --density 2.5 --rasteriser hardware --memory-budget 3 "
        "--update-budget 4 --last-cascade 1 --time -1");
    const renderer::Settings settings = ShotOptions(request).settings;
    EXPECT_EQ(settings.path, renderer::Path::Forward);
    EXPECT_EQ(settings.maps, renderer::Maps::Paged);
    EXPECT_EQ(settings.page_density, 2.5F);
    EXPECT_EQ(settings.rasteriser, vulkan::Rasteriser::Hardware);
    EXPECT_EQ(settings.planner.memory_budget, 3U << 20);
    EXPECT_EQ(settings.update_budget, 4U);
    EXPECT_EQ(settings.last_cascade, 1U);
    EXPECT_EQ(ShotOptions(parse_line("check --maps atlas")).settings.maps, renderer::Maps::Atlas);
    EXPECT_EQ(ShotOptions(parse_line("check --shadows classic")).settings.shadows,
              renderer::ShadowMode::Classic);
}

TEST(Flags, ASizeGoesToItsKindOfLight) {
    const std::string flags = "--sun-angle 18 --light-radius 0.25";
    expect_sun(flags, {.angular_diameter = 0.31415927F});
    EXPECT_TRUE(edited(LightType::Spot, flags) ==
                (LightOptions{.type = LightType::Spot, .radius = 0.25F}));
}

TEST(Flags, Filters) {
    expect_sun("--filter hard --darkness 0.1 --min-visibility 0.2 --edge-falloff 0.3",
               {.filter = {Filter::Hard, {}, {}, {}, 0.1F, 0.2F, 0.3F}});
    expect_sun("--filter pcss", {.filter = {Filter::Pcss}});
    expect_sun("--kernel 3 --taps nearest", {.filter = {Filter::Square, {3, SquareTaps::Nearest}}});
    expect_sun(
        "--filter pcss --pcss-search-samples 3 --pcss-filter-samples 4 --pcss-pattern grid "
        "--pcss-rotation block --pcss-min-radius 5 --pcss-max-radius 6 --pcss-relative-size 7",
        {.filter = {.kind = Filter::Pcss,
                    .pcss = {3, 4, SamplePattern::Grid, SampleRotation::PerBlock, 5, 6, 7}}});
    expect_sun(
        "--filter esm --esm-exponent 9 --esm-blur-samples 5 --esm-blur-scale 2 --esm-receive-only",
        {.filter = {.kind = Filter::Esm, .esm = {9, 5, 2, true}}});
    EXPECT_EQ(edited(LightType::Spot, "--filter hard,esm", 2).filter.kind, Filter::Hard);
    EXPECT_EQ(edited(LightType::Spot, "--filter hard,esm", 3).filter.kind, Filter::Esm);
}

TEST(Flags, Fits) {
    expect_sun(
        "--fit spheres --splits 5,9 --split-weight 0.25 --blend 0.5 --no-snap --distance 40 "
        "--near-plane 2 --depth-padding 3",
        {.fit = {Fit::Spheres, 3, 0.25F, {5, 9, 0}, 0.5F, false, 40, {}, 20, 2, 0, 3}});
    expect_sun("--fit slices --cascades 2", {.fit = {Fit::Slices, 2}});
    expect_sun("--fit box --half-extent 7 --far-plane 8",
               {.fit = {.kind = Fit::Box, .half_extent = 7, .far_plane = 8}});
    expect_sun("--fit casters --bounds -1,-2,-3,4,5,6",
               {.fit = {.kind = Fit::Casters, .bounds = Bounds{{-1, -2, -3}, {4, 5, 6}}}});
    expect_sun("--fit frustum", {});
    EXPECT_TRUE(edited(LightType::Spot, "--fit frustum --field-of-view 90").fit ==
                (FitOptions{.kind = Fit::Frustum, .field_of_view = 1.5707964F}));
}

TEST(Flags, BiasAndMaps) {
    expect_sun(
        "--bias-constant 1 --bias-secant-limit 2 --bias-grazing 3 --bias-slope 4 "
        "--bias-normal-metres 5 --bias-normal-texels 6 --bias-scale-by-cascade",
        {.bias = BiasOptions{1, 2, 3, 4, 5, 6, true}});
    expect_sun("--resolution 512 --no-cache --cull front",
               {.resolution = 512, .update = Update::EveryFrame, .cull = Cull::Front});
}

TEST(Flags, PresetsAndQualitiesComeFirstWhereverTheyAreTyped) {
    using enum Preset;
    for (const auto& [name, preset] : {std::pair{"babylon-pcf", BabylonPcf},
                                       {"babylon-esm", BabylonEsm},
                                       {"babylon-cascades", BabylonCascades},
                                       {"wgpu", Wgpu},
                                       {"idgameengine", IdGameEngine},
                                       {"ogpu", Ogpu},
                                       {"spark", Spark}}) {
        LightOptions expected = with_preset({}, preset);
        expected.resolution = 64;
        expect_sun(std::string("--resolution 64 --preset ") + name, expected);
    }
    expect_sun("--quality ultra --preset idgameengine",
               with_quality(with_preset({}, IdGameEngine), Quality::Ultra));
    expect_sun("--quality medium", with_quality({}, Quality::Medium));
}

}  // namespace
}  // namespace gnomon::cli::test
