#include "vulkan/pages/page_pool.h"

#include <bit>

#include "receiver/receiver_data.h"

namespace gnomon::vulkan {
namespace {

using detail::layout::GNOMON_PAGE_SIZE;

// Pixels ask at several levels before the budget chooses, so the table holds more than the pool.
constexpr uint32_t kSlotsPerPage = 16;
constexpr uint32_t kFewestSlots = 4096;
// Its texels, and an ample share of the table, the lists and the batches.
constexpr uint64_t kBytesPerPage = sizeof(float) * GNOMON_PAGE_SIZE * GNOMON_PAGE_SIZE + 2048;
// Each dirty page is a group of one dispatch.
constexpr uint64_t kMostPages = 65535;

}  // namespace

Status PagePool::create(Device& device, uint64_t bytes) {
    const uint32_t side =
        std::min({device.options.planner.max_texture_size, device.limits.maxFramebufferWidth,
                  device.limits.maxFramebufferHeight}) /
        GNOMON_PAGE_SIZE;
    const auto wanted =
        static_cast<uint32_t>(std::clamp<uint64_t>(bytes / kBytesPerPage, 1, kMostPages));
    columns_ = std::min(static_cast<uint32_t>(std::ceil(std::sqrt(wanted))), side);
    const uint32_t rows = std::min(wanted / columns_, side);
    count_ = columns_ * rows;
    GNOMON_TRY(device.create_image(VK_FORMAT_R32_SINT,
                                   {columns_ * GNOMON_PAGE_SIZE, rows * GNOMON_PAGE_SIZE, 1},
                                   VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT, image));
    if (bytes == 0) {
        return device.create_buffer(kSlotBytes, Residence::Gpu, table);
    }
    const VkDeviceSize slots = std::max(std::bit_ceil(count_ * kSlotsPerPage), kFewestSlots);
    const VkDeviceSize lights = device.options.planner.max_lights;
    GNOMON_TRY(device.create_buffer(slots * kSlotBytes, Residence::Gpu, table));
    GNOMON_TRY(device.create_buffer(slots * sizeof(uint32_t), Residence::Gpu, entries_));
    GNOMON_TRY(device.create_buffer(count_ * kPageBytes, Residence::Gpu, pages_));
    GNOMON_TRY(
        device.create_buffer(count_ * sizeof(uint32_t) * (kPageAges + 1), Residence::Gpu, lists_));
    GNOMON_TRY(device.create_buffer(lights * kDemandBytes, Residence::Gpu, demands_));
    return device.create_buffer(lights * sizeof(Outcome), Residence::Gpu, outcomes);
}

void PagePool::record_first_use(const Device& device, VkCommandBuffer commands) const {
    device.barrier(commands, image.handle.get(), VK_IMAGE_ASPECT_COLOR_BIT, {},
                   {kAnyShader, kCompute.access, kPoolRead.layout});
    if (pages_.memory) {
        device.CmdFillBuffer(commands, pages_.handle.get(), 0, VK_WHOLE_SIZE, 0);
        device.CmdFillBuffer(commands, outcomes.handle.get(), 0, VK_WHOLE_SIZE, 0);
    }
}

void PagePool::record_reset(const Device& device, VkCommandBuffer commands, uint32_t lights) const {
    device.CmdFillBuffer(commands, table.handle.get(), 0, VK_WHOLE_SIZE, 0);
    if (lights > 0) {
        device.CmdFillBuffer(commands, demands_.handle.get(), 0, lights * kDemandBytes, 0);
    }
}

void PagePool::describe(PageFrame& frame) const {
    frame.table = table.address;
    frame.entries = entries_.address;
    frame.pages = pages_.address;
    frame.spare = lists_.address;
    frame.dirty = lists_.address + count_ * sizeof(uint32_t) * kPageAges;
    frame.demands = demands_.address;
    frame.outcomes = outcomes.address;
    frame.last_slot = static_cast<uint32_t>(table.size / kSlotBytes) - 1;
    frame.page_count = count_;
    frame.columns = columns_;
}

}  // namespace gnomon::vulkan
