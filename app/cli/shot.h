// A scene with the settings and the timeline that the command line gives it.
#pragma once

#include "cli/light_flags.h"
#include "cli/request.h"
#include "reference/reference.h"
#include "renderer/renderer.h"

namespace gnomon::cli {

// The flags' values, read before any scene is, so that bad usage is reported first.
struct ShotOptions {
    explicit ShotOptions(const Request& request);

    renderer::Settings settings;
    LightEdits edits;
    std::optional<double> time;
    double step = 1.0 / 60.0;
    std::optional<uint32_t> frames;
    uint32_t light = 0;
    const Flags& flags;
};

class Shot {
public:
    // `name` is a file, or else a built-in scene.
    Shot(const std::string& name, const ShotOptions& options);

    const scene::Scene& scene() const { return scene_; }
    // The settings, with `--light` as the mask's light or with none.
    renderer::Settings settings(bool masked) const;

    void seek(uint32_t frame);
    void draw(renderer::Renderer& renderer, const renderer::Settings& settings) const;
    // Of the frame last sought, for `--light`.
    reference::Truth trace() const;

private:
    void check_lights();

    ShotOptions options_;
    scene::Scene scene_;
    scene::Poser poser_;
};

}  // namespace gnomon::cli
