// A furnished hall with a shadowed lamp in each of its 16 x 16 bays.
#include <array>

#include "builtin/figure.h"
#include "builtin/plants.h"
#include "builtin/props.h"
#include "builtin/scenes.h"
#include "builtin/textures.h"

namespace gnomon::builtin {
namespace {

constexpr int kBays = 16;
constexpr double kBay = 4.0;
constexpr double kHall = kBays * kBay;
constexpr double kCeiling = 5.0;

// The coordinate of a line between bays. Columns stand on odd lines, and even ones are aisles.
double bay_line(double index) {
    return index * kBay - kHall / 2.0;
}

class Hall {
public:
    Hall() {
        for (const glm::vec3& color : {glm::vec3(0.55F, 0.1F, 0.07F), glm::vec3(0.08F, 0.3F, 0.35F),
                                       glm::vec3(0.7F, 0.5F, 0.12F)}) {
            chairs_.push_back(prop(chair(color)));
        }
    }

    scene::Scene build() {
        add_shell();
        add_frame();
        // From the camera's end and outwards from its aisle, so that light 0 is in the picture.
        for (int row = 0; row < kBays; ++row) {
            for (int column = 0; column < kBays; ++column) {
                add_bay((column + kBays / 2) % kBays, (2 * kBays - 3 - row) % kBays);
            }
        }
        add_walkers();
        builder_.track(builder_.camera({.yfov = 0.9}, {}), [](double time) {
            const glm::dvec3 eye{0.4 * std::sin(0.3 * time), 2.6, 29.0 - 0.9 * time};
            return aim(eye, eye + glm::dvec3(0.35 * std::sin(0.25 * time + 0.5), -0.26, -1.0));
        });
        return builder_.finish();
    }

private:
    int prop(Shape shape) { return builder_.mesh(std::move(shape), paint_); }

    // 6 casters, and 36 benches against the walls.
    void add_shell() {
        builder_.add(quad(kHall, kHall), chequer_material(builder_, 40.0F));
        builder_.add(box({kHall, 0.3, kHall}), plaster_, at(0.0, kCeiling + 0.15, 0.0));
        const int wall = builder_.mesh(box({kHall, kCeiling, 0.3}), plaster_);
        for (int side = 0; side < 4; ++side) {
            const glm::dquat facing = turn(90.0 * side);
            builder_.place(wall, {facing * glm::dvec3(0.0, kCeiling, kHall) / 2.0, facing});
            for (int line = 4; line <= kBays - 4; ++line) {
                builder_.place(
                    bench_, {facing * glm::dvec3(bay_line(line), 0.0, kHall / 2.0 - 0.45), facing});
            }
        }
    }

    // 120 columns, 15 beams and 15 ducts.
    void add_frame() {
        const int column = builder_.mesh(lathe({{0.3, 0.0},
                                                {0.3, 0.2},
                                                {0.3, 0.2},
                                                {0.19, 0.3},
                                                {0.18, 0.5},
                                                {0.16, 4.2},
                                                {0.18, 4.35},
                                                {0.32, 4.6}}),
                                         plaster_);
        const int beam = builder_.mesh(box({kHall, 0.4, 0.35}), plaster_);
        const int duct = builder_.mesh(rod(kZ * kHall / -2.0, kZ * kHall / 2.0, 0.1, 12), plaster_);
        for (int line = 1; line < kBays; ++line) {
            builder_.place(beam, at(0.0, kCeiling - 0.2, bay_line(line)));
            builder_.place(duct, at(bay_line(line) + 0.6, kCeiling - 0.5, 0.0));
            for (int x = 1; x < kBays; x += 2)
                builder_.place(column, at(bay_line(x), 0.0, bay_line(line)));
        }
    }

    // A lamp and 7 casters.
    void add_bay(int column, int row) {
        const glm::dvec3 centre{bay_line(column + 0.5), 0.0, bay_line(row + 0.5)};
        add_lamp(centre + on_circle(random_.between(0.0, kTau), 1.1), (column + row) % 2 == 1);
        const int group = builder_.node({centre, random_.heading()});
        if (random_.below(3) == 0) {
            add_store(group);
        } else {
            add_cafe(group);
        }
    }

