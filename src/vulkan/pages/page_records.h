// What the paging kernels read and write.
#pragma once

#include "vulkan/casters/caster_records.h"

namespace gnomon::vulkan {

#include "vulkan/pages/shaders/page_records.glsl"

}  // namespace gnomon::vulkan
