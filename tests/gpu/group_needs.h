// What one group of a compute shader needs of the device, read from its SPIR-V.
#pragma once

#include <cstdint>
#include <span>

#include <vulkan/vulkan_core.h>

namespace gnomon::test {

struct GroupNeeds {
    uint32_t threads = 0;
    uint32_t shared_bytes = 0;  // with a vec3 as large as a vec4
    bool subgroups = false;
};

// Throws if a size depends on an operation that it does not know.
GroupNeeds group_needs(std::span<const uint32_t> code, const VkSpecializationInfo* constants);

}  // namespace gnomon::test