    void add_lamp(const glm::dvec3& floor, bool is_spot) {
        constexpr std::array<glm::vec3, 4> kTints{
            {{1.0F, 0.78F, 0.5F}, {1.0F, 0.88F, 0.72F}, {1.0F, 0.62F, 0.38F}, {0.65F, 0.8F, 1.0F}}};
        const glm::vec3 tint = random_.pick(kTints);
        const glm::dvec3 bulb = floor + 3.4 * kY;
        builder_.place(pendant_, {bulb});
        builder_.light(is_spot ? spot(22.0F, 35.0, 55.0, 8.0, tint) : point(12.0F, 7.0, tint),
                       aim(bulb, floor + on_circle(random_.between(0.0, kTau), 0.7)));
    }

    void add_cafe(int group) {
        builder_.place(table_, {}, group);
        builder_.place(vase_, at(0.1, 0.75, 0.0), group);
        const int chair_mesh = random_.pick(chairs_);
        for (int i = 0; i < 4; ++i) {
            const glm::dquat facing = turn(90.0 * i + random_.between(-15.0, 15.0));
            builder_.place(chair_mesh, {facing * kZ * 0.85, facing}, group);
        }
    }

    void add_store(int group) {
        builder_.place(shelves_, at(0.0, 0.0, 0.6), group);
        builder_.place(crate_, at(-0.6, 0.0, -0.5), group);
        builder_.place(crate_, {{-0.6, 0.6, -0.5}, random_.heading()}, group);
        builder_.place(crate_, {{0.1, 0.0, -0.9}, turn(20.0)}, group);
        builder_.place(planter_, at(0.8, 0.0, -0.3), group);
        builder_.place(shrub_, {{0.8, 1.05, -0.3}, random_.heading()}, group);
    }

    // 16 casters, who keep to the right of the three middle aisles.
    void add_walkers() {
        for (int i = 0; i < 16; ++i) {
            const double heading = i % 2 == 0 ? -1.0 : 1.0;
            const int aisle = kBays / 2 + (i % 4 < 2 ? 0 : i % 8 < 4 ? -2 : 2);
            const glm::dvec3 midway{bay_line(aisle) - 0.35 * heading, 0.0, 16.0 - 1.5 * i};
            const glm::vec3 coat{random_.between(0.05, 0.7), random_.between(0.05, 0.5),
                                 random_.between(0.05, 0.6)};
            const auto path = [&](double time) {
                const glm::dvec3 here =
                    midway + kZ * (heading * kWalkSpeed * (time - kClipSeconds / 2.0));
                return aim(here, here + heading * kZ);
            };
            add_walker(builder_, coat, path, random_.between(0.0, 1.0));
        }
    }

    // A shade and its flex, above a bulb at the origin.
    static Shape pendant() {
        Shape shape = lathe({{0.0, 0.14}, {0.2, 0.08}, {0.2, 0.08}, {0.14, 0.2}, {0.0, 0.27}});
        append(shape, rod(0.25 * kY, 1.6 * kY, 0.008));
        return painted(shape, {0.6F, 0.55F, 0.45F});
    }

    Builder builder_;
    Random random_{256};
    int paint_ = builder_.material(glm::vec3(1.0F), 0.6F);
    int plaster_ = builder_.material({0.66F, 0.62F, 0.56F});
    int pendant_ = prop(pendant());
    int bench_ = prop(bench());
    int table_ = prop(table());
    int vase_ = prop(urn(0.25, {0.75F, 0.75F, 0.7F}));
    int shelves_ = prop(shelves());
    int crate_ = prop(crate(0.6));
    int planter_ = prop(urn(0.65, {0.5F, 0.2F, 0.1F}));
    int shrub_ = builder_.mesh(leaf_cloud(random_, {0.2, 0.4, 0.2}, {90, 0.35}),
                               leaf_material(builder_, {0.16F, 0.36F, 0.08F}));
    std::vector<int> chairs_;
};

}  // namespace

scene::Scene lamps_scene() {
    return Hall().build();
}

}  // namespace gnomon::builtin
