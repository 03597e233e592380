// Puts the look-up into the shaders that a VTK mapper is building.
#pragma once

#include <span>
#include <string>

#include <gnomon/types.h>

namespace example {

// Before the mapper fills in its template, and so uses up the tags: marks where the edits will go.
void mark_shaders(std::string& vertex, std::string& fragment);

// After it has. `lights` are in VTK's order. A shader that lights nothing is left as it is.
void shadow_shaders(std::string& vertex, const std::string& geometry, std::string& fragment,
                    std::span<const gnomon::LightId> lights);

}  // namespace example
