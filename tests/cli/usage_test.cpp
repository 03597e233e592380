#include <regex>

#include "cli/program.h"

namespace gnomon::cli::test {
namespace {

using Usage = Program;

// Hides every driver: none of these may need a device to find its fault.
constexpr const char* kNoDriver = "VK_ICD_FILENAMES=/dev/null VK_DRIVER_FILES=/dev/null";

constexpr std::pair<const char*, const char*> kMisuses[] = {
    {"paint", "paint"},
    {"render plate.glb other.glb", "other.glb"},
    {"render --glow", "--glow"},
    {"render --size", "--size"},
    {"render --size 64x64 --size 32x32", "--size"},
    {"render --json", "--json"},
    {"check -o a.png", "-o"},
    {"view --frames 2", "--frames"},
    {"export", "SCENE"},
    {"export plate.glb", "no built-in scene is named 'plate.glb'"},
    {"render absent.glb --size 640", "--size takes a width and a height"},
    {"render --size 0x10", "--size takes a whole number from 1 to 8192"},
    {"render --size 10x100000", "--size takes a whole number from 1 to 8192"},
    {"render --frames 0", "--frames"},
    {"render --time nan", "--time"},
    {"render --step 1/60", "--step"},
    {"render --light -1", "--light"},
    {"render --sun-angle -1", "--sun-angle"},
    {"render --filter vsm", "--filter takes hard|pcf|pcss|esm, not 'vsm'"},
    {"render --maps cube", "--maps takes auto|rays|atlas|paged"},
    {"render --maps rays --time-budget 2", "--time-budget has no effect: it needs --maps auto"},
    {"render --maps rays --no-cache", "--no-cache has no effect: it needs shadow maps"},
    {"render --light-shape rect", "--light-shape has no effect: it needs --light-size"},
    {"render --light-size 2x1", "--light-size has no effect: it needs --light-shape"},
    {"render --light-shape rect --light-size 2", "--light-size takes a width and a height"},
    {"render --light-shape disc --light-size 1x1 --light-radius 1",
     "--light-radius is for spheres"},
    {"render --fog -1", "--fog"},
    {"render --path forward --lighting compute", "--lighting has no effect"},
    {"bench plate.glb --maps atlas --config rays", "--config rays does not go with"},
    {"render --path tiled", "--path takes forward|deferred"},
    {"render --camera front", "--camera takes a whole number or 'framed'"},
    {"render --sun-direction 0,-1,0", "--sun-direction takes a bearing and an elevation"},
    {"render --sun-direction 0,91", "from -90 to 90"},
    {"render --sequence frame.png", "--sequence takes a name with #"},
    {"render -o ''", "--output takes a file name"},
    {"render -o a.png --mask ./a.png", "--mask takes a file of its own"},
    {"render plate.glb -o plate.glb", "--output takes a file of its own"},
    {"render plate.glb --light 2", "the scene's lights are 0 to 1"},
    {"render plate.glb --camera 2", "the scene's cameras are 0 to 1"},
    {"render plate.glb --animation 2", "0 to 1 or a name 'east' 'south', not '2'"},
    {"render --shadow-catcher --mask m.png", "--mask cannot be written with --shadow-catcher"},
    {"render --shadows classic --filter esm", "--filter has no effect: it needs --shadows gnomon"},
    {"render --shadows none --atlas a.png", "--atlas has no effect: it needs --shadows gnomon"},
    {"render --density 0.01", "--density takes 0, or a number from 0.05"},
    {"render -o a.jpg", "pictures are PNG"},
    {"render -o A.JPG", "pictures are PNG"},
    {"render --mask a.exr", "pictures are PNG"},
    {"render --stats a.csv", "statistics are JSON"},
    {"export stage -o a.gltf", "a .glb name"},
    {"render plate.glb --filter esm --esm-receive-only --bias-slope 3", "no bias but"},
    {"render --maps atlas --density 2", "--density has no effect: it needs --maps paged"},
    {"render plate.glb --esm-exponent 9", "--esm-exponent has no effect: it needs --filter esm"},
    {"render plate.glb --cascades 2", "--cascades has no effect: it needs a sun with --fit"},
    {"render plate.glb --filter hard --kernel 3", "--kernel has no effect: it needs --filter pcf"},
    {"check plate.glb --darkness 0.5 --filter esm --sun-angle 2",
     "gnomon: --sun-angle 2 --filter esm cannot be used on light 0"},
    {"check plate.glb --light-radius 1 --quality low", "cannot be used on light 1"},
    {"render plate.glb --kernel 4", "--kernel 4 cannot be used"},
    {"render plate.glb --kernel 7 --taps tent", "--kernel 7 --taps tent cannot be used"},
    {"render plate.glb --sun-angle 90", "--sun-angle 90 cannot be used"},
    {"render plate.glb --resolution 1000", "--resolution 1000 cannot be used"},
    {"render plate.glb --fit slices --splits 9,3", "--splits 9,3 cannot be used"},
    {"shader", "shader needs --lang"},
    {"shader --lang msl", "--lang takes glsl|hlsl|wgsl"},
    {"shader --lang glsl --maps paged", "include gnomon/vulkan.glsl"},
    {"shader --lang essl300 --accessors buffer", "cannot read a buffer"},
    {"shader --lang glsl --no-translucent", "--no-translucent has no effect"},
    {"shader --lang glsl --part blur --filter esm", "--filter has no effect"},
    {"bench plate.glb --config fast", "--config takes"},
};

TEST_F(Usage, EachMisuseIsNamed) {
    for (const auto& [arguments, cause] : kMisuses) expect_failure(2, arguments, cause, kNoDriver);
}

TEST_F(Usage, AMethodIsRefusedForAFilterThatItCannotServe) {
    expect_failure(2, "render plate.glb --maps rays --filter pcss", "rays cannot be used");
    expect_failure(2, "render plate.glb --maps paged --filter esm", "paged maps cannot be used");
}

TEST_F(Usage, FlagsThatSuitNoLightOfTheSceneOnlyWarn) {
    put("bare.glb", scene::encode_glb(scene::test::triangle_scene()));
    const Outcome outcome = run("render bare.glb --size 8x8 --light-radius 0.1 --maps atlas");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err,
              "gnomon: warning: --light-radius has no effect: it needs a spot or a point light\n");
}

std::set<std::string> flags_in(const std::string& text) {
    const std::regex flag("--[a-z][a-z-]+");
    return {std::sregex_token_iterator(text.begin(), text.end(), flag), {}};
}

TEST_F(Usage, TheManualListsEveryFlagAndNoOther) {
    std::string help = succeed("--help");
    for (const std::string command : {"render", "check", "bench", "view", "shader", "export"}) {
        help += succeed(command + " --help");
    }
    EXPECT_THAT(flags_in(text_of(GNOMON_MANUAL)), testing::ContainerEq(flags_in(help)));
    EXPECT_THAT(succeed("--version"), testing::MatchesRegex("gnomon [0-9.]+\n"));
}

}  // namespace
}  // namespace gnomon::cli::test
