// Whatever the planner accepts, however absurd, gives a plan that a GPU can run.
#include <cstring>

#include "core/random_scene.h"

namespace gnomon::test {
namespace {

double any_size(Dice& dice) {
    return dice.one_in(8) ? 0.0 : dice.one_in(2) ? 1.0 : dice.log_between(1e-12, 1e14);
}

LightOptions absurd_light(Dice& dice, const dvec3& centre) {
    LightOptions light = random_light(dice);
    light.position = vector_from(centre + dice.within(any_size(dice)));
    light.priority = dice.one_in(4) ? 0.0F : light.priority;
    light.cone_angle = dice.one_in(4) ? 0.0F : light.cone_angle;
    if (light.type != LightType::Sun && dice.one_in(2)) {
        light.range = static_cast<float>(dice.log_between(1e-12, 1e30));
    }
    return light;
}

Shot absurd_shot(Dice& dice, const dvec3& centre) {
    const double near = dice.log_between(1e-9, 1e6);
    return {.eye = centre + dice.within(any_size(dice)),
            .forward = dice.direction(),
            .half_height = dice.log_between(1e-6, 1e4),
            .near = near,
            .far = near * dice.log_between(1.001, 1e12),
            .orthographic = dice.one_in(3),
            .width = 1U << dice.below(16),
            .height = 1U << dice.below(16)};
}

bool is_runnable(const Plan& plan, const Rect& atlas) {
    const auto finite = [](std::span<const float> numbers) {
        return all_of(numbers, [](float x) { return std::isfinite(x); });
    };
    std::vector<float> numbers(plan.receiver_bytes.size() / sizeof(float));
    std::memcpy(numbers.data(), plan.receiver_bytes.data(), plan.receiver_bytes.size());
    return finite(numbers) && all_of(plan.commands, [&](const Command& c) {
               return c.scissor.width > 0 && c.scissor.height > 0 &&
                      inside(c.scissor, c.viewport) && inside(c.viewport, atlas) &&
                      finite(c.clip_from_origin);
           });
}

TEST(Extremes, GivePlansThatCanRun) {
    uint32_t plans = 0;
    for (uint32_t seed = 0; seed < 3000; ++seed) {
        Dice dice(seed);
        Rig rig({.max_lights = 2, .memory_budget = kMebibyte, .min_tile = 16});
        const dvec3 centre = dice.within(any_size(dice));
        rig.add(absurd_light(dice, centre));
        rig.add(absurd_light(dice, centre));
        const CasterId mover = rig.add(cube(centre, any_size(dice)));
        rig.add(cube(centre + dice.within(any_size(dice)), any_size(dice)));
        for (int frame = 0; frame < 4; ++frame) {
            must(rig->move_caster(mover, at(centre + dice.within(any_size(dice)))));
            Camera camera = absurd_shot(dice, centre).camera();
            camera.visible_near = static_cast<float>(any_size(dice));
            camera.visible_far = camera.visible_near + static_cast<float>(any_size(dice));
            const Result<Plan> plan =
                rig->plan({.cameras = {&camera, 1}, .origin = vector_from(centre)});
            if (plan) {
                ++plans;
                EXPECT_TRUE(is_runnable(plan.value, rig->atlas())) << "seed " << seed;
                must(rig->commit());
            }
        }
    }
    EXPECT_GT(plans, 10'000U);
}

}  // namespace
}  // namespace gnomon::test
