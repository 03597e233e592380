// Compares the tracer with independent tracings of the shared scenes.
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "reference/reference.h"
#include "scene/files.h"
#include "scene/gltf.h"

namespace gnomon::reference {
namespace {

void expect_agreement(const std::filesystem::path& folder, const std::string& name, double time) {
    constexpr uint8_t kNotJudged = 128;
    const scene::Image theirs =
        scene::decode_image(scene::read_file(folder / "truth" / (name + ".png")));
    const scene::Scene scene = scene::load_gltf(folder / (name + ".glb"));
    scene::Poser poser(scene);
    poser.set_time(time);
    const scene::Pose& pose = poser.pose();
    const Truth ours =
        Tracer(scene, pose)
            .trace(pose.cameras.at(0), pose.lights.at(0), theirs.width, theirs.height);

    int both = 0;
    int only_one = 0;
    int differing = 0;
    for (size_t i = 0; i < ours.judged.size(); ++i) {
        const uint8_t value = theirs.rgba[4 * i];
        if ((value != kNotJudged) != (ours.judged[i] != 0)) {
            ++only_one;
        } else if (ours.judged[i]) {
            ++both;
            differing += value != 255.0F * ours.visibility[i];
        }
    }
    std::cout << name << ": " << differing << " of " << both << " pixels differ; " << only_one
              << " more are judged by only one side\n";
    EXPECT_LT(differing, 2e-4 * both) << name;
    EXPECT_LT(only_one, 1e-3 * both) << name;
}

class Agreement : public testing::TestWithParam<const char*> {};

TEST_P(Agreement, HoldsOnEveryScene) {
    const std::filesystem::path folder = std::filesystem::path(GNOMON_SHARED_DIR) / GetParam();
    std::ifstream table(folder / "cases.tsv");
    std::string line;
    if (!std::getline(table, line)) GTEST_SKIP() << folder << " is absent";
    while (std::getline(table, line)) {
        std::string name;
        double time = 0.0;
        ASSERT_TRUE(std::istringstream(line) >> name >> time) << line;
        expect_agreement(folder, name, time);
    }
}

INSTANTIATE_TEST_SUITE_P(Shared, Agreement, testing::Values("cases", "scenes"));

}  // namespace
}  // namespace gnomon::reference
