// The lights as the user has them: the scene's own, edited or not, and those added.
#pragma once

#include <memory>

#include "renderer/settings.h"
#include "scene/pose.h"

namespace gnomon::viewer {

struct EditedLight {
    scene::PosedLight posed;
    std::optional<size_t> follows;  // the scene's light that places it, until it is moved
    LightOptions draft;             // as in the panel
    LightOptions accepted;          // the last draft that the library took
    const char* refusal = nullptr;  // why the two differ
};

class Lights {
public:
    // `size` is the scene's, in metres. The settings' `configure_light` is applied once, here.
    Lights(const scene::Pose& pose, const renderer::Settings& settings, float size);

    // Selects a new light that shines from `from` on `target`, about as brightly as those there.
    void add(scene::LightType type, const glm::dvec3& from, const glm::dvec3& target);
    // The last light stays.
    void remove_selected();
    // Changes the selected light's draft, or every light's.
    void edit(bool every, const std::function<void(LightOptions&)>& change);

    // Places the lights that follow the scene, and offers each changed draft to the library.
    void update(const scene::Pose& pose, const PlannerOptions& planner);
    std::vector<scene::PosedLight> posed() const;

    EditedLight& current() { return all[selected]; }
    const EditedLight& current() const { return all[selected]; }

    std::vector<EditedLight> all;
    size_t selected = 0;

private:
    float size_;
};

// "Spot 3".
std::string light_name(const Lights& lights, size_t index);

}  // namespace gnomon::viewer
