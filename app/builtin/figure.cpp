#include "builtin/figure.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace gnomon::builtin {
namespace {

// The trunk's joints, then a set of limb joints for the left side and one for the right.
enum Joint : uint16_t { kPelvis, kChest, kHead, kThigh, kShin, kFoot, kArm, kForearm };
constexpr int kLimbJoints = 5;
constexpr int kJoints = kThigh + 2 * kLimbJoints;

constexpr double kLegBone = 0.425;
constexpr double kAnkleY = 0.08;
constexpr double kKneeY = kAnkleY + kLegBone;
constexpr double kHipY = kKneeY + kLegBone;
constexpr double kElbowY = 1.15;
constexpr double kHipX = 0.088;
constexpr double kShoulderX = 0.195;

constexpr double kStrideSeconds = kClipSeconds / 18.0;
constexpr double kStance = 0.6;  // the share of a stride that a foot spends on the ground
constexpr double kKeysPerStride = 20.0;

int on_side(Joint joint, int side) {
    return joint < kThigh ? joint : joint + side * kLimbJoints;
}

double side_sign(int side) {
    return side == 0 ? -1.0 : 1.0;
}

struct Bone {
    int parent = scene::kNone;
    glm::dvec3 origin{0.0};  // in the bind pose, where no joint is rotated
};

std::array<Bone, kJoints> skeleton() {
    std::array<Bone, kJoints> bones;
    bones[kPelvis] = {scene::kNone, {0.0, kHipY, 0.0}};
    bones[kChest] = {kPelvis, {0.0, 1.1, 0.0}};
    bones[kHead] = {kChest, {0.0, 1.53, 0.0}};
    for (int side = 0; side < 2; ++side) {
        const double x = side_sign(side);
        bones[on_side(kThigh, side)] = {kPelvis, {x * kHipX, kHipY, 0.0}};
        bones[on_side(kShin, side)] = {on_side(kThigh, side), {x * kHipX, kKneeY, 0.0}};
        bones[on_side(kFoot, side)] = {on_side(kShin, side), {x * kHipX, kAnkleY, 0.0}};
        bones[on_side(kArm, side)] = {kChest, {x * kShoulderX, 1.42, 0.0}};
        bones[on_side(kForearm, side)] = {on_side(kArm, side), {x * kShoulderX, kElbowY, 0.0}};
    }
    return bones;
}

// Flesh follows `upper` above the height `y` and `lower` below it, and blends between.
struct Binding {
    int upper = 0;
    int lower = upper;
    double y = 0.0;
};

void add_flesh(Shape& body, const Shape& shape, const Placement& placement, const glm::vec3& color,
               const Binding& binding) {
    constexpr double kBlend = 0.07;
    Shape part;
    append(part, painted(shape, color), placement);
    for (const glm::vec3& position : part.positions) {
        const auto share =
            static_cast<float>(binding.upper == binding.lower
                                   ? 1.0
                                   : glm::smoothstep(-kBlend, kBlend, position.y - binding.y));
        // glTF asks that a joint with no weight be joint 0.
        part.joints.emplace_back(share > 0.0F ? binding.upper : 0, share < 1.0F ? binding.lower : 0,
                                 0, 0);
        part.weights.emplace_back(share, 1.0F - share, 0.0F, 0.0F);
    }
    append(body, part);
}

Placement squashed(const glm::dvec3& position, const glm::dvec3& scale) {
    return {.position = position, .scale = scale};
}

Shape body_shape(const glm::vec3& coat) {
    const glm::vec3 skin{0.62F, 0.38F, 0.26F};
    const glm::vec3 trousers{0.07F, 0.09F, 0.15F};
    const glm::vec3 leather{0.09F, 0.045F, 0.025F};
    const glm::vec3 straw{0.75F, 0.6F, 0.33F};
    const Shape ball = sphere(1.0, 16);
    const Shape trunk = lathe({{0.0, 0.88},
                               {0.185, 0.88},
                               {0.185, 0.88},
                               {0.178, 0.97},
                               {0.158, 1.06},
                               {0.156, 1.14},
                               {0.175, 1.26},
                               {0.192, 1.37},
                               {0.19, 1.44},
                               {0.14, 1.485},
                               {0.07, 1.51},
                               {0.0, 1.515}},
                              24);
    const Shape leg = lathe({{0.0, 0.07},
                             {0.048, 0.07},
                             {0.048, 0.07},
                             {0.048, 0.2},
                             {0.062, 0.37},
                             {0.058, 0.45},
                             {0.059, kKneeY},
                             {0.065, 0.56},
                             {0.08, 0.72},
                             {0.088, 0.86},
                             {0.075, 0.95},
                             {0.0, 0.99}});
    const Shape sleeve = lathe({{0.0, 0.9},
                                {0.034, 0.9},
                                {0.034, 0.9},
                                {0.044, 1.08},
                                {0.043, kElbowY},
                                {0.047, 1.22},
                                {0.054, 1.36},
                                {0.052, 1.43},
                                {0.034, 1.46},
                                {0.0, 1.47}});
    const Shape hat = lathe({{0.0, 1.71},
                             {0.18, 1.7},
                             {0.18, 1.7},
                             {0.1, 1.72},
                             {0.1, 1.72},
                             {0.09, 1.785},
                             {0.06, 1.8},
                             {0.0, 1.8}},
                            24);

    Shape body;
    add_flesh(body, trunk, squashed({}, {1.0, 1.0, 0.66}), coat, {kChest, kPelvis, 1.1});
    add_flesh(body, cylinder(0.047, 0.12), at(0.0, 1.54, 0.0), skin, {kHead, kChest, 1.53});
    add_flesh(body, ball, squashed({0.0, 1.655, -0.012}, {0.08, 0.11, 0.095}), skin, {kHead});
    add_flesh(body, ball, squashed({0.0, 1.645, -0.104}, {0.014, 0.026, 0.02}), skin, {kHead});
    add_flesh(body, ball, squashed({0.0, 1.675, 0.012}, {0.085, 0.09, 0.088}), leather, {kHead});
    add_flesh(body, hat, {}, straw, {kHead});
    for (int side = 0; side < 2; ++side) {
        const double hip = side_sign(side) * kHipX;
        const double shoulder = side_sign(side) * kShoulderX;
        const int forearm = on_side(kForearm, side);
        add_flesh(body, leg, at(hip, 0.0, 0.0), trousers,
                  {on_side(kThigh, side), on_side(kShin, side), kKneeY});
        add_flesh(body, ball, squashed({hip, 0.046, -0.055}, {0.05, 0.046, 0.135}), leather,
                  {on_side(kFoot, side)});
        add_flesh(body, sleeve, at(shoulder, 0.0, 0.0), coat,
                  {on_side(kArm, side), forearm, kElbowY});
        add_flesh(body, ball, squashed({shoulder, 0.84, 0.0}, {0.022, 0.08, 0.04}), skin,
                  {forearm});
    }
    return body;
}

// 1 at `centre`, falling smoothly to 0 at `reach` from it. Phases wrap round at 1.
double pulse(double phase, double centre, double reach) {
    return 1.0 - glm::smoothstep(0.0, reach, std::abs(std::remainder(phase - centre, 1.0)));
}

// How far ahead of the hip the ankle is: it keeps pace with the ground, then swings through.
double ankle_lead(double phase) {
    const double recovered = glm::smoothstep(kStance, 1.0, phase);
    return kWalkSpeed * kStrideSeconds * (kStance / 2.0 - phase + recovered);
}

double hip_height(double phase) {
    return kHipY - 0.036 + 0.026 * std::cos(2.0 * kTau * (phase - kStance / 2.0));
}

// In degrees; positive swings a hanging bone forwards. A side's heel strikes at phase 0.
double limb_angle(Joint joint, double phase) {
    const double swing = std::cos(kTau * phase);
    if (joint == kArm) return -3.0 - 19.0 * swing;
    if (joint == kForearm) return 22.0 - 12.0 * swing;

    // The leg is solved backwards from where its foot must be.
    const double push = pulse(phase, 0.64, 0.26);
    const double lift = 0.1 * push + 0.035 * pulse(phase, 0.82, 0.18);
    const double lead = ankle_lead(phase);
    const double drop = hip_height(phase) - kAnkleY - lift;
    const double lean = glm::degrees(std::atan2(lead, drop));
    const double bend =
        glm::degrees(std::acos(std::min(std::hypot(lead, drop) / (2.0 * kLegBone), 1.0)));
    if (joint == kThigh) return lean + bend;
    if (joint == kShin) return -2.0 * bend;
    return 12.0 * pulse(phase, 0.98, 0.13) - 42.0 * push - (lean - bend);
}

// A joint's movement away from its bind pose.
Placement gait(int joint, double phase) {
    const double twist = 6.0 * std::cos(kTau * phase);
    if (joint == kPelvis) return at(0.0, hip_height(phase) - kHipY, 0.0);
    if (joint == kChest) return {.rotation = turn(twist) * turn(-3.0, kX)};
    if (joint == kHead) return {.rotation = turn(-twist)};
    const int side = (joint - kThigh) / kLimbJoints;
    const auto limb = static_cast<Joint>(joint - side * kLimbJoints);
    const double splay = limb == kArm ? 5.0 * side_sign(side) : 0.0;
    return {.rotation =
                turn(splay, kZ) * turn(limb_angle(limb, glm::fract(phase + 0.5 * side)), kX)};
}

}  // namespace

