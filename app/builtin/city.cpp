// A grid of city blocks, and a flight that climbs from the street to above the roofs.
#include <array>

#include "builtin/buildings.h"
#include "builtin/plants.h"
#include "builtin/props.h"
#include "builtin/scenes.h"
#include "builtin/textures.h"

namespace gnomon::builtin {
namespace {

// Distances from a block's centre.
constexpr double kStreetCentre = 42.0;
constexpr double kLane = 40.2;
constexpr double kKerb = 35.5;
constexpr double kPlot = 20.0;
constexpr double kBlockPitch = 2.0 * kStreetCentre;
constexpr double kKerbHeight = 0.15;

// Round a block, keeping right, `distance` metres from the start of a side.
Placement in_lane(double distance) {
    constexpr double kBend = 6.0;
    constexpr double kStraight = 2.0 * (kLane - kBend);
    constexpr double kSide = kStraight + kBend * kPi / 2.0;
    const double sides = std::floor(distance / kSide);
    const double along = distance - sides * kSide;
    const double angle = std::max(along - kStraight, 0.0) / kBend;
    const glm::dvec3 pivot{kStraight / 2.0 - std::min(along, kStraight), 0.0, kLane - kBend};
    const glm::dquat side = turn(-90.0 * sides);
    return {side * (pivot + on_circle(-angle, kBend)), side * turn(90.0 - glm::degrees(angle))};
}

// Follows the street that runs along x = 0, and leaves it once above the roofs.
Placement flight(double time) {
    const double climb = glm::smoothstep(1.0, 17.0, time);
    const glm::dvec3 eye{1.5 * std::sin(0.4 * time) + 40.0 * glm::smoothstep(13.0, 26.0, time),
                         5.0 + 55.0 * climb, 160.0 - 10.0 * time};
    const double yaw = 9.0 * std::sin(0.35 * time + 0.5) - 25.0 * glm::smoothstep(10.0, 22.0, time);
    return {eye, turn(yaw) * turn(-7.0 - 17.0 * climb, kX)};
}

class City {
public:
    City() {
        make_buildings();
        make_trees();
        constexpr std::array<glm::vec3, 5> kPaints{{{0.5F, 0.04F, 0.03F},
                                                    {0.7F, 0.7F, 0.68F},
                                                    {0.04F, 0.12F, 0.35F},
                                                    {0.75F, 0.5F, 0.04F},
                                                    {0.1F, 0.2F, 0.16F}}};
        for (int i = 0; i < 12; ++i) {
            const glm::vec3 color = kPaints[i % kPaints.size()];
            cars_.push_back(
                builder_.mesh(car(3.8 + 0.1 * i, 1.35 + 0.12 * (i % 4), color), gloss_));
        }
        Shape fence;
        append(fence, quad(2.0, 2.0), {kY, turn(90.0, kX)});
        furniture_ = {prop(bench()), prop(bollard()), prop(railing(3.0, 1.0, 0.2)),
                      prop(urn(0.9, {0.4F, 0.4F, 0.38F})),
                      builder_.mesh(fence, lattice_material(builder_, {0.3F, 0.2F, 0.1F}, 8.0F))};
    }

    scene::Scene build(const CityPlan& plan) {
        for (int row = 0; row < plan.rows; ++row) {
            for (int column = 0; column < plan.columns; ++column) {
                const glm::ivec2 cell{column - plan.columns / 2, row - plan.rows / 2};
                add_block_of_buildings(
                    at(cell.x * kBlockPitch + kStreetCentre, 0.0, cell.y * kBlockPitch));
            }
        }
        const int land = builder_.add(quad(8000.0, 8000.0), builder_.material({0.16F, 0.2F, 0.1F}),
                                      at(0.0, -0.5, 0.0));
        builder_.scene().nodes[land].casts_shadow = false;

        if (plan.sun_sets) {
            builder_.track(builder_.light(sun({1.0F, 0.72F, 0.48F}), {}), [](double time) {
                return sun_from(-22.0 - 2.0 * time, 32.0 - 0.8 * time);
            });
        } else {
            builder_.light(sun({1.0F, 0.95F, 0.86F}), sun_from(-66.0, 50.0));
        }
        builder_.track(builder_.camera({.yfov = 0.95, .near = 0.2}, {}), flight);
        return builder_.finish();
    }

private:
    struct Tower {
        int mesh = 0;
        double height = 0.0;
    };

    int prop(Shape shape) { return builder_.mesh(std::move(shape), matt_); }

