// The steps of load_gltf, in order. Each fills its part of the scene and may use earlier parts.
#pragma once

#include "scene/gltf/document.h"

namespace gnomon::scene::gltf {

void read_materials(Document& document, Scene& scene);
void read_lights_and_cameras(const Document& document, Scene& scene);
void read_meshes(Document& document, Scene& scene);
void read_skins(Document& document, Scene& scene);
void read_nodes(Document& document, Scene& scene);
void read_animations(Document& document, Scene& scene);
// Last because it is slowest. Decodes only the images that materials use, and renumbers them.
void read_images(Document& document, Scene& scene);

// extras.castShadow of a node or a light. Extras are free-form, so any other shape means true.
inline bool read_casts_shadow(const Json& owner) {
    const Json extras = owner["extras"];
    return !extras.is_object() || !extras["castShadow"].is_boolean() ||
           extras["castShadow"].flag(true);
}

}  // namespace gnomon::scene::gltf
