// Materials whose textures are painted by code.
#pragma once

#include "builtin/builder.h"

namespace gnomon::builtin {

// `texel` gives the stored values, 0 to 1, at a texture coordinate. `repeats` is how often the
// pattern fits across a face.
scene::Texture paint(Builder& builder, int size, float repeats,
                     const std::function<glm::dvec4(glm::dvec2)>& texel);

int chequer_material(Builder& builder, float repeats);

// Sandstone flags with a normal map. The pattern is four flags wide.
int paving_material(Builder& builder, float repeats);

// Cut-outs, seen from both sides. The sprig of leaves grows up from the middle of the bottom edge.
int leaf_material(Builder& builder, const glm::vec3& color);
int lattice_material(Builder& builder, const glm::vec3& color, float repeats);

}  // namespace gnomon::builtin
