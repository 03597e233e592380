// What the program prints and writes for other programs to read.
#include <nlohmann/json.hpp>

#include "cli/program.h"
#include "gnomon/shaders.h"

namespace gnomon::cli::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

void expect_documented(const json& object) {
    static const std::string manual = text_of(GNOMON_MANUAL);
    for (const auto& field : object.items()) {
        EXPECT_NE(manual.find('`' + field.key() + '`'), std::string::npos) << field.key();
        if (field.value().is_object()) expect_documented(field.value());
    }
}

class Report : public Program {
protected:
    json frames_of(const std::string& flags) const {
        succeed("render plate.glb --size 64x64 --stats s.json " + flags);
        return json::parse(text_of(folder() / "s.json")).at("frames");
    }
};

TEST_F(Report, AStillSceneStopsDrawing) {
    for (const std::string maps : {"atlas", "paged"}) {
        SCOPED_TRACE(maps);
        const json frames = frames_of("--frames 6 --step 0 --maps " + maps);
        ASSERT_EQ(frames.size(), 6U);
        EXPECT_GT(frames[0].at("views_drawn"), 0);
        EXPECT_GT(frames[0].at("triangles_drawn"), 0);
        EXPECT_EQ(frames[5].at("views_drawn"), 0);
        EXPECT_EQ(frames[5].at("triangles_drawn"), 0);
        EXPECT_GT(frames[5].at("views_cached"), 0);
        expect_documented(frames[0]);
    }
}

TEST_F(Report, WithNoCacheEveryFrameDraws) {
    for (const std::string maps : {"atlas", "paged"}) {
        SCOPED_TRACE(maps);
        const json last = frames_of("--frames 6 --step 0 --no-cache --maps " + maps).at(5);
        EXPECT_GT(last.at("views_drawn"), 0);
        EXPECT_GT(last.at("triangles_drawn"), 0);
        EXPECT_EQ(last.at("views_cached"), 0);
    }
}

TEST_F(Report, AutoSaysWhatItTook) {
    const json frames = frames_of("--frames 3 --step 0");
    EXPECT_EQ(frames[0].at("method"), "rays");
    EXPECT_EQ(frames[0].at("effort"), "full");
    EXPECT_EQ(frames[0].at("triangles_drawn"), 0);
    EXPECT_LT(frames[2].at("bytes_uploaded"), frames[0].at("bytes_uploaded"));
    EXPECT_EQ(frames_of("--filter pcss")[0].at("method"), "atlas");
    EXPECT_EQ(frames_of("--no-cache")[0].at("method"), "paged");
    EXPECT_EQ(frames_of("--maps atlas,rays")[0].at("method"), "rays,atlas");
    EXPECT_THAT(run("render plate.glb --size 32x32 --frames 24 --time-budget 1e-6").err,
                HasSubstr("auto stepped down"));
}

TEST_F(Report, CheckScoresEachShapeOfLight) {
    for (const std::string shape : {"rect", "disc", "tube"}) {
        const json score = json::parse(succeed(
            "check plate.glb --size 64x64 --json --light 1 --light-size 2x0.1 --light-shape " +
            shape));
        EXPECT_LT(score.at("soft_ratio"), 0.2) << shape;
    }
}

TEST_F(Report, CheckScoresASoftShadowAgainstSoftTruth) {
    const json score = json::parse(
        succeed("check plate.glb --size 96x96 --json --light 1 --light-radius 0.5 --filter pcss"));
    EXPECT_GT(score.at("judged"), 96 * 96 * 0.9);
    EXPECT_NEAR(score.at("shadowed"), 100.0 * 4 / 64, 1.0);
    EXPECT_LT(score.at("wrong_interior"), 0.1);
    EXPECT_LT(score.at("mae"), 0.5 * score.at("hard_mae").get<double>());
    expect_documented(score);
}

TEST_F(Report, CheckScoresAnotherRenderersMask) {
    for (const std::string shadows : {"none", "gnomon"}) {
        const std::string shot = " plate.glb --size 50x50 --shadows " + shadows;
        succeed("render" + shot + " --mask mask.png");
        EXPECT_EQ(succeed("check plate.glb --size 50x50 --json --score mask.png"),
                  succeed("check" + shot + " --json"));
    }
    expect_failure(1, "check plate.glb --score mask.png", "--size 50x50");
    expect_failure(2, "check plate.glb --score mask.png --flicker", "no --score");
}

