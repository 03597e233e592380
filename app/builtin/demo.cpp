// A hilltop court with a sundial, late in the afternoon. North is -Z.
#include "builtin/court.h"
#include "builtin/figure.h"
#include "builtin/plants.h"
#include "builtin/props.h"
#include "builtin/scenes.h"
#include "builtin/textures.h"

namespace gnomon::builtin {
namespace {

constexpr double kCourtHalf = 12.0;
constexpr glm::dvec3 kArcadeCorner{-0.8, 0.0, -8.0};
constexpr glm::dvec3 kPergolaEnd{-6.4, 0.0, -0.9};

// The court's hill falls into a valley, and ranges rise beyond it.
double land_height(double x, double z) {
    const double distance = std::hypot(x, z);
    const double rolling =
        std::sin(0.021 * x + 1.0 + std::sin(0.013 * z)) * std::cos(0.017 * z + 0.4) +
        0.45 * std::sin(0.043 * x - 0.037 * z) + 0.15 * std::sin(0.09 * x + 0.11 * z);
    return -0.6 - 12.0 * glm::smoothstep(18.0, 90.0, distance) +
           glm::smoothstep(40.0, 300.0, distance) * 12.0 * rolling +
           glm::smoothstep(200.0, 620.0, distance) * (48.0 + 20.0 * std::sin(0.008 * x + 2.0));
}

// Fields, fading to blue with distance as if through haze.
Shape countryside() {
    Shape land = terrain(1400.0, 140, land_height);
    for (const glm::vec3& p : land.positions) {
        const float crop =
            std::sin(0.045F * p.x + 2.0F * std::sin(0.03F * p.z)) * std::sin(0.05F * p.z);
        const glm::vec3 field =
            glm::mix(glm::vec3(0.13F, 0.2F, 0.05F), glm::vec3(0.4F, 0.34F, 0.11F),
                     glm::smoothstep(-0.3F, 0.5F, crop));
        const float haze = glm::smoothstep(60.0F, 620.0F, glm::length(p));
        land.colors.emplace_back(glm::mix(field, glm::vec3(0.3F, 0.4F, 0.58F), haze), 1.0F);
    }
    return land;
}

class Demo {
public:
    scene::Scene build() {
        builder_.light(sun({1.0F, 0.83F, 0.62F}), sun_from(-68.0, 27.0));
        builder_.camera({.yfov = 0.76}, aim({6.4, 3.8, 6.2}, {-0.3, 1.35, -2.6}));
        add_ground();
        add_sundial();
        add_arcade();
        add_pergola();
        add_trees();
        add_walker(builder_, {0.55F, 0.07F, 0.04F}, lap(100.0), 0.05);
        return builder_.finish();
    }

private:
    int plant_mesh(Plant plant, int leaves) {
        return builder_.mesh({{std::move(plant.wood), bark_}, {std::move(plant.leaves), leaves}});
    }

    void add_ground() {
        const double size = 2.0 * kCourtHalf;
        Shape paving = quad(size, size);
        paving.tangents.assign(paving.positions.size(), {1.0F, 0.0F, 0.0F, 1.0F});
        builder_.add(paving, paving_material(builder_, 7.0F));
        builder_.add(countryside(), builder_.material(glm::vec3(1.0F), 1.0F));
        const int parapet = builder_.mesh(balustrade(size - 0.4), painted_);
        builder_.place(parapet, at(0.2 - kCourtHalf, 0.0, 0.2 - kCourtHalf));
        builder_.place(parapet, {{0.2 - kCourtHalf, 0.0, kCourtHalf - 0.2}, turn(90.0)});
        builder_.add(bell_tower(), painted_, at(-29.0, -4.5, -44.0));
    }

    void add_sundial() {
        Sundial dial = sundial();
        builder_.add(std::move(dial.stone), painted_);
        builder_.add(std::move(dial.brass), brass_);
    }

    void add_arcade() {
        constexpr int kArches = 4;
        const int walk = builder_.add(arcade(kArches), painted_, {kArcadeCorner});
        const int rail = builder_.mesh(railing(kArcadeBay, 0.95, 0.13), painted_);
        for (const int bay : {0, 2, 3})
            builder_.place(rail, at(bay * kArcadeBay, kArcadeFloor, 0.0), walk);
        builder_.place(bench_, {{1.5 * kArcadeBay, kArcadeFloor, 0.4 - kArcadeDepth}, turn(180.0)},
                       walk);
        for (const int line : {1, 2})
            add_potted_tree(kArcadeCorner + glm::dvec3(line * kArcadeBay, 0.0, 1.7));

        const glm::dvec3 flame =
            kArcadeCorner + glm::dvec3(1.5 * kArcadeBay, 3.0, -kArcadeDepth / 2.0);
        builder_.add(lantern(1.25), builder_.material(glm::vec3(0.04F), 0.5F), {flame});
        builder_.light(point(5.0F, 8.0, {1.0F, 0.6F, 0.28F}), {flame});
        const int glow = builder_.material({.base_color = {0.0F, 0.0F, 0.0F, 1.0F},
                                            .metallic = 0.0F,
                                            .emissive = {1.0F, 0.7F, 0.35F}});
        const int bulb = builder_.add(sphere(0.07, 12), glow, {flame});
        builder_.scene().nodes[bulb].casts_shadow = false;

        const glm::dvec3 niche =
            kArcadeCorner + glm::dvec3(0.12 * kArcadeBay, kArcadeFloor, 0.7 - kArcadeDepth);
        add_potted_tree(niche);
        builder_.light(spot(14.0F, 18.0, 30.0, 9.0, {1.0F, 0.8F, 0.55F}),
                       aim(niche + glm::dvec3(1.3, 3.5, 1.9), niche + 1.2 * kY));
    }

