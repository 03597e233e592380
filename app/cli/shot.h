// A scene with the settings and the timeline that the command line gives it.
#pragma once

#include "cli/shot_options.h"
#include "reference/reference.h"
#include "renderer/renderer.h"

namespace gnomon::cli {

// A file, or else a built-in scene, staged and with `--animation` as its first.
scene::Scene open_scene(const std::string& name, const ShotOptions& options);

class Shot {
public:
    Shot(const std::string& name, const ShotOptions& options);

    const scene::Scene& scene() const { return scene_; }
    // These three are of the frame last sought: all of it, `--camera`, and `--light` with its size.
    const scene::Pose& pose() const { return moved_ ? *moved_ : poser_.pose(); }
    const scene::PosedCamera& camera() const { return pose().cameras[options_.camera]; }
    scene::PosedLight light() const;
    // After which only `settings` may be used.
    scene::Scene release_scene() { return std::move(scene_); }
    // The settings, with `--light` as the mask's light or with none.
    renderer::Settings settings(bool masked) const;

    // How many frames reach from the first to the end of the animation.
    uint32_t frames_to_end() const;

    void seek(uint32_t frame);
    void draw(renderer::Renderer& renderer, const renderer::Settings& settings) const;
    // Of the frame last sought, for `--light`.
    reference::Truth trace() const;

private:
    void check_lights();
    void warn_of_hidden_lights() const;

    ShotOptions options_;
    scene::Scene scene_;
    scene::Poser poser_;
    std::optional<scene::Pose> moved_;  // by --drift and --sun-turn
};

}  // namespace gnomon::cli
