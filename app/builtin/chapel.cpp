// A nave with the sun in its stained windows, tinted glass, and an area light over the altar. It is
// meant to be seen with fog.
#include "builtin/props.h"
#include "builtin/scenes.h"
#include "builtin/stained_glass.h"
#include "builtin/textures.h"

namespace gnomon::builtin {
namespace {

constexpr double kNaveHalfWidth = 4.0;
constexpr double kWindowPitch = 3.2;
constexpr int kWindows = 5;
constexpr double kEast = -0.5 * kWindows * kWindowPitch;  // the z of the altar's wall
constexpr double kVaultFoot = 5.6;                        // where the vault starts
constexpr double kRidge = 10.4;
constexpr double kWall = 0.3;  // thick
constexpr double kLancetHalfWidth = 0.7;
constexpr double kSill = 1.7;
constexpr double kLancetTop = 5.5;
constexpr double kRoseRadius = 1.9;
constexpr double kRoseHeight = 5.5;
constexpr glm::vec3 kStone{0.72F, 0.62F, 0.5F};
constexpr glm::vec3 kPewWood{0.3F, 0.16F, 0.08F};

// The height of a pointed arch above its springing, `x` from its middle.
double arch(double x, double half_width, double rise) {
    const double radius = 0.5 * (half_width + rise * rise / half_width);
    const double reach = std::abs(x) + radius - half_width;
    return std::sqrt(std::max(radius * radius - reach * reach, 0.0));
}

// A wall in XY with one opening, whose foot and head `gap` gives at each x.
Shape pierced_wall(double half_width, double gap_half_width,
                   const std::function<glm::dvec2(double)>& gap) {
    constexpr int kSlices = 32;
    Shape wall;
    const auto slice = [&](glm::dvec2 x, glm::dvec2 foot, glm::dvec2 head) {
        append(wall,
               prism({{x[0], foot[0]}, {x[1], foot[1]}, {x[1], head[1]}, {x[0], head[0]}}, kWall));
    };
    slice({-half_width, -gap_half_width}, {0.0, 0.0}, {kRidge, kRidge});
    slice({gap_half_width, half_width}, {0.0, 0.0}, {kRidge, kRidge});
    for (int i = 0; i < kSlices; ++i) {
        const glm::dvec2 x = -gap_half_width * glm::cos(glm::dvec2(i, i + 1) * (kPi / kSlices));
        slice(x, {0.0, 0.0}, {gap(x[0]).x, gap(x[1]).x});
        slice(x, {gap(x[0]).y, gap(x[1]).y}, {kRidge, kRidge});
    }
    return wall;
}

// A shaft up each side and a pointed arch over them, in XY.
Shape rib(double half_width, double foot, double spring, double rise, double radius) {
    constexpr int kSegments = 12;
    Shape shape;
    for (const double side : {-half_width, half_width}) {
        glm::dvec3 last{side, foot, 0.0};
        for (int i = 0; i <= kSegments; ++i) {
            const double x = side * std::cos(0.5 * kPi * i / kSegments);
            const glm::dvec3 next{x, spring + arch(x, half_width, rise), 0.0};
            append(shape, rod(last, next, radius, 10));
            last = next;
        }
    }
    return shape;
}

Shape side_wall() {
    constexpr double kRise = 1.2;
    Shape wall = pierced_wall(0.5 * kWindowPitch, kLancetHalfWidth, [](double x) {
        return glm::dvec2(kSill, kLancetTop - kRise + arch(x, kLancetHalfWidth, kRise));
    });
    append(wall, rib(kLancetHalfWidth + 0.06, kSill, kLancetTop - kRise, kRise + 0.08, 0.06),
           at(0.0, 0.0, 0.5 * kWall));
    append(wall, box({kWindowPitch, 0.1, 0.2}), at(0.0, kSill - 0.1, 0.5 * kWall));
    return wall;
}

Shape east_wall() {
    Shape wall = pierced_wall(kNaveHalfWidth + kWall, kRoseRadius, [](double x) {
        const double half = std::sqrt(std::max(kRoseRadius * kRoseRadius - x * x, 0.0));
        return glm::dvec2(kRoseHeight - half, kRoseHeight + half);
    });
    const glm::dvec3 centre = kRoseHeight * kY;
    for (const auto& [share, thickness] :
         {std::pair{0.28, 0.05}, {0.72, 0.045}, {1.04, 0.11}, {1.16, 0.06}}) {
        append(wall, torus(share * kRoseRadius, thickness, 48),
               {centre + (share > 1.0 ? 0.5 * kWall : 0.0) * kZ, turn(90.0, kX)});
    }
    for (int i = 0; i < 12; ++i) {
        const glm::dvec3 spoke = turn(30.0 * i + 15.0, kZ) * kY * kRoseRadius;
        append(wall, rod(centre + 0.28 * spoke, centre + spoke, 0.045));
    }
    for (int i = -3; i <= 3; ++i)
        append(wall, rib(0.5, 0.0, 2.0, 0.8, 0.06), at(i, 0.0, 0.5 * kWall));
    return wall;
}

// The vault, its ribs and piers, and the wall behind the camera.
Shape shell() {
    constexpr double kRise = kRidge - kVaultFoot - 0.2;
    constexpr int kSlices = 24;
    Shape shape;
    for (int i = 0; i < kSlices; ++i) {
        const glm::dvec2 x = -kNaveHalfWidth * glm::cos(glm::dvec2(i, i + 1) * (kPi / kSlices));
        const auto under = [](double at_x) {
            return glm::dvec2(at_x, kVaultFoot + arch(at_x, kNaveHalfWidth, kRise));
        };
        append(shape, prism({under(x[0]), under(x[1]), {x[1], kRidge}, {x[0], kRidge}},
                            kWindows * kWindowPitch));
    }
    append(shape, box({2.0 * (kNaveHalfWidth + kWall), kRidge, kWall}),
           at(0.0, 0.5 * kRidge, 0.5 * kWall - kEast));
    for (int bay = 0; bay <= kWindows; ++bay) {
        const double z = kEast + bay * kWindowPitch;
        append(shape, rib(kNaveHalfWidth - 0.16, 0.0, kVaultFoot, kRise - 0.16, 0.17),
               at(0.0, 0.0, z));
        for (const double side : {-1.0, 1.0}) {
            append(shape, rib(kNaveHalfWidth - 0.03, 0.0, kVaultFoot, kRise - 0.03, 0.09),
                   at(0.0, 0.0, z + 0.24 * side));
            for (const auto& [y, height] : {std::pair{0.25, 0.5}, {kVaultFoot, 0.22}}) {
                append(shape, cylinder(0.4, height, 8), at(side * (kNaveHalfWidth - 0.05), y, z));
            }
        }
    }
    return shape;
}

Shape altar() {
    Shape shape;
    add_block(shape, {-kNaveHalfWidth, 0.0, 0.0}, {kNaveHalfWidth, 0.15, 3.0}, kStone);
    add_block(shape, {-2.2, 0.15, 0.0}, {2.2, 0.3, 2.5}, kStone);
    add_block(shape, {-1.2, 1.2, 0.9}, {1.2, 1.32, 1.9}, glm::vec3(0.85F));
    for (const double x : {-1.0, -0.35, 0.35, 1.0}) {
        append(shape, painted(cylinder(0.09, 0.9), kStone), at(x, 0.75, 1.7));
    }
    return shape;
}

Shape pew() {
    Shape shape;
    add_block(shape, {-1.0, 0.42, -0.22}, {1.0, 0.47, 0.2}, kPewWood);
    add_block(shape, {-1.0, 0.84, 0.2}, {1.0, 0.92, 0.26}, kPewWood);
    for (const double x : {-1.03, 1.03}) {
        append(shape,
               painted(prism({{-0.28, 0.0}, {0.26, 0.0}, {0.26, 0.55}, {-0.1, 1.0}, {-0.28, 1.0}},
                             0.06),
                       kPewWood),
               {x * kX, turn(90.0)});
    }
    for (int i = -5; i <= 5; ++i)
        append(shape, painted(cylinder(0.022, 0.4, 6), kPewWood), at(0.17 * i, 0.65, 0.23));
    return shape;
}

Shape flask(double height) {
    std::vector<glm::dvec2> profile{{0.0, 0.0}};
    for (int i = 0; i <= 16; ++i) {
        const double y = i / 16.0;
        const double belly = std::exp(-std::pow((y - 0.3) / 0.27, 2.0));
        profile.push_back(height * glm::dvec2(0.05 + 0.23 * belly + 0.05 * std::pow(y, 10.0), y));
    }
    return lathe(profile, 32);
}

class Chapel {
public:
    scene::Scene build() {
        add_fabric();
        add_furniture();
        add_lights();
        builder_.track(builder_.camera({.yfov = 1.0, .exposure = 2.2}, {}), [](double time) {
            const double sway = std::sin(kTau * time / kClipSeconds);
            return aim({1.5 - 0.8 * sway, 2.0, 7.3}, {-0.9, 2.9, -4.0});
        });
        return builder_.finish();
    }

private:
    // The renderer's sky lights every surface alike, so a room must be told that it is indoors.
    int indoors(int material) {
        builder_.scene().materials[material].occlusion_map = gloom_;
        return material;
    }