TEST_F(Report, CheckScoresCoverageAndFlickerAsThingsMove) {
    const auto check = [&](const std::string& flags) {
        return json::parse(
            succeed("check plate.glb --size 50x50 --json --frames 4 --step 0.2 " + flags));
    };
    const json plain = check("");
    for (const char* key : {"soft_ratio", "coverage", "flicker"})
        EXPECT_TRUE(plain.at(key).is_null());
    for (const std::string motion : {"--time 0", "--time 1 --drift 0.3", "--time 1 --sun-turn 4"}) {
        const json smooth = check("--flicker " + motion);
        const json missing = check("--flicker --shadows none " + motion);
        EXPECT_LT(smooth.at("coverage"), 0.7) << motion;
        EXPECT_LT(smooth.at("flicker"), 0.8) << motion;
        EXPECT_GT(missing.at("coverage"), 4.0) << motion;
    }
    EXPECT_THAT(run("check plate.glb --size 50x50 --flicker --time 1").err, HasSubstr("--drift"));
    expect_failure(2, "check plate.glb --flicker --frames 1", "--frames 2");
    expect_failure(2, "check plate.glb --coverage --sun-angle 2", "no size");
    expect_failure(2, "render plate.glb --drift 1", "--frames 2");
}

TEST_F(Report, CheckSeesAMissingShadow) {
    const json score =
        json::parse(succeed("check plate.glb --size 64x64 --shadows none --json --diff d.png"));
    EXPECT_EQ(score.at("false_dark"), 0.0);
    EXPECT_NEAR(score.at("false_lit"), 100.0 / 64, 0.1);
    EXPECT_EQ(score.at("wrong"), score.at("false_lit"));
    const scene::Image difference = image("d.png");
    const uint8_t* leak = &difference.rgba.at(4 * (16 * 64 + 16));
    EXPECT_GT(leak[2], leak[0] + 100) << "blue";
    EXPECT_THAT(succeed("check plate.glb --size 8x8 --shadows none"), HasSubstr("wrong_interior"));
}

TEST_F(Report, BenchGivesARowForEachConfiguration) {
    const json rows = json::parse(succeed("bench plate.glb --size 64x64 --frames 2 --json"));
    ASSERT_EQ(rows.size(), 4U);
    EXPECT_EQ(rows[0].at("config"), "classic");
    EXPECT_EQ(rows[1].at("config"), "atlas");
    EXPECT_EQ(rows[2].at("config"), "paged");
    EXPECT_EQ(rows[3].at("config"), "rays");
    EXPECT_EQ(rows[3].at("method"), "rays");
    for (const json& row : rows) {
        EXPECT_EQ(row.at("workload"), "plate.glb");
        EXPECT_NEAR(row.at("shadow_ms"),
                    row.at("frame_ms").get<double>() - row.at("unshadowed_ms").get<double>(), 1e-9);
        EXPECT_LT(row.at("wrong"), 1.0);
        expect_documented(row);
    }
    const json fragment = json::parse(succeed(
        "bench plate.glb --size 64x64 --frames 2 --json --config rays --lighting fragment"));
    EXPECT_EQ(rows[3].at("lighting"), "compute");
    EXPECT_EQ(fragment.at(0).at("lighting"), "fragment");
    EXPECT_LT(fragment.at(0).at("wrong"), 1.0);
}

TEST_F(Report, ShaderPrintsTheLibrarysText) {
    using enum shaders::Language;
    EXPECT_EQ(succeed("shader --lang glsl"), shaders::receiver_library(Glsl).value);
    EXPECT_EQ(succeed("shader --lang hlsl --filter pcf --no-soft-lights"),
              shaders::receiver_library(Hlsl, {filter_bit(Filter::Pcf), false}).value);
    EXPECT_EQ(succeed("shader --lang wgsl --part copy"),
              shaders::command_shader(Wgsl, shaders::CommandShader::Copy).value);
}

TEST_F(Report, AnExportedSceneLoads) {
    EXPECT_EQ(succeed("export stage"), "Wrote stage.glb\n");
    EXPECT_EQ(scene::load_gltf(folder() / "stage.glb").lights.size(), 8U);
}

TEST_F(Report, BareModelsFromOtherExportersScoreWell) {
    const std::string samples = GNOMON_SHARED_DIR "/gltf/";
    if (!std::filesystem::exists(samples)) GTEST_SKIP() << "no sample files";
    for (const char* name : {"khronos/RiggedSimple/glTF-Draco/RiggedSimple.gltf",
                             "generator/Material_AlphaMask/Material_AlphaMask_02.gltf",
                             "cesium/meshopt-no-fallback/meshopt-no-fallback.gltf"}) {
        const json score =
            json::parse(succeed("check --size 160x120 --time 0.6 --json '" + samples + name + "'"));
        EXPECT_GT(score.at("shadowed"), 0.5) << name;
        EXPECT_LE(score.at("wrong_interior"), 0.1) << name;
    }
}

}  // namespace
}  // namespace gnomon::cli::test
