// Compiled without exceptions or RTTI, as many engines are. Building it is the test.
#include "gnomon/planner.h"
#include "gnomon/shaders.h"
#include "gnomon/vulkan.h"

namespace gnomon::test {

using Report = void (*)(const char*);

bool plan_without_exceptions(const Camera& camera, Report report) {
    const std::string text = shaders::receiver_library(shaders::Language::Glsl).or_else(report);
    const std::unique_ptr<Planner> planner =
        Planner::create(
            {.conventions = kVulkanConventions, .shader_version = shaders::version_of(text)})
            .or_else(report);
    if (!planner) {
        return false;
    }
    const LightId sun = planner->add_light(with_preset({}, Preset::Spark)).or_else(report);
    planner->invalidate(sun).or_else(report);
    return planner->plan({.cameras = {&camera, 1}}) && planner->commit();
}

bool record_without_exceptions(VkCommandBuffer commands, const Frame& frame, Report report) {
    const std::unique_ptr<vulkan::Backend> backend = vulkan::Backend::create({}).or_else(report);
    return backend && backend->record(commands, frame) && backend->commit();
}

}  // namespace gnomon::test