    void add_fabric() {
        builder_.add(quad(kWindows * kWindowPitch + 1.0, kWindows * kWindowPitch + 1.0),
                     indoors(paving_material(builder_, 5.0F)));
        builder_.add(shell(), stone_);
        const glm::dvec3 east = (kEast - 0.5 * kWall) * kZ;
        const glm::dquat upright = turn(90.0, kX);
        builder_.add(east_wall(), stone_, {east});
        builder_.add(quad(2.0 * kRoseRadius, 2.0 * kRoseRadius), rose_material(builder_),
                     {east + kRoseHeight * kY, upright});

        constexpr double kHeight = kLancetTop - kSill;
        const int wall = builder_.mesh(side_wall(), stone_);
        for (int bay = 0; bay < kWindows; ++bay) {
            const int pane =
                builder_.mesh(quad(2.0 * kLancetHalfWidth, kHeight),
                              lancet_material(builder_, 0.5 * kHeight / kLancetHalfWidth, bay));
            for (const double side : {-1.0, 1.0}) {
                const glm::dvec3 place{side * (kNaveHalfWidth + 0.5 * kWall), 0.0,
                                       kEast + (bay + 0.5) * kWindowPitch};
                const int node = builder_.place(wall, {place, turn(-90.0 * side)});
                builder_.place(pane, {(kSill + 0.5 * kHeight) * kY, upright}, node);
            }
        }
    }

