#include "vulkan/readback.h"

namespace gnomon::vulkan {

Status Readback::create() {
    copies_.reserve(4);
    return stride_ == 0 ? Status{}
                        : device_.create_buffer(stride_ * device_.options.frames_in_flight,
                                                Residence::Readback, ring_);
}

void Readback::send(const Buffer& from, VkDeviceSize bytes, Section to) {
    copies_.push_back({from.handle.get(), {0, stride_ * device_.slot() + to, bytes}});
}

void Readback::end_phase(VkCommandBuffer commands) {
    if (copies_.empty()) {
        return;
    }
    device_.barrier(commands, kCompute, kTransfer);
    for (const Copy& copy : copies_) {
        device_.CmdCopyBuffer(commands, copy.from, ring_.handle.get(), 1, &copy.region);
    }
    device_.barrier(commands, kTransfer, {VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT});
    copies_.clear();
}

}  // namespace gnomon::vulkan