void add_walker(Builder& builder, const glm::vec3& coat, const Motion& path, double phase) {
    const int root = builder.node({});
    builder.track(root, path);

    const std::array<Bone, kJoints> bones = skeleton();
    scene::Skin skin;
    for (int joint = 0; joint < kJoints; ++joint) {
        const Bone& bone = bones[joint];
        const bool topmost = bone.parent == scene::kNone;
        const glm::dvec3 offset = topmost ? bone.origin : bone.origin - bones[bone.parent].origin;
        const int node = builder.node({}, topmost ? root : skin.joints[bone.parent]);
        const auto motion = [&](double time) {
            const Placement moved = gait(joint, phase + time / kStrideSeconds);
            return Placement{offset + moved.position, moved.rotation};
        };
        builder.track(node, motion, kKeysPerStride / kStrideSeconds);
        skin.joints.push_back(node);
        skin.inverse_bind.push_back(Placement{-bone.origin}.matrix());
    }

    const int body = builder.add(body_shape(coat), builder.material(glm::vec3(1.0F)));
    scene::Scene& scene = builder.scene();
    scene.nodes[body].skin = static_cast<int>(scene.skins.size());
    scene.skins.push_back(std::move(skin));
}

Motion lap(double start) {
    return [start](double time) {
        const double degrees = start + 360.0 * time / kClipSeconds;
        return Placement{on_circle(glm::radians(degrees), kWalkSpeed * kClipSeconds / kTau),
                         turn(degrees - 90.0)};
    };
}

}  // namespace gnomon::builtin
