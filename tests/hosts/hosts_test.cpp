// The C++ example hosts, built against the installed package, beside the program and ray tracing.
#include <cstdio>
#include <cstdlib>

#include <gtest/gtest.h>

#include "hosts/yard.h"

namespace gnomon::test {
namespace {

using Truths = std::array<reference::Truth, 3>;

constexpr Shot kThumbnail{192, 108};
constexpr const char* kLightNames[] = {"sun", "spot", "point"};

bool has_webgpu() {
    return std::getenv("GNOMON_DEBIAN_ONLY") == nullptr;
}

// The percentage of judged pixels that one mask has lit and the other dark, beyond a doubt.
double disagreement(const reference::Truth& truth, const std::vector<uint8_t>& a,
                    const std::vector<uint8_t>& b) {
    double judged = 0.0;
    double differing = 0.0;
    for (size_t i = 0; i < truth.judged.size(); ++i) {
        judged += truth.judged[i] != 0 ? 1.0 : 0.0;
        differing += truth.judged[i] != 0 && std::abs(a[i] - b[i]) > 64 ? 1.0 : 0.0;
    }
    return 100.0 * differing / judged;
}

void expect_same_shadows(const Truths& truths, const Masks& a, const Masks& b) {
    for (size_t light = 0; light < truths.size(); ++light) {
        EXPECT_LE(disagreement(truths[light], a[light], b[light]), 0.05) << kLightNames[light];
    }
}

// Every way that the host's API allows gives the shadows of its usual way.
void expect_any_conventions(const std::string& host, const std::vector<std::string>& depths,
                            const std::vector<std::string>& y_axes, const std::string& more = "") {
    const Truths truths = trace_yard(kThumbnail, 0);
    const Masks usual = masks_of_host(host, kThumbnail, more)[0];
    for (const std::string& depth : depths) {
        for (const std::string& y : y_axes) {
            for (const char* z : {" --z forward", " --z reversed"}) {
                for (const char* hand : {" --hand right", " --hand left"}) {
                    std::string flags = more;
                    flags.append(" --depth ")
                        .append(depth)
                        .append(" --y ")
                        .append(y)
                        .append(z)
                        .append(hand);
                    SCOPED_TRACE(flags);
                    expect_same_shadows(truths, usual, masks_of_host(host, kThumbnail, flags)[0]);
                }
            }
        }
    }
}

// The flag has one face, towards the lights, so it casts only while the host's rule holds in views.
void expect_culling(const std::string& host) {
    const Truths truths = trace_yard(kThumbnail, 0);
    const Masks both = masks_of_host(host, kThumbnail, "--maps atlas")[0];
    expect_same_shadows(truths, both,
                        masks_of_host(host, kThumbnail, "--maps atlas --cull back")[0]);
    EXPECT_GT(disagreement(truths[0], both[0],
                           masks_of_host(host, kThumbnail, "--maps atlas --cull front")[0][0]),
              0.3);
}

TEST(Hosts, HaveTheProgramsAtlasWithOneCameraOrTwo) {
    constexpr Shot kOne{480, 270, 1};
    constexpr Shot kTwo{480, 270, 2};
    const Truths truths[] = {trace_yard(kOne, 0), trace_yard(kOne, 1)};
    const Masks program[] = {masks_of_program(kOne, 0), masks_of_program(kOne, 1)};
    for (const char* host : {"vulkan", "opengl", "webgpu"}) {
        if (host == std::string("webgpu") && !has_webgpu()) continue;
        for (const Shot& shot : {kOne, kTwo}) {
            const std::vector<Masks> masks = masks_of_host(host, shot, "--maps atlas");
            for (int camera = 0; camera < shot.cameras; ++camera) {
                for (size_t light = 0; light < 3; ++light) {
                    const reference::Truth& truth = truths[camera][light];
                    const reference::Score ours = reference::score(truth, masks[camera][light]);
                    const reference::Score theirs = reference::score(truth, program[camera][light]);
                    std::printf("%s, camera %d of %d, %-5s  wrong %.3f, the program's %.3f\n", host,
                                camera + 1, shot.cameras, kLightNames[light], ours.wrong,
                                theirs.wrong);
                    EXPECT_NEAR(ours.wrong, theirs.wrong, 0.1);
                    EXPECT_LT(ours.wrong_interior, 0.05);
                    EXPECT_GT(ours.shadowed, 5.0);
                }
            }
        }
    }
}

// Rays are told nothing of the cameras, so any conventions must do.
TEST(Hosts, PlannerHostsAreTracedByDefault) {
    constexpr Shot kShot{320, 180, 2};
    const Truths truths[] = {trace_yard(kShot, 0), trace_yard(kShot, 1)};
    const Masks program[] = {masks_of_program(kShot, 0, "rays"),
                             masks_of_program(kShot, 1, "rays")};
    for (const auto& [host, flags] : {std::pair{"opengl", ""},
                                      {"opengl", "--depth 0..1 --y down --z reversed --hand left"},
                                      {"webgpu", ""}}) {
        if (host == std::string("webgpu") && !has_webgpu()) continue;
        const std::vector<Masks> masks = masks_of_host(host, kShot, flags);
        for (int camera = 0; camera < kShot.cameras; ++camera) {
            for (size_t light = 0; light < 3; ++light) {
                const reference::Score score =
                    reference::score(truths[camera][light], masks[camera][light]);
                const double theirs =
                    reference::score(truths[camera][light], program[camera][light]).wrong;
                std::printf("%s, rays, camera %d, %-5s  wrong %.3f, the program's %.3f\n", host,
                            camera + 1, kLightNames[light], score.wrong, theirs);
                EXPECT_NEAR(score.wrong, theirs, 0.1) << flags;
                EXPECT_LT(score.wrong_interior, 0.01) << flags;
            }
        }
    }
}

TEST(Hosts, OpenGlTakesAllConventionsAndKeepsItsFrontFaces) {
    expect_any_conventions("opengl", {"0..1", "-1..1"}, {"down", "up-from-top", "up-from-bottom"},
                           "--maps atlas --cull back");
    expect_culling("opengl");
}

// The displaced flag is in the atlas, and all else is traced.
TEST(Hosts, VulkanAsTheGuideGivesItIsTraced) {
    constexpr Shot kShot{480, 270, 1};
    const Truths truths = trace_yard(kShot, 0);
    const Masks masks = masks_of_host("vulkan", kShot)[0];
    for (size_t light = 0; light < truths.size(); ++light) {
        const reference::Score score = reference::score(truths[light], masks[light]);
        EXPECT_LT(score.wrong, 0.065) << kLightNames[light];
        EXPECT_LT(score.wrong_interior, 0.01) << kLightNames[light];
    }
}

TEST(Hosts, VulkanTakesTheOppositeOfEachOfItsConventions) {
    expect_same_shadows(
        trace_yard(kThumbnail, 0), masks_of_host("vulkan", kThumbnail)[0],
        masks_of_host("vulkan", kThumbnail, "--y up-from-top --z forward --hand left")[0]);
}

// Each run makes all the back end's pipelines, which adds up to two minutes on a CPU.
TEST(Hosts, VulkanTakesAllConventionsInTheAtlasAndInPages) {
    if (std::getenv("GNOMON_LONG_TESTS") == nullptr) GTEST_SKIP() << "GNOMON_LONG_TESTS is not set";
    for (const char* maps : {"--maps atlas", "--maps paged"}) {
        expect_any_conventions("vulkan", {"0..1"}, {"down", "up-from-top", "up-from-bottom"}, maps);
    }
}

// The displaced flag stays in the atlas, so its shadow shows that the two are combined.
TEST(Hosts, VulkanIsAccurateWithPagesAndTwoCameras) {
    constexpr Shot kSplit{256, 144, 2};
    const std::vector<Masks> masks =
        masks_of_host("vulkan", kSplit, "--maps paged --y up-from-bottom --hand left");
    for (int camera = 0; camera < kSplit.cameras; ++camera) {
        const Truths truths = trace_yard(kSplit, camera);
        for (size_t light = 0; light < truths.size(); ++light) {
            const reference::Score score = reference::score(truths[light], masks[camera][light]);
            EXPECT_LT(score.wrong, 0.3) << kLightNames[light] << ", camera " << camera;
            EXPECT_LT(score.wrong_interior, 0.05) << kLightNames[light] << ", camera " << camera;
        }
    }
}

TEST(Hosts, WebGpuTakesAllConventionsAndKeepsItsFrontFaces) {
    if (!has_webgpu()) GTEST_SKIP() << "Debian has no WebGPU";
    expect_any_conventions("webgpu", {"0..1"}, {"up-from-top"}, "--maps atlas --cull back");
    expect_culling("webgpu");
}

TEST(Hosts, PlannerHostsBlurExponentialMapsAlike) {
    const Truths truths = trace_yard(kThumbnail, 0);
    const Masks opengl = masks_of_host("opengl", kThumbnail, "--maps atlas --filter esm")[0];
    if (has_webgpu()) {
        expect_same_shadows(truths, opengl,
                            masks_of_host("webgpu", kThumbnail, "--maps atlas --filter esm")[0]);
    }
    for (size_t light = 0; light < truths.size(); ++light) {
        const reference::Score score = reference::score(truths[light], opengl[light]);
        EXPECT_LT(score.wrong, score.shadowed / 2) << kLightNames[light];
    }
}

TEST(Hosts, NameWhatIsWrongWithTheirFlags) {
    for (const auto& [command, message] :
         {std::pair{"hosts/opengl_host", "usage"},
          {"hosts/opengl_host out.png --width 0", "--width takes a number"},
          {"hosts/opengl_host out.png --maps atlas --filter blurry", "--filter takes one of pcf"},
          {"hosts/opengl_host out.png --widht 9", "no flag --widht"},
          {"hosts/vulkan_host out.png --depth -1..1", "only --depth 0..1"}}) {
        const Outcome outcome = run_installed(command);
        EXPECT_NE(outcome.status, 0) << command;
        EXPECT_NE(outcome.output.find(message), std::string::npos) << outcome.output;
    }
}

}  // namespace
}  // namespace gnomon::test
