// A device that lacks something, runs out of memory or is lost: an error comes back, nothing leaks.
#include "gpu/faulty_loader.h"
#include "gpu/set.h"

namespace gnomon::test {
namespace {

class Failure : public EitherMaps {
protected:
    Failure() {
        faults() = {};
        options.get_instance_proc_addr = faulty_loader;
    }

    void TearDown() override { EXPECT_EQ(faults().live_objects, 0); }

    Status create() const { return vulkan::Backend::create(options).status; }

    // Fails each call that one frame makes in turn, and tries the frame again. Returns how many.
    static int fail_each_call_of_a_frame(Host& host) {
        for (int failures = 0;; ++failures) {
            VkCommandBuffer commands = host.begin();
            // What an attempt made is kept, so the next one's calls start later in the sequence.
            faults().failing_call = faults().calls + failures % 7;
            const Status status = host.backend().record(commands, host.planned, host.depths);
            if (status) {
                host.submit();
                must(host.backend().commit());
                faults().failing_call = -1;
                return failures;
            }
            EXPECT_TRUE(refused(status, Error::OutOfMemory, "GPU memory"));
        }
    }

    vulkan::BackendOptions options = small_backend(GetParam());
};

TEST_P(Failure, AMissingFeatureOrVersionIsNamed) {
    options.planner.methods = method_bit(Method::Atlas);
    options.pages.reset();
    const auto without = [&](const auto& hide) {
        faults().hide_features = hide;
        return create();
    };
    EXPECT_TRUE(refused(without([](auto& v10, auto&) { v10.multiDrawIndirect = VK_FALSE; }),
                        Error::Unsupported, "multiDrawIndirect"));
    EXPECT_TRUE(refused(without([](auto& v10, auto&) { v10.drawIndirectFirstInstance = VK_FALSE; }),
                        Error::Unsupported, "drawIndirectFirstInstance"));
    EXPECT_TRUE(refused(without([](auto&, auto& v12) { v12.drawIndirectCount = VK_FALSE; }),
                        Error::Unsupported, "drawIndirectCount"));
    faults() = {.api_version = VK_API_VERSION_1_2};
    EXPECT_TRUE(refused(create(), Error::Unsupported, "Vulkan 1.3"));
}

TEST_P(Failure, OfAnyCallWhileCreatingIsReturned) {
    options.planner.filters = kAllFilters;
    options.planner.soft_lights = true;
    faults().hollow = true;
    must(create());
    const int calls = faults().calls;
    EXPECT_GT(calls, 30);
    for (int call = 0; call < calls; ++call) {
        faults() = {.failing_call = call, .hollow = true};
        if (call % 2 == 0) faults().failure = VK_ERROR_OUT_OF_HOST_MEMORY;
        ASSERT_TRUE(refused(create(), Error::OutOfMemory, "memory")) << "call " << call;
        ASSERT_EQ(faults().live_objects, 0) << "call " << call;
    }
}

TEST_P(Failure, OfAnyCallInAFrameIsReturnedAndTheFrameCanBeTriedAgain) {
    Host host(options);
    Body& props = add_set(host);
    add_masked(host, key_lights()[0]);
    EXPECT_GT(fail_each_call_of_a_frame(host), 10);
    host.frame(3);
    EXPECT_TRUE(is_accurate(host));

    // Each of these makes something grow.
    host.add(sphere(0.5, 300), at(2.0, 0.5, 2.0));
    host.move(props, at(-0.5, 0.0, 0.0));
    host.eyes[0].size.width += 8;
    EXPECT_GT(fail_each_call_of_a_frame(host), 5);
    EXPECT_TRUE(is_accurate(host));
}

TEST_P(Failure, ALostDeviceIsReturned) {
    Host host(options);
    add_set(host);
    add_masked(host, key_lights()[0]);
    host.frame(3);
    faults().lost = true;
    VkCommandBuffer commands = host.begin();
    EXPECT_TRUE(refused(host.backend().update(commands, host.planned, host.depths),
                        Error::DeviceFailed, "lost"));
    EXPECT_TRUE(refused(host.backend().frames_finished(), Error::DeviceFailed, "lost"));
    EXPECT_TRUE(refused(create(), Error::DeviceFailed, "lost"));
}

TEST_P(Failure, AFrameThatWasNotWaitedForIsNamed) {
    Host host(options);
    host.frame(2);
    faults().busy = true;
    VkCommandBuffer commands = host.begin();
    EXPECT_TRUE(refused(host.backend().update(commands, host.planned, host.depths),
                        Error::OutOfOrder, "frames_in_flight"));
    faults().busy = false;
    host.frame();
}

TEST_P(Failure, CannotHappenInASteadyFrameSinceItCreatesNothing) {
    Host host(options);
    host.eyes[0].size = {64, 36};
    host.transparent_receivers = true;
    Body& props = add_set(host);
    add_key_lights(host);
    host.frame(4);
    const int calls = faults().calls;
    for (int step = 0; step < 12; ++step) {
        host.move(props, {.rotation = turn(3.0 * step)});
        host.eyes[0].placement = aim(on_circle(0.3 * step, 6.0, 3.5), {});
        host.frame();
    }
    EXPECT_EQ(faults().calls, calls);
}

// One block of memory, handed out at offsets that are not zero.
TEST_P(Failure, TheHostsAllocatorServesAllMemoryAndGetsItAllBack) {
    constexpr VkDeviceSize kBlock = 128 << 20;
    const gpu::Owned<VkDeviceMemory> block = device().allocate({kBlock, 1, ~0U}, gpu::Memory::Host);
    void* mapped = nullptr;
    gpu::check(vkMapMemory(device(), block, 0, kBlock, 0, &mapped), "map memory");
    VkDeviceSize end = 1;
    std::map<VkDeviceSize, VkDeviceSize> lent;
    bool exhausted = true;
    options.allocator = {
        [&](const VkMemoryRequirements& needs, VkMemoryPropertyFlags, vulkan::Allocation& made) {
            const VkDeviceSize offset =
                (end + needs.alignment - 1) / needs.alignment * needs.alignment;
            if (exhausted && lent.size() == 2) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
            made = {block, offset, static_cast<std::byte*>(mapped) + offset};
            lent[offset] = needs.size;
            end = offset + needs.size;
            return VK_SUCCESS;
        },
        [&](const vulkan::Allocation& allocation) {
            EXPECT_EQ(lent.erase(allocation.offset), 1U);
        }};
    EXPECT_TRUE(refused(create(), Error::OutOfMemory, "GPU memory"));
    EXPECT_TRUE(lent.empty());

    exhausted = false;
    {
        Host host(options);
        add_set(host);
        add_masked(host, key_lights()[0]);
        host.settle();
        EXPECT_TRUE(is_accurate(host));
        uint64_t total = 0;
        for (const auto& [offset, size] : lent) total += size;
        EXPECT_EQ(host.finish().memory_bytes, total);
    }
    EXPECT_TRUE(lent.empty());
}

GNOMON_FOR_EITHER_MAPS(Failure);

}  // namespace
}  // namespace gnomon::test
