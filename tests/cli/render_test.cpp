#include "cli/program.h"

namespace gnomon::cli::test {
namespace {

using scene::test::is_near;
using testing::ElementsAre;

// Square metres, and a place on the floor as camera 0 sees it.
struct Patch {
    double area = 0.0;
    glm::dvec2 centre{0.0};
};

// `weight` is of one RGBA pixel.
template <typename Weight>
Patch patch_of(const scene::Image& image, Weight weight) {
    const double metres = 8.0 / image.height;
    Patch patch;
    for (int i = 0; i < image.width * image.height; ++i) {
        const glm::ivec2 pixel(i % image.width, i / image.width);
        const double area = weight(&image.rgba[4 * i]) * metres * metres;
        patch.area += area;
        patch.centre +=
            area * metres * (glm::dvec2(pixel) + 0.5 - glm::dvec2(image.width, image.height) / 2.0);
    }
    patch.centre /= patch.area;
    return patch;
}

class Render : public Program {
protected:
    void expect_shadow(const std::string& flags, double x, double z, double area = 1.0) const {
        SCOPED_TRACE(flags);
        succeed("render plate.glb --size 96x64 --mask m.png " + flags);
        const Patch shadow =
            patch_of(image("m.png"), [](const uint8_t* grey) { return 1.0 - *grey / 255.0; });
        EXPECT_THAT(shadow.centre, is_near(glm::dvec2(x, z), 0.1));
        EXPECT_NEAR(shadow.area, area, 0.25 * area);
    }
};

TEST_F(Render, ByDefaultToOneFileAt720p) {
    EXPECT_EQ(succeed("render plate.glb --maps atlas"), "Wrote gnomon.png\n");
    EXPECT_THAT(files(), ElementsAre("gnomon.png", "plate.glb"));
    const scene::Image picture = image("gnomon.png");
    ASSERT_EQ(picture.width, 1280);
    ASSERT_EQ(picture.height, 720);
    const auto red_at = [&](int x, int y) { return picture.rgba[4 * (y * 1280 + x)]; };
    EXPECT_LT(red_at(640 - 180, 180), red_at(640 + 180, 180)) << "the plate's shadow";
}

TEST_F(Render, TheMaskIsGreyAndShowsTheDefaultPose) {
    expect_shadow("", -2, -2);
    EXPECT_THAT(files(), ElementsAre("m.png", "plate.glb"));
    const std::string png = text_of(folder() / "m.png");
    EXPECT_EQ(png.at(24), 8) << "bits";
    EXPECT_EQ(png.at(25), 0) << "colour type";
    EXPECT_EQ(image("m.png").rgba.at(0), 255);
}

TEST_F(Render, TimeIsClampedToTheClip) {
    expect_shadow("--time 9 --filter hard --maps atlas", 2, -2);
}

TEST_F(Render, ImagesShowTheLastFrame) {
    expect_shadow("--time 0.25 --frames 3 --step 0.25 --path forward", 1.5, -2);
}

TEST_F(Render, TheChosenLightAndCamera) {
    expect_shadow("--light 1 --camera 1", -3, 1.5, 4.0);
}

TEST_F(Render, TheChosenAnimationAndSun) {
    expect_shadow("--animation south --time 1 --sun-direction -90,45 --maps atlas", 2, 1);
}

TEST_F(Render, ASequenceRunsToTheEndOfTheClip) {
    const Outcome outcome = run(
        "render plate.glb --size 32x32 --maps atlas --step 0.5 --sequence 'f#-##.png' -o last.png");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "frame 1 of 3\nframe 2 of 3\nframe 3 of 3\n");
    ASSERT_THAT(files(),
                ElementsAre("f#-00.png", "f#-01.png", "f#-02.png", "last.png", "plate.glb"));
    EXPECT_EQ(image("f#-02.png").rgba, image("last.png").rgba);
    EXPECT_NE(image("f#-01.png").rgba, image("last.png").rgba);
}

TEST_F(Render, AShadowCatcherShowsOnlyTheModelAndItsShadow) {
    put("bare.glb", scene::encode_glb(scene::test::triangle_scene()));
    succeed("render bare.glb --size 64x64 --shadow-catcher --maps atlas -o a.png");
    const scene::Image picture = image("a.png");
    const Patch clear = patch_of(picture, [](const uint8_t* p) { return p[3] == 0; });
    const Patch model = patch_of(picture, [](const uint8_t* p) { return p[3] == 255 && *p > 64; });
    const Patch shadow = patch_of(picture, [](const uint8_t* p) { return p[3] > 64 && *p < 16; });
    EXPECT_GT(clear.area, 40.0);
    EXPECT_GT(model.area, 3.0);
    EXPECT_GT(shadow.area, 0.3);
    EXPECT_GT(shadow.centre.x, model.centre.x) << "the sun is on the left";
}

TEST_F(Render, TheAtlasPictureShowsEachTilesAge) {
    const std::string line = "render plate.glb --size 32x32 --resolution 512 --step 0 --atlas ";
    succeed(line + "young.png --frames 8");
    succeed(line + "old.png --frames 10");
    EXPECT_EQ(std::max(image("young.png").width, image("young.png").height), 2048);
    EXPECT_FALSE(image("young.png").rgba == image("old.png").rgba);
}

TEST_F(Render, TextSavedOnWindowsGivesTheSamePicture) {
    const std::string clean = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 9}],
        "buffers": [{"byteLength": 9, "uri": "data:;base64,AAAAAQAAAAEA"}]})";
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : clean) saved += c == '\n' ? std::string("\r\n") : std::string(1, c);
    put("a.gltf", clean);
    put("Моя модель.GLTF", saved);
    succeed("render a.gltf --size 32x32 --maps atlas -o a.png");
    succeed("render 'Моя модель.GLTF' --size 32x32 --maps atlas -o b.png");
    EXPECT_EQ(image("a.png").rgba, image("b.png").rgba);
}

}  // namespace
}  // namespace gnomon::cli::test
