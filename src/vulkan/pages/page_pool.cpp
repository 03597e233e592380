#include "vulkan/pages/page_pool.h"

#include <bit>
#include "receiver/receiver_data.h"

namespace gnomon::vulkan {
namespace {

using detail::layout::GNOMON_PAGE_SIZE;

// Pixels ask at several levels before the budget chooses, so the table holds more than the pool.
constexpr VkDeviceSize kSlotsPerPage = 16;
constexpr VkDeviceSize kFewestSlots = 4096;
// At the floor a lamp asks for six at most, so its part of the table is never over half full.
constexpr VkDeviceSize kFloorSlotsPerLight = 12;
// A page's share of the table and the lists. The batches get what those leave, about three
// quarters.
constexpr uint64_t kBookkeepingBytes = 2048;
constexpr uint64_t kBytesPerPage =
    sizeof(float) * GNOMON_PAGE_SIZE * GNOMON_PAGE_SIZE + kBookkeepingBytes;
// Each dirty page is a group of one dispatch, and every device can allocate that many.
constexpr uint64_t kMostPages = 65535;

}  // namespace

PagePool::PagePool(Device& device, uint64_t bytes) : device_(device) {
    const uint32_t side = device.options.planner.max_texture_size / GNOMON_PAGE_SIZE;
    const auto wanted =
        static_cast<uint32_t>(std::clamp<uint64_t>(bytes / kBytesPerPage, 1, kMostPages));
    columns_ = std::min(static_cast<uint32_t>(std::ceil(std::sqrt(wanted))), side);
    rows_ = std::min(wanted / columns_, side);
}

Status PagePool::make() {
    if (made()) {
        return {};
    }
    const VkDeviceSize count = page_count();
    const VkDeviceSize lights = device_.options.planner.max_lights;
    slots_ = {std::max(std::bit_ceil(count * kSlotsPerPage), kFewestSlots),
              std::bit_ceil(lights * kFloorSlotsPerLight + count)};
    const VkDeviceSize slots = slots_.x + slots_.y;
    GNOMON_TRY(device_.reserve(slots * sizeof(uvec4), table));
    GNOMON_TRY(device_.reserve(slots * sizeof(uint32_t), entries_));
    GNOMON_TRY(device_.reserve(count * sizeof(Page), pages_));
    GNOMON_TRY(device_.reserve(count * sizeof(uint32_t) * (kAges + 2), lists_));
    GNOMON_TRY(device_.reserve(lights * sizeof(Demand), demands_));
    GNOMON_TRY(device_.reserve(lights * sizeof(Outcome), outcomes));
    const VkDeviceSize kept = table.size + entries_.size + pages_.size + lists_.size;
    GNOMON_TRY(device_.reserve(std::max(count * kBookkeepingBytes, kept + 64 * kOpaqueBytes) - kept,
                               batches_));
    return device_.create_image(
        {VK_FORMAT_R32_SINT, columns_ * GNOMON_PAGE_SIZE, rows_ * GNOMON_PAGE_SIZE},
        VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT, image);
}

void PagePool::record_reset(VkCommandBuffer commands, uint32_t lights) const {
    if (!used_) {
        device_.barrier(commands, image.handle.get(), VK_IMAGE_ASPECT_COLOR_BIT, {},
                        {kAnyShader, kCompute.access, VK_IMAGE_LAYOUT_GENERAL});
        device_.zero(commands, pages_);
        device_.zero(commands, outcomes);
    }
    device_.zero(commands, table);
    device_.zero(commands, demands_, lights * sizeof(Demand));
}

void PagePool::describe(PageFrame& frame, double cut_share) const {
    const VkDeviceSize list_bytes = page_count() * sizeof(uint32_t);
    frame.table = table.address;
    frame.entries = entries_.address;
    frame.pages = pages_.address;
    frame.spare = lists_.address;
    frame.dirty = frame.spare + kAges * list_bytes;
    frame.spilled = frame.dirty + list_bytes;
    frame.demands = demands_.address;
    frame.outcomes = outcomes.address;
    frame.table_slots = slots_;
    frame.page_count = page_count();
    frame.columns = columns_;

    const auto cut_bytes =
        static_cast<VkDeviceSize>(cut_share * static_cast<double>(batches_.size));
    frame.batch_capacity = {(batches_.size - cut_bytes) / kOpaqueBytes, cut_bytes / kCutBytes};
    frame.batches = batches_.address;
    frame.batch_entries =
        frame.batches + sizeof(Batch) * (frame.batch_capacity.x + frame.batch_capacity.y);
}

}  // namespace gnomon::vulkan
