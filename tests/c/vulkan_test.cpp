// The back end through C, on a device: its callbacks, its planner and its order of calls.
#include "gpu/commands.h"
// After Vulkan's header.
#include "c/support.h"

namespace gnomon::test {
namespace {

// Gives each allocation memory of its own, and counts them.
struct DeviceHeap {
    static VkResult allocate(const VkMemoryRequirements* needs, VkMemoryPropertyFlags properties,
                             gnomon_vulkan_allocation* made, void* user) {
        auto& heap = *static_cast<DeviceHeap*>(user);
        VkPhysicalDeviceMemoryProperties memory;
        vkGetPhysicalDeviceMemoryProperties(heap.device.physical(), &memory);
        const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                              .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
        for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
            if ((needs->memoryTypeBits >> type & 1) == 0 ||
                (memory.memoryTypes[type].propertyFlags & properties) != properties) {
                continue;
            }
            const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags,
                                            needs->size, type};
            const VkResult result = vkAllocateMemory(heap.device, &info, nullptr, &made->memory);
            if (result != VK_SUCCESS) return result;
            ++heap.held;
            if ((properties & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) == 0) return result;
            return vkMapMemory(heap.device, made->memory, 0, VK_WHOLE_SIZE, 0, &made->mapped);
        }
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }

    static void release(const gnomon_vulkan_allocation* made, void* user) {
        auto& heap = *static_cast<DeviceHeap*>(user);
        vkFreeMemory(heap.device, made->memory, nullptr);
        --heap.held;
    }

    const gpu::Device& device;
    int held = 0;
};

void list_casters(VkCommandBuffer /*commands*/, const gnomon_command* command, void* indices) {
    for (size_t i = 0; i < command->caster_count; ++i) {
        static_cast<std::vector<uint32_t>*>(indices)->push_back(command->casters[i].index);
    }
}

TEST(VulkanInC, DrawsItsOwnCastersAndCallsTheHostForTheRest) {
    const gpu::Device device;
    DeviceHeap heap{device};
    std::vector<uint32_t> drawn_by_host;
    gnomon_vulkan_options options = gnomon_default_vulkan_options();
    options.instance = device.instance();
    options.physical_device = device.physical();
    options.device = device;
    options.get_instance_proc_addr = vkGetInstanceProcAddr;
    options.planner.methods = GNOMON_METHOD_ATLAS_BIT;
    options.planner.memory_budget = 4 << 20;
    options.allocator = {DeviceHeap::allocate, DeviceHeap::release, &heap};
    options.drawer = {list_casters, &drawn_by_host};
    EXPECT_EQ(
        gnomon_vulkan_supported_methods(options.instance, device.physical(), vkGetInstanceProcAddr),
        GNOMON_ALL_METHODS);
    gnomon_vulkan_backend* backend = nullptr;
    check(gnomon_vulkan_create(&options, &backend));
    EXPECT_EQ(gnomon_vulkan_methods(backend), GNOMON_METHOD_ATLAS_BIT);

    gnomon_planner* planner = gnomon_vulkan_planner(backend);
    gnomon_destroy_planner(planner);  // passed over
    const gnomon_mesh_data data = triangle();
    gnomon_geometry geometry = gnomon_default_geometry();
    check(gnomon_vulkan_add_mesh(backend, &data, &geometry.mesh));
    gnomon_caster_options placed = gnomon_default_caster_options();
    placed.bounds = {{-1, 0, -1}, {1, 1, 1}};
    gnomon_caster_id ours;
    gnomon_caster_id hosts;
    check(gnomon_add_caster(planner, &placed, &geometry, &ours));
    check(gnomon_add_caster(planner, &placed, nullptr, &hosts));
    const gnomon_light_options sun = gnomon_default_light_options();
    gnomon_light_id light;
    check(gnomon_add_light(planner, &sun, &light));

    const gnomon_camera camera = plain_camera();
    const gnomon_frame frame{&camera, 1};
    gnomon_plan plan;
    EXPECT_NE(gnomon_plan_frame(planner, &frame, &plan).error, GNOMON_ERROR_NONE);
    EXPECT_EQ(gnomon_vulkan_commit(backend).error, GNOMON_ERROR_OUT_OF_ORDER);
    gpu::submit_now(device, [&](VkCommandBuffer commands) {
        expect_refusal(gnomon_vulkan_record(backend, commands, &frame, nullptr, 1),
                       GNOMON_ERROR_INVALID_ARGUMENT, "`depths` is null");
        check(gnomon_vulkan_record(backend, commands, &frame, nullptr, 0));
    });
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(gnomon_vulkan_receiver_set(backend, &set));
    check(gnomon_vulkan_commit(backend));
    check(gnomon_vulkan_frames_finished(backend));

    gnomon_vulkan_gpu_stats stats;
    check(gnomon_vulkan_get_stats(backend, &stats));
    EXPECT_NE(set, VK_NULL_HANDLE);
    EXPECT_GT(stats.triangles_drawn, 0U);
    EXPECT_THAT(drawn_by_host,
                testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(hosts.index)));
    EXPECT_GT(heap.held, 0);
    gnomon_vulkan_destroy(backend);
    EXPECT_EQ(heap.held, 0);
}

}  // namespace
}  // namespace gnomon::test