    void add_pergola() {
        constexpr int kSpans = 3;
        const int frame = builder_.add(pergola(kSpans), painted_, {kPergolaEnd, turn(90.0)});
        const int vine = builder_.mesh(leaf_cloud(random_, {1.1, 0.15, 0.8}, {260, 0.4}), leaves_);
        const int climber =
            builder_.mesh(leaf_cloud(random_, {0.16, 1.2, 0.16}, {200, 0.3}), leaves_);
        for (const int post : {0, 3}) {
            const double x = post * kPergolaBay;
            builder_.place(vine, {{x, kPergolaHeight + 0.1, 1.0}, random_.heading()}, frame);
            builder_.place(climber, {{x, 1.75, 1.5}, random_.heading()}, frame);
        }
        builder_.place(bench_, {{2.5 * kPergolaBay, 0.0, -1.1}, turn(180.0)}, frame);
        builder_.place(builder_.mesh(table(), painted_), at(1.5 * kPergolaBay, 0.0, 0.3), frame);
        const int seat_mesh = builder_.mesh(chair({0.1F, 0.25F, 0.3F}), painted_);
        for (const double degrees : {70.0, 200.0, 290.0}) {
            builder_.place(seat_mesh,
                           {glm::dvec3(1.5 * kPergolaBay, 0.0, 0.3) + turn(degrees) * kZ * 0.85,
                            turn(degrees)},
                           frame);
        }
    }

    void add_potted_tree(const glm::dvec3& position) {
        builder_.place(pot_, {position});
        builder_.place(sapling_, {position + 0.55 * kY, random_.heading()});
    }

    void add_trees() {
        const int dark_leaves = leaf_material(builder_, {0.09F, 0.2F, 0.06F});
        const int tall = plant_mesh(cypress(random_, 9.0, {1500, 0.6}), dark_leaves);
        const int round = plant_mesh(broadleaf(random_, 6.5, {2100, 0.5}), leaves_);
        const int far = plant_mesh(broadleaf(random_, 8.0, {84, 3.2}), dark_leaves);
        const auto grow = [&](int mesh, double x, double z, double scale) {
            builder_.place(mesh,
                           {{x, land_height(x, z) - 0.3, z}, random_.heading(), glm::dvec3(scale)});
        };
        grow(tall, -3.6, -14.0, 0.9);
        grow(tall, -6.2, -15.5, 0.7);
        grow(tall, -19.5, -9.0, 0.9);
        grow(tall, -20.5, -6.0, 0.75);
        grow(round, 5.0, -15.5, 1.5);
        grow(round, -16.0, -1.0, 1.0);
        // Out of the picture: its shade dapples the foreground.
        builder_.place(plant_mesh(broadleaf(random_, 5.5, {420, 0.55}), leaves_),
                       at(-7.3, 0.0, 6.7));
        for (int i = 0; i < 110; ++i) {
            const double bearing = random_.between(kPi, 1.45 * kPi);
            const glm::dvec3 site = on_circle(bearing, random_.between(70.0, 300.0));
            grow(far, site.x, site.z, random_.between(0.7, 1.3));
        }
    }

    Builder builder_;
    Random random_{1};
    int painted_ = builder_.material(glm::vec3(1.0F));
    int brass_ = builder_.material({0.95F, 0.68F, 0.28F}, 0.28F, 1.0F);
    int bark_ = builder_.material({0.17F, 0.12F, 0.08F});
    int leaves_ = leaf_material(builder_, {0.24F, 0.42F, 0.08F});
    int bench_ = builder_.mesh(bench(), painted_);
    int pot_ = builder_.mesh(urn(0.7, {0.52F, 0.2F, 0.09F}), painted_);
    int sapling_ = plant_mesh(broadleaf(random_, 1.5, {420, 0.22}), leaves_);
};

}  // namespace

scene::Scene demo_scene() {
    return Demo().build();
}

}  // namespace gnomon::builtin
