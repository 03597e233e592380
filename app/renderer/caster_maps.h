// A material's textures, as the one map that the library takes for a caster.
#pragma once

#include "scene/scene.h"

namespace gnomon::renderer {

// The texture whose coordinates and sampling the map follows. Its image is kNone if the material's
// shadow needs no map.
scene::Texture caster_texture(const scene::Material& material);

// The base colour's alpha, and in sRGB the base colour times the transmission. If the two textures
// lie differently on the mesh, the transmission's mean stands for it.
scene::Image tint_map(const scene::Scene& scene, const scene::Material& material);

}  // namespace gnomon::renderer
