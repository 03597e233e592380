// One of a mesh's primitives. `joint_count` is that of the smallest skin that poses it.
#pragma once

#include "scene/gltf/document.h"

namespace gnomon::scene::gltf {

bool is_points_or_lines(const Json& primitive);
bool has_faces(const Json& primitive);

// As declared, so before anything is read.
size_t declared_vertices(const Document& document, const Json& primitive);
size_t declared_triangles(const Document& document, const Json& primitive);

// All but its material.
Primitive read_primitive(Document& document, const Json& source, size_t joint_count);

// Fails as read_primitive would, but sooner and in little memory. Draco data is passed over, since
// it can only be checked by decoding it.
void check_primitive(Document& document, const Json& source, size_t joint_count);

}  // namespace gnomon::scene::gltf
