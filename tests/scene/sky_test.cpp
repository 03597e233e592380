// Which unlit meshes are skies.
#include "builtin/builder.h"
#include "scene/pose.h"
#include "scene/support.h"

namespace gnomon::scene::test {
namespace {

using namespace builtin;

// A crate on a ground 300 m wide.
class Sky : public testing::Test {
protected:
    Sky() {
        builder.add(quad(300.0, 300.0), lit);
        builder.add(box(glm::dvec3(1.0)), lit, at(0.0, 0.5, 0.0));
    }

    void watch_from(const glm::dvec3& place) { builder.camera({}, aim(place, {})); }

    bool casts(int node) {
        const Poser poser(builder.scene());
        const Instance& found = *std::ranges::find(poser.pose().instances, node, &Instance::node);
        EXPECT_NE(found.sky, found.casts_shadow);
        return found.casts_shadow;
    }

    Builder builder;
    int lit = builder.material(Material{});
    int unlit = builder.material({.unlit = true});
};

TEST_F(Sky, ADomeCastsNothingWithOrWithoutACamera) {
    const int dome = builder.add(lathe({{100.0, 0.0}, {70.0, 70.0}, {0.0, 100.0}}), unlit);
    const int stars = builder.add(sphere(1.0), unlit, {.scale = glm::dvec3(-500.0)});
    const int lit_dome = builder.add(sphere(90.0), lit);
    EXPECT_FALSE(casts(dome));
    watch_from({0.0, 2.0, 8.0});
    EXPECT_FALSE(casts(dome));
    EXPECT_FALSE(casts(stars));
    EXPECT_TRUE(casts(lit_dome));
}

TEST_F(Sky, ABoxOfSixPicturesIsOneSky) {
    watch_from({0.0, 2.0, 8.0});
    const int sign = builder.add(box(glm::dvec3(0.5)), unlit, at(2.0, 0.5, 0.0));
    std::vector<int> faces;
    for (const glm::dvec3& side : {kX, -kX, kY, -kY, kZ, -kZ}) {
        faces.push_back(
            builder.add(quad(800.0, 800.0), unlit, {400.0 * side, glm::dquat(kY, -side)}));
    }
    for (const int face : faces) EXPECT_FALSE(casts(face));
    EXPECT_TRUE(casts(sign));
}

TEST_F(Sky, ARoofAFenceAndAHutStillCast) {
    watch_from({0.0, 2.0, 8.0});
    const int roof = builder.add(quad(1000.0, 1000.0), unlit, at(0.0, 5.0, 0.0));
    const int fence = builder.add(lathe({{20.0, -1.0}, {20.0, 9.0}}), unlit);
    const int hut_round_the_crate = builder.add(box(glm::dvec3(4.0)), unlit, at(0.0, 1.0, 0.0));
    const int hut_round_the_eye = builder.add(box(glm::dvec3(4.0)), unlit, at(0.0, 1.0, 8.0));
    for (const int node : {roof, fence, hut_round_the_crate, hut_round_the_eye}) {
        EXPECT_TRUE(casts(node)) << node;
    }
}

}  // namespace
}  // namespace gnomon::scene::test
