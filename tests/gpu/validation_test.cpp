// Every test fails if validation speaks. These prove that it would: set up wrongly, it is silent.
#include <cstdlib>

#include "gpu/buffer.h"
#include "gpu/image.h"
#include "gpu/support.h"

namespace gnomon::test {
namespace {

class PlantedHazard : public testing::Test {
protected:
    void SetUp() override {
        if (!device().instance().validating()) GTEST_SKIP() << "GNOMON_VALIDATE is not 1";
    }

    // The commands are recorded, but never run.
    static bool is_reported(const std::function<void(VkCommandBuffer)>& record) {
        gpu::Commands commands(device());
        record(commands.begin());
        const std::vector<std::string> messages = gpu::take_validation_messages();
        return !messages.empty() && messages.front().starts_with("SYNC-HAZARD");
    }
};

TEST_F(PlantedHazard, BetweenTwoWritesOfABufferIsCaught) {
    const gpu::Buffer buffer(device(), 64, 0, gpu::Memory::Device);
    EXPECT_TRUE(is_reported([&](VkCommandBuffer commands) {
        vkCmdFillBuffer(commands, buffer, 0, 64, 1);
        vkCmdFillBuffer(commands, buffer, 0, 64, 2);
    }));
}

TEST_F(PlantedHazard, OnADepthAttachmentIsCaught) {
    if (std::getenv("GNOMON_DEBIAN_ONLY") != nullptr) GTEST_SKIP() << "Debian's layer misses it";
    gpu::Image depth(device(),
                     {gpu::kDepthFormat, {8, 8}, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT});
    EXPECT_TRUE(is_reported([&](VkCommandBuffer commands) {
        depth.overwrite(commands, {.layout = gpu::kDepthTarget.layout});  // for no stage at all
        const gpu::Rendering rendering(commands, depth.extent(), {}, {depth.view()});
    })) << "Debian 12's layer misses this kind; ./run test loads one that does not";
}

}  // namespace
}  // namespace gnomon::test
