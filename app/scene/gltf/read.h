// The steps of load_gltf, in order. Each fills its part of the scene and may use earlier parts.
// What is slow or large comes last, so that a fault anywhere is found before much is spent.
#pragma once

#include "scene/gltf/document.h"

namespace gnomon::scene::gltf {

struct MeshSize {
    size_t primitives = 0;
    size_t triangles = 0;
    size_t targets = 0;
};

// As declared. A few bytes of JSON can ask for gigabytes, so the totals are checked here.
std::vector<MeshSize> measure_meshes(const Document& document);
void read_materials(Document& document, Scene& scene);
void read_lights_and_cameras(const Document& document, Scene& scene);
void read_skins(Document& document, Scene& scene);
void read_nodes(Document& document, std::span<const MeshSize> meshes, Scene& scene);
void check_meshes(Document& document, const Scene& scene);
// Textures whose files are missing are dropped, with a warning.
void check_images(Document& document, Scene& scene);
void read_animations(Document& document, Scene& scene);
void read_meshes(Document& document, Scene& scene);
// Decodes only the images that materials use, and renumbers them.
void read_images(Document& document, Scene& scene);

// `extension` is one of kUnreadImageFormats.
void warn_of_unread_format(Document& document, std::string_view extension);

// extras.castShadow of a node or a light. Extras are free-form, so any other shape means true.
inline bool read_casts_shadow(const Json& owner) {
    const Json extras = owner["extras"];
    return !extras.is_object() || !extras["castShadow"].is_boolean() ||
           extras["castShadow"].flag(true);
}

}  // namespace gnomon::scene::gltf
