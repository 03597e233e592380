// A headless PBR renderer, and the library's first host.
#pragma once

#include <memory>

#include "gpu/image.h"
#include "renderer/methods.h"
#include "scene/pose.h"

namespace gnomon::renderer {

class Renderer {
public:
    // The device and the scene must outlive it.
    Renderer(const gpu::Device& device, const scene::Scene& scene);
    ~Renderer();

    // Submits a frame, and waits only for the one kFramesInFlight before it. The first frame, and
    // one after the camera has jumped (`cut`), also waits for a depth pass that fits the shadows.
    // A pose with other lists than the last one's uploads the scene again.
    // `movable` promises that it has the same lists, and that no other instance differs.
    void render(const scene::Pose& pose, const scene::PosedCamera& camera, const Settings& settings,
                bool cut = false, Movable movable = {});
    void wait();

    // Of the latest frame. `read` waits for it.
    Picture read();
    FrameStats stats() const;
    // sRGB bytes in a UNORM image, with the mask in alpha. A new size replaces it.
    gpu::Image& image();

    // After a frame under ShadowMode::Gnomon; otherwise these throw.
    vulkan::Backend& backend();
    const Methods& methods() const;
    Rect maps_size() const;  // the atlas's, or about the pool's
    std::vector<Tile> tiles() const;
    // The pool, or the used part of the atlas, as the latest frame left it. Each tile is labelled
    // with its light, its cascade or face, and its age in frames. Waits, and draws no frame.
    scene::Image read_maps(uint32_t longer_side = 2048);

private:
    class State;
    std::unique_ptr<State> state_;
};

// What the library is told of one of Pose::lights; nothing if it casts no shadow.
std::optional<LightOptions> light_options(const scene::Pose& pose, size_t index,
                                          const Settings& settings);

}  // namespace gnomon::renderer
