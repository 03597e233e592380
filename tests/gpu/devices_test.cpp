// Each method on the least device that could run it, and within the memory that it was given.
#include "gpu/least_device.h"
#include "gpu/set.h"

namespace gnomon::test {
namespace {

class Least : public EitherMaps {
protected:
    Least() {
        least_device() = {.atlas = GetParam() == Maps::Atlas};
        options.get_instance_proc_addr = least_loader;
    }

    vulkan::BackendOptions options = roomy_backend(GetParam());
};

TEST_P(Least, DeviceGivesTheSameShadows) {
    Host host(options);
    add_set(host);
    add_key_lights(host);
    host.transparent_receivers = true;
    host.settle();
    EXPECT_TRUE(is_accurate(host));
    EXPECT_EQ(host.finish().draw_ms, 0.0F);

    Body& screen = host.add(quad(2.0, 2.0), at(0.0, 6.0, 0.0), Role::Unseen);
    const std::array<uint8_t, 2> alpha{0, 255};
    screen.geometry.alpha_map = must(host.backend().add_alpha_map({alpha.data(), 2, 1}));
    screen.geometry.alpha_cutoff = 0.5F;
    host.update(screen);
    host.masked.clear();
    const LightId sun = host.add(sun_along(-kY));
    host.frame();
    const auto seen =
        host.probe(sun, line({.position = {-0.5, 3.0, 0.0}, .opaque = false}, {0.5, 3.0, 0.0}, 2));
    EXPECT_EQ(seen, (std::vector{1.0F, 0.0F}));
}

TEST_P(Least, AllocationsDoNotGrowWithMeshes) {
    Host host(options);
    host.eyes[0].size = {32, 18};
    const Body& first = host.add(quad(0.1, 0.1));
    add_masked(host, key_lights()[0]);
    const MeshData mesh{first.shape.indices, 4, &first.shape.positions[0].x};
    for (int frame = 0; frame < 10; ++frame) {
        for (int i = 0; i < 500; ++i) {
            CasterOptions caster;
            caster.transform[12] = 100.0 + i;
            caster.transform[14] = frame;
            must(host.planner().add_caster(caster, {must(host.planner().add_mesh(mesh))}));
        }
        host.frame();
        EXPECT_LT(least_device().allocations, 64);
    }
}

TEST_P(Least, OutgrowingTheLargestBufferIsNamedAndCanBeUndone) {
    least_device().max_buffer_size = 8 << 20;
    Host host(options);
    add_set(host);
    add_masked(host, key_lights()[0]);
    host.frame();
    // Rays refuse it as it is added, and maps when they first need it.
    const std::vector<uint8_t> texels(4096 * 4096, 255);
    const Result<AlphaMapId> map = host.planner().add_alpha_map({texels.data(), 4096, 4096});
    if (map) {
        Body& body = host.add(quad(1.0, 1.0), at(0.0, 3.0, 0.0));
        body.geometry = {body.geometry.mesh, 0.5F, map.value};
        host.update(body);
        VkCommandBuffer commands = host.begin();
        EXPECT_TRUE(refused(host.backend().record(commands, host.planned, host.depths),
                            Error::LimitExceeded, "maxBufferSize"));
        host.remove(body);
        must(host.planner().remove_alpha_map(map.value));
    } else {
        EXPECT_TRUE(refused(map.status, Error::LimitExceeded, "max_buffer_size"));
    }
    host.settle();
    EXPECT_TRUE(is_accurate(host, {.wrong_at_edges = 20.0}));
}

GNOMON_FOR_EVERY_METHOD(Least);

TEST(LeastDevice, LeavesOutTheAtlasOrNamesWhatItLacks) {
    least_device() = {};
    vulkan::BackendOptions options = small_backend(Maps::Paged);
    options.get_instance_proc_addr = least_loader;
    EXPECT_EQ(vulkan::supported_methods(options.instance, options.physical_device, least_loader),
              method_bit(Method::Rays) | method_bit(Method::Pages));
    EXPECT_EQ(must(vulkan::Backend::create(options))->methods(), method_bit(Method::Pages));
    options.pages->rasteriser = vulkan::Rasteriser::Hardware;
    EXPECT_TRUE(refused(vulkan::Backend::create(options).status, Error::Unsupported,
                        "fragmentStoresAndAtomics"));
    options.pages.reset();
    EXPECT_TRUE(
        refused(vulkan::Backend::create(options).status, Error::Unsupported, "the atlas needs"));
}

TEST(LeastDevice, TakesFewerRaysIfItIsIntegrated) {
    for (const bool integrated : {false, true}) {
        least_device() = {.integrated = integrated};
        vulkan::BackendOptions options = small_backend(Maps::Rays);
        options.get_instance_proc_addr = least_loader;
        Host host(options);
        host.add(key_lights()[0]);
        host.frame();
        EXPECT_EQ(host.planner().stats().effort, integrated ? Effort::FewerRays : Effort::Full);
    }
}

template <class... Arguments>
VKAPI_ATTR void VKAPI_CALL skip(Arguments... /*arguments*/) {}

// Synchronisation validation takes time as the square of the clears and draws in a render pass.
// They take no memory, so these two leave them out.
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL undrawn_function(VkDevice device, const char* name) {
    const std::string_view wanted(name);
    return wanted == "vkCmdClearAttachments"
               ? reinterpret_cast<PFN_vkVoidFunction>(PFN_vkCmdClearAttachments{skip})
           : wanted == "vkCmdDrawIndexedIndirectCount"
               ? reinterpret_cast<PFN_vkVoidFunction>(PFN_vkCmdDrawIndexedIndirectCount{skip})
               : vkGetDeviceProcAddr(device, name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL undrawn_loader(VkInstance instance, const char* name) {
    return std::string_view(name) == "vkGetDeviceProcAddr"
               ? reinterpret_cast<PFN_vkVoidFunction>(undrawn_function)
               : vkGetInstanceProcAddr(instance, name);
}

void expect_within_budget(Maps maps, uint32_t lamps, uint64_t budget) {
    vulkan::BackendOptions options = small_backend(maps);
    options.get_instance_proc_addr = maps == Maps::Atlas ? undrawn_loader : vkGetInstanceProcAddr;
    options.planner.max_lights = lamps + 1;
    options.planner.memory_budget = budget;
    Host host(options);
    host.eyes[0].size = {64, 36};
    host.transparent_receivers = true;
    Body& props = add_set(host);
    add_masked(host, key_lights()[0]);
    for (uint32_t i = 0; i < lamps; ++i) {
        host.add(point_at({0.1 * (i % 50) - 2.5, 0.1, 2.0 * (i - i % 50) / lamps - 1.0}, 0.15F));
    }
    for (int frame = 0; frame < 3; ++frame) {
        host.move(props, at(0.01 * frame, 0.0, 0.0));
        if (maps == Maps::Atlas) host.planner().invalidate();  // every face is then a job to upload
        host.frame();
        const vulkan::GpuStats stats = host.backend().stats();
        EXPECT_LE(stats.memory_bytes - stats.mesh_bytes, budget);
        EXPECT_LT(stats.mesh_bytes, 3U << 20);
    }
    EXPECT_GT(host.planner().stats().lights_visible, lamps / 2);
    EXPECT_TRUE(maps != Maps::Atlas || host.planner().stats().lights_dropped == 0);
}

using Budget = EitherMaps;

TEST_P(Budget, CoversAllButMeshesWithThousandsOfLamps) {
    expect_within_budget(GetParam(), 2000, 32 << 20);
}

TEST(DefaultBudget, CoversTheAtlasOfSixteenThousandLamps) {
    expect_within_budget(Maps::Atlas, 16'000, PlannerOptions{}.memory_budget);
}

GNOMON_FOR_EVERY_METHOD(Budget);

}  // namespace
}  // namespace gnomon::test
