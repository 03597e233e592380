// A scene's meshes, alpha maps and casters, as the library holds them.
#pragma once

#include "renderer/gpu_scene.h"

namespace gnomon::renderer {

// The library's Error::LimitExceeded.
class LimitError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Throws std::runtime_error with the library's message, after `subject`.
void require(const Status& status, const char* subject);

template <class T>
T require(Result<T> result, const char* subject) {
    require(result.status, subject);
    return std::move(result.value);
}

Vector to_vector(const glm::dvec3& vector);
Matrix to_matrix(const glm::dmat4& matrix);
Bounds to_bounds(const scene::Bounds& bounds);

class LibraryScene {
public:
    LibraryScene(vulkan::Backend& backend, const GpuScene& scene, uint32_t last_cascade);

    // Passes on what the last Placements::update changed.
    void follow(uint32_t last_cascade);

private:
    void sync(size_t instance);
    Geometry geometry_of(const scene::Instance& instance);
    MeshId add_mesh(int primitive);
    AlphaMapId add_alpha_map(const scene::Material& material);

    vulkan::Backend& backend_;
    const GpuScene& scene_;
    uint32_t last_cascade_;
    std::vector<CasterId> casters_;
    std::map<int, MeshId> meshes_;  // by primitive
    // By the images of colour and of transmission, whether it tints, and how it is sampled.
    std::map<std::tuple<int, int, bool, scene::Wrap, scene::Wrap, bool>, AlphaMapId> alpha_maps_;
};

}  // namespace gnomon::renderer
