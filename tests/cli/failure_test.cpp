#include "cli/program.h"

namespace gnomon::cli::test {
namespace {

using Failure = Program;

// The loader's own tests have the many kinds of damage.
TEST_F(Failure, MissingDamagedAndUnsupportedFiles) {
    const std::string sound = text_of(folder() / "plate.glb");
    const std::string asset = R"({"asset": {"version": "2.0"}, )";
    put("short.glb", sound.substr(0, sound.size() - 9));
    put("cycle.gltf", asset + R"("nodes": [{"children": [0]}]})");
    put("far.gltf", asset + R"("nodes": [{"translation": [0, 1e20, 0]}]})");
    put("voxels.gltf", asset + R"("extensionsRequired": ["ACME_voxels"]})");
    put("cube.obj", std::string("v 0 0 0\n"));
    for (const auto& [file, cause] : {std::pair{"absent.glb", "absent.glb: No such file"},
                                      {"'two\nlines'", "two lines: No such file"},
                                      {".", "directory"},
                                      {"short.glb", "short.glb: the file is truncated"},
                                      {"cycle.gltf", "cycle"},
                                      {"far.gltf", "too far away"},
                                      {"voxels.gltf", "unsupported extension ACME_voxels"},
                                      {"cube.obj", "cube.obj: not a .glb"}}) {
        for (const std::string command :
             {"render -o a.png --stats a.json ", "check --json --diff a.png ", "bench ", "view "}) {
            expect_failure(1, command + file, cause);
        }
    }
}

TEST_F(Failure, NoUsableDevice) {
    const std::string hidden = "VK_ICD_FILENAMES=absent.json VK_DRIVER_FILES=absent.json";
    for (const std::string command : {"render", "check", "bench"}) {
        expect_failure(1, command + " plate.glb", "no usable Vulkan device", hidden);
    }
}

TEST_F(Failure, NoDisplay) {
    expect_failure(1, "view plate.glb", "cannot open a window", "unset DISPLAY WAYLAND_DISPLAY;");
}

TEST_F(Failure, UnwritableOutputsAreFoundBeforeAnyIsWritten) {
    for (const std::string flag : {"--mask", "--stats", "--atlas", "--sequence"}) {
        expect_failure(1, "render plate.glb -o a.png " + flag + " absent/a#",
                       "cannot write absent/a");
    }
    expect_failure(1, "render plate.glb -o .", "directory");
    expect_failure(1, "check plate.glb --diff plate.glb/a.png", "cannot write");
    expect_failure(1, "export stage -o absent/a.glb", "cannot write");
}

TEST_F(Failure, AWriteThatFailsHalfWayLeavesTheOldFile) {
    put("stage.glb", std::string("old"));
    expect_failure(1, "export stage", "cannot write stage.glb", "ulimit -f 4;");
    EXPECT_EQ(text_of(folder() / "stage.glb"), "old");
}

TEST_F(Failure, AFullStandardOutput) {
    expect_failure(1, "render --help >/dev/full", "cannot write");
}

}  // namespace
}  // namespace gnomon::cli::test
