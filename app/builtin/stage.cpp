// One figure walking laps under eight circling spots.
#include <array>

#include "builtin/figure.h"
#include "builtin/scenes.h"
#include "builtin/textures.h"

namespace gnomon::builtin {

scene::Scene stage_scene() {
    constexpr int kCasting = 3;
    constexpr std::array<glm::vec3, 8> kGels{{{1.0F, 0.75F, 0.45F},
                                              {0.3F, 0.55F, 1.0F},
                                              {1.0F, 0.3F, 0.55F},
                                              {0.25F, 1.0F, 0.4F},
                                              {1.0F, 0.2F, 0.1F},
                                              {0.2F, 0.9F, 1.0F},
                                              {0.6F, 0.25F, 1.0F},
                                              {1.0F, 0.85F, 0.15F}}};

    Builder builder;
    const int floor = builder.add(quad(40.0, 40.0), chequer_material(builder, 20.0F));
    builder.scene().nodes[floor].casts_shadow = false;
    const Motion path = lap(-20.0);
    add_walker(builder, {0.8F, 0.78F, 0.72F}, path);

    // Every motion makes a whole number of turns in the clip, so it loops without a jump.
    const int count = static_cast<int>(kGels.size());
    for (int i = 0; i < count; ++i) {
        const bool follows = i < kCasting;
        const double start = kTau * i / (follows ? kCasting : count - kCasting);
        const auto motion = [&](double time) {
            const double angle = kTau * time / kClipSeconds;
            if (follows) {
                const glm::dvec3 figure = path(time).position;
                return aim(0.9 * figure + on_circle(start + 1.0 - angle, 4.6, 3.8),
                           figure + 0.5 * kY);
            }
            return aim(on_circle(start + angle, 2.0, 5.0), on_circle(start + 2.0 * angle, 6.0));
        };
        scene::Light light = spot(follows ? 50.0F : 30.0F, 15.0, 28.0, 30.0, kGels[i]);
        light.casts_shadow = follows;
        builder.track(builder.light(light, {}), motion);
    }
    builder.track(builder.camera({.yfov = 0.72}, {}), [&](double time) {
        const glm::dvec3 subject = 0.7 * path(time).position;
        return aim(subject + glm::dvec3(0.0, 4.0, 6.2), subject + 0.3 * kY);
    });
    return builder.finish();
}

}  // namespace gnomon::builtin
