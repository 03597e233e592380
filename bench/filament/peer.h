// A posed scene, drawn off screen by Filament.
#pragma once

#include <filament/Engine.h>
#include <filament/RenderTarget.h>
#include <filament/Texture.h>
#include <utils/Entity.h>

#include "scene/pose.h"

namespace gnomon::bench {

class Peer {
public:
    // Throws unless the scene is rigid, with one sun and a perspective camera.
    Peer(const scene::Scene& scene, const scene::Pose& pose, glm::uvec2 size);

    // Returns when the GPU has finished.
    void draw(const scene::Pose& pose, bool shadows);

    // The last frame, as sRGB with three channels and rows from the top.
    std::vector<uint8_t> read();

    // The sun's visibility, 255 lit: its light with shadows over its light without.
    std::vector<uint8_t> mask(const scene::Pose& pose);

private:
    filament::RenderTarget* make_target(filament::Texture::InternalFormat format);
    std::vector<glm::vec4> read_linear();
    void add_view();
    void add_instances(const scene::Scene& scene, const scene::Pose& pose);
    void add_lights(const scene::Light& sun);
    void place(const scene::Pose& pose, size_t instance);
    void aim(const scene::Pose& pose);

    // It owns the objects below.
    std::unique_ptr<filament::Engine, void (*)(filament::Engine*)> engine_;
    filament::Renderer* renderer_ = nullptr;
    filament::Scene* scene_ = nullptr;
    filament::View* view_ = nullptr;
    filament::IndirectLight* sky_ = nullptr;
    std::vector<utils::Entity> instances_;
    utils::Entity sun_;
    scene::Bounds casters_;
    glm::uvec2 size_;
};

}  // namespace gnomon::bench