    void make_buildings() {
        const int glass = builder_.material({0.05F, 0.08F, 0.11F}, 0.15F);
        for (int i = 0; i < 36; ++i) {
            Building made = building(random_, kPlot, 3 + i % 9);
            towers_.push_back(
                {builder_.mesh({{std::move(made.frame), matt_}, {std::move(made.glass), glass}}),
                 made.height});
        }
    }

    void make_trees() {
        const int bark = builder_.material({0.16F, 0.11F, 0.07F});
        const int leaves = leaf_material(builder_, {0.2F, 0.4F, 0.08F});
        for (int i = 0; i < 6; ++i) {
            Plant tree = broadleaf(random_, 6.0 + 0.4 * i, {259, 1.1});
            trees_.push_back(
                builder_.mesh({{std::move(tree.wood), bark}, {std::move(tree.leaves), leaves}}));
        }
    }

    static Shape road() {
        Shape shape = painted(quad(kBlockPitch, kBlockPitch), glm::vec3(0.13F));
        for (int side = 0; side < 4; ++side) {
            const glm::dquat facing = turn(90.0 * side);
            for (int dash = -5; dash <= 5; ++dash) {
                append(shape, painted(quad(3.0, 0.1), glm::vec3(0.75F)),
                       {facing * glm::dvec3(6.0 * dash, 0.004, kStreetCentre - 0.1), facing});
            }
        }
        return shape;
    }

    // 100 casters: the road, the pavement, a moving and a parked car, and 24 on each side.
    void add_block_of_buildings(const Placement& placement) {
        const int block = builder_.node(placement);
        builder_.place(road_, {}, block);
        builder_.place(pavement_, at(0.0, kKerbHeight / 2.0, 0.0), block);
        builder_.place(random_.pick(cars_), at(0.0, kKerbHeight, 0.0), block);
        const double start = random_.between(0.0, 8.0 * kLane);
        const double speed = random_.between(6.0, 11.0);
        builder_.track(builder_.place(random_.pick(cars_), {}, block),
                       [&](double time) { return in_lane(start + speed * time); });
        for (int side = 0; side < 4; ++side) {
            add_frontage(builder_.node({.rotation = turn(90.0 * side)}, block));
        }
    }

    // The side of a block that faces +Z. Buildings and trees are two casters each.
    void add_frontage(int side) {
        const auto stand = [&](int mesh, const glm::dvec3& position, const glm::dquat& rotation) {
            builder_.place(mesh, {position + kKerbHeight * kY, rotation}, side);
        };
        for (const double x : {0.0, kPlot}) {
            const Tower tower = random_.pick(towers_);
            stand(tower.mesh, {x, 0.0, kPlot}, turn(90.0 * random_.below(4)));
            const int clutter = random_.pick(roof_clutter_);
            stand(clutter, {x + 2.5, tower.height, kPlot - 2.0}, random_.heading());
        }
        for (int i = 0; i < 4; ++i) {
            const double x = -27.0 + 18.0 * i;
            const int tree = random_.pick(trees_);
            stand(tree, {x, 0.0, kKerb - 1.5}, random_.heading());
            stand(random_.pick(furniture_), {x + 3.5, 0.0, kKerb - 1.2}, turn(180.0));
        }
        for (int i = -1; i <= 1; ++i) {
            stand(street_lamp_, {18.0 * i, 0.0, kKerb - 0.5}, turn(180.0));
            const double x = 20.0 * i + random_.between(-7.0, 7.0);
            stand(random_.pick(cars_), {x, -kKerbHeight, kKerb + 1.2}, turn(90.0));
        }
    }

    Builder builder_;
    Random random_{4900};
    int matt_ = builder_.material(glm::vec3(1.0F));
    int gloss_ = builder_.material(glm::vec3(1.0F), 0.3F);
    int road_ = prop(road());
    int pavement_ =
        prop(painted(box({2.0 * kKerb, kKerbHeight, 2.0 * kKerb}), {0.44F, 0.42F, 0.39F}));
    int street_lamp_ = prop(street_lamp());
    std::array<int, 2> roof_clutter_{prop(water_tank()), prop(aerial())};
    std::vector<Tower> towers_;
    std::vector<int> trees_;
    std::vector<int> cars_;
    std::vector<int> furniture_;
};

}  // namespace

scene::Scene city_scene(const CityPlan& plan) {
    return City().build(plan);
}

}  // namespace gnomon::builtin
