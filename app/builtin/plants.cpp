#include "builtin/plants.h"

namespace gnomon::builtin {
namespace {

void add_sprig(Shape& leaves, Random& random, const glm::dvec3& root, const glm::dvec3& outwards,
               double size) {
    const glm::dvec3 growth = glm::normalize(outwards + 0.8 * random.direction());
    const glm::dquat roll = turn(random.between(-70.0, 70.0), kZ);
    const double tint = random.between(0.0, 1.0);
    append(leaves, painted(quad(size, size), {0.6 + 0.4 * tint, 0.75 + 0.25 * tint, 0.8}),
           {root + growth * (size / 2.0), aim(root, root + growth).rotation * roll});
}

}  // namespace

Shape leaf_cloud(Random& random, const glm::dvec3& radii, const Foliage& foliage) {
    Shape leaves;
    for (int i = 0; i < foliage.sprigs; ++i) {
        const glm::dvec3 outwards = random.direction();
        const double depth = std::sqrt(random.between(0.1, 1.0));
        add_sprig(leaves, random, outwards * radii * depth, outwards, foliage.sprig_size);
    }
    return leaves;
}

Plant broadleaf(Random& random, double height, const Foliage& foliage) {
    constexpr int kBoughs = 7;
    const double girth = 0.028 * height;
    const glm::dvec3 fork = 0.4 * height * kY;
    Plant plant;
    plant.wood = lathe(
        {{1.6 * girth, 0.0}, {girth, 0.06 * height}, {0.8 * girth, fork.y}, {0.0, 0.8 * height}},
        8);
    for (int bough = 0; bough < kBoughs; ++bough) {
        const double reach = bough == 0 ? 0.03 : random.between(0.18, 0.28);
        const double rise = bough == 0 ? 0.84 : random.between(0.56, 0.74);
        const glm::dvec3 tip = height * on_circle(kTau * bough / (kBoughs - 1), reach, rise);
        append(plant.wood, rod(0.9 * fork, tip, 0.35 * girth, 5));
        append(plant.leaves,
               leaf_cloud(random, height * glm::dvec3(0.15, 0.11, 0.15),
                          {foliage.sprigs / kBoughs, foliage.sprig_size}),
               {tip});
    }
    return plant;
}

Plant cypress(Random& random, double height, const Foliage& foliage) {
    Plant plant;
    plant.wood = lathe({{0.02 * height, 0.0}, {0.0, 0.9 * height}}, 8);
    for (int i = 0; i < foliage.sprigs; ++i) {
        const double up = std::pow(random.between(0.0, 1.0), 1.2);
        const double angle = random.between(0.0, kTau);
        const double width = 0.085 * std::sin(kPi * std::pow(up, 0.6));
        const double radius = width * random.between(0.4, 1.0);
        add_sprig(plant.leaves, random, height * on_circle(angle, radius, 0.06 + 0.9 * up),
                  on_circle(angle, 0.5, 1.8), foliage.sprig_size);
    }
    return plant;
}

}  // namespace gnomon::builtin
