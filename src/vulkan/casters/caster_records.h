// What the GPU holds of each caster.
#pragma once

#include "vulkan/records.h"

namespace gnomon::vulkan {

#include "vulkan/casters/shaders/caster_records.glsl"

}  // namespace gnomon::vulkan
