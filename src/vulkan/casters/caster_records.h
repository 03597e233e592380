// What the GPU holds of each caster.
#pragma once

#include "vulkan/records.h"

namespace gnomon::vulkan {

#include "vulkan/casters/shaders/caster_records.glsl"

// scatter.comp copies them by rows.
static_assert(sizeof(CasterRecord) == 8 * sizeof(uvec4) && sizeof(CasterEdit) == 9 * sizeof(uvec4));

}  // namespace gnomon::vulkan
