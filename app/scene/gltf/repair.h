// Brings what exporters write into line with what scene.h promises. Sound data is left bit for bit.
#pragma once

#include "scene/scene.h"

namespace gnomon::scene::gltf {

// Keeps a primitive that draws a small part of a shared vertex buffer small, and its bounds tight.
void drop_unused_vertices(Primitive& primitive);

// Makes normals unit length, giving those with no direction that of a face. Drops broken tangents.
void repair_normals(Primitive& primitive);

// Keeps the strongest four of each vertex's joints, out of any that it has and four more.
void merge_influences(Primitive& primitive, const std::vector<glm::u16vec4>& joints,
                      const std::vector<glm::vec4>& weights);

// Makes weights sum to 1, and points unused slots at joint 0.
void repair_weights(Primitive& primitive);

}  // namespace gnomon::scene::gltf
