// The light flags that were given, applied to a scene's lights.
#pragma once

#include "cli/light_flags.h"
#include "scene/pose.h"

namespace gnomon::cli {

class LightEdits {
public:
    explicit LightEdits(const Flags& flags);

    void apply(size_t index, LightOptions& light) const;

    // Refuses, by name, flags that the library would refuse and flags that lack another. Warns of
    // those that merely suit no light of this scene.
    void check(const scene::Pose& pose, const PlannerOptions& planner) const;

private:
    struct Step {
        const LightFlag* flag;
        std::string given;  // as typed
        LightEdit edit;
        bool asks_nothing;

        // False if the light is outside the flag's scope.
        bool apply(size_t index, LightOptions& light) const;
    };

    void check_light(Planner& planner, size_t index, const LightOptions& plain) const;

    std::vector<Step> steps_;
};

}  // namespace gnomon::cli
