#include "viewer/document.h"

#include "scene/animation.h"
#include "scene/envelope.h"

namespace gnomon::viewer {
namespace {

// A ground that casts nothing may reach to the horizon, and is not what the user came to see.
scene::Bounds subject_of(const scene::Pose& pose) {
    scene::Bounds bounds;
    for (const scene::Instance& instance : pose.instances) {
        if (!instance.casts_shadow) continue;
        bounds = scene::merged(bounds, scene::transformed(instance.bounds, instance.world));
    }
    return bounds.empty() ? scene::world_bounds(pose) : bounds;
}

}  // namespace

Document::Document(const gpu::Device& device, std::string path, scene::Scene opened,
                   const renderer::Settings& settings)
    : name(std::move(path)),
      source(std::make_shared<scene::Scene>(std::move(opened))),
      renderer(device, *source),
      poser_(std::make_unique<scene::Poser>(*source)),
      pose_(poser_->pose()),
      subject_(subject_of(pose_)),
      lights(pose_, settings, size()),
      playing(!device.is_software()) {
    choose_camera(0);
}

void Document::choose_animation(int index) {
    animation = index;
    poser_ = std::make_unique<scene::Poser>(*source, index);
    pose_ = poser_->pose();
    posed_at_.reset();
    time = 0.0;
    cut_ = true;
}

void Document::choose_camera(size_t index) {
    scene_camera = index;
    riding = cut_ = true;
    camera.ride(pose_.cameras.at(index), subject_);
}

void Document::steer(const Steering& steering, Navigation navigation) {
    if (camera.steer(steering, navigation)) riding = false;
}

void Document::aim(EditedLight& light, const glm::dvec3& direction) const {
    light.follows.reset();
    light.posed.direction = direction;
    if (light.posed.light.type != scene::LightType::Sun || subject_.empty()) return;
    // Fit::Casters measures from a sun's position, and the presets' near plane is a metre from it.
    light.posed.position = 0.5 * (subject_.min + subject_.max) - direction * (size() + 1.0);
}

void Document::advance(double seconds, const PlannerOptions& planner) {
    playing = playing && duration() > 0.0;
    if (playing) time = std::fmod(time + seconds * rate, duration());
    const scene::Pose& posed = poser_->pose();
    if (std::exchange(posed_at_, time) != time) {
        poser_->set_time(time);
        for (const int instance : posed.changed)
            pose_.instances[instance] = posed.instances[instance];
        pose_.deformations = posed.deformations;
        pose_.cameras = posed.cameras;
        if (riding) camera.ride(posed.cameras[scene_camera], subject_);
    }
    lights.update(posed, planner);
    pose_.lights = lights.posed();
}

void Document::draw(renderer::Settings settings) {
    settings.configure_light = [this](size_t index, LightOptions& light) {
        light = lights.all[index].accepted;
    };
    renderer.render(pose_, camera.posed(), settings, std::exchange(cut_, false));
    renderer.wait();
}

double Document::duration() const {
    return source->animations.empty() ? 0.0 : scene::duration(source->animations[animation]);
}

float Document::size() const {
    const double across = subject_.empty() ? 0.0 : glm::distance(subject_.min, subject_.max);
    return across > 0.0 ? static_cast<float>(across) : 1.0F;
}

}  // namespace gnomon::viewer