    void add_furniture() {
        const int matt = indoors(builder_.material(glm::vec3(1.0F), 0.55F));
        builder_.add(altar(), matt, {kEast * kZ});
        const int seat = builder_.mesh(pew(), matt);
        for (int row = 0; row < 4; ++row) {
            for (const double x : {-2.4, 2.4}) builder_.place(seat, at(x, 0.0, -3.6 + 1.1 * row));
        }
        constexpr glm::dvec3 kStand{-1.0, 0.0, 2.0};
        builder_.add(lathe({{0.4, 0.0},
                            {0.4, 0.1},
                            {0.4, 0.1},
                            {0.16, 0.2},
                            {0.12, 0.55},
                            {0.2, 0.72},
                            {0.62, 0.8},
                            {0.62, 0.8},
                            {0.62, 0.87},
                            {0.62, 0.87},
                            {0.0, 0.87}},
                           32),
                     stone_, {kStand});
        constexpr std::array<glm::vec3, 3> kTints{
            {{0.95F, 0.3F, 0.25F}, {0.3F, 0.85F, 0.6F}, {0.35F, 0.55F, 0.95F}}};
        for (int i = 0; i < 3; ++i) {
            const int glass = builder_.material({.base_color = {kTints[i], 1.0F},
                                                 .metallic = 0.0F,
                                                 .roughness = 0.15F,
                                                 .transmission = 0.85F});
            builder_.add(flask(0.75 - 0.14 * i), indoors(glass),
                         {kStand + on_circle(2.0, 0.38 * std::array{0, 1, -1}[i], 0.87)});
        }
    }

    void add_lights() {
        builder_.light(sun({1.0F, 0.94F, 0.84F}), sun_from(-122.0, 30.0));

        constexpr glm::vec3 kWarm{1.0F, 0.62F, 0.3F};
        constexpr glm::dvec3 kPanel{0.0, 3.1, kEast + 1.7};
        scene::Light panel = point(1.2F, 8.0, kWarm);
        panel.shape = scene::LightShape::Rectangle;
        panel.width = 2.0;
        panel.height = 0.4;
        builder_.light(panel, {kPanel, turn(-90.0, kX)});
        const int glow =
            builder_.material({.base_color = {0.0F, 0.0F, 0.0F, 1.0F}, .emissive = kWarm});
        builder_.add(box({panel.width, 0.04, panel.height}), glow, {kPanel + 0.03 * kY});
        Shape hangers;
        for (const double x : {-0.9, 0.9}) append(hangers, rod(x * kX, {x, 0.5, -1.7}, 0.012));
        builder_.add(hangers, indoors(builder_.material(glm::vec3(0.05F))), {kPanel + 0.05 * kY});

        // For the sunlight that the floor throws back.
        scene::Light bounce = point(1.8F, scene::kUnlimited, {1.0F, 0.7F, 0.55F});
        bounce.casts_shadow = false;
        bounce.width = 6.0;
        builder_.light(bounce, at(0.8, 0.3, -0.5));
    }

    Builder builder_;
    scene::Texture gloom_{.image = builder_.image({1, 1, {56, 56, 56, 255}})};
    int stone_ = indoors(builder_.material(kStone));
};

}  // namespace

scene::Scene chapel_scene() {
    return Chapel().build();
}

}  // namespace gnomon::builtin
