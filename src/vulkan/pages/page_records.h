// What the paging kernels read and write. Each struct has a twin in shaders/pages/state.glsl.
#pragma once

#include "vulkan/records.h"

namespace gnomon::vulkan {

constexpr uint32_t kPartClusters = 8;
constexpr uint32_t kGroupParts = 64;
constexpr uint32_t kPageAges = 4;
constexpr uint32_t kGroupsInRow = 256;

// Of the records that only the GPU looks into.
constexpr VkDeviceSize kSlotBytes = 16;
constexpr VkDeviceSize kPageBytes = 32;
constexpr VkDeviceSize kDemandBytes = 128;
constexpr uint32_t kBatchClusters = 32;
constexpr VkDeviceSize kBatchBytes = 32 + 16 * kBatchClusters;

constexpr uint32_t kLamp = 1;
constexpr uint32_t kFollowsChanges = 2;
constexpr uint32_t kFresh = 4;

struct PageLight {
    std::array<detail::vec4, 3> axes;
    detail::vec3 anchor_high;
    uint32_t epoch;
    detail::vec3 anchor_low;
    uint32_t layers;
    float range;
    uint32_t flags;
    uint32_t record;
    uint32_t unused;
};
static_assert(sizeof(PageLight) == 96);

struct Outcome {
    uint32_t step;
    uint32_t pages;
    uint32_t lost;
    uint32_t unused;
};

struct BoxRecord {
    detail::vec3 centre;
    uint32_t layers;
    detail::vec3 half_size;
    uint32_t unused;
};

struct Region {
    detail::ivec2 first;
    detail::ivec2 count;
    int32_t level;
    uint32_t view;
};

struct Part {
    uint32_t caster = kNoOffset;
    uint32_t first_cluster = 0;
};

struct Tally {
    using Arguments = std::array<uint32_t, 4>;
    Arguments assign_groups{0, 1, 1};
    Arguments bin_groups{0, 1, 1};  // one for each dirty page
    // Opaque, then alpha-cut.
    std::array<Arguments, 2> sift_groups{};
    std::array<Arguments, 2> raster_groups{{{0, 0, 1}, {0, 0, 1}}};
    Arguments raster_draw{3 * kClusterTriangles};
    std::array<uint32_t, 2> batches{};
    uint32_t entries = 0;
    uint32_t taken = 0;
    std::array<uint32_t, kPageAges> spare{};
    uint32_t wanted_batches = 0;
};

struct PageFrame {
    uint64_t tally;
    uint64_t table;
    uint64_t entries;
    uint64_t pages;
    uint64_t spare;
    uint64_t dirty;
    uint64_t lights;
    uint64_t seen_lights;
    uint64_t demands;
    uint64_t outcomes;
    uint64_t changes;
    uint64_t regions;
    uint64_t parts;
    uint64_t posed_parts;
    uint64_t part_boxes;
    uint64_t group_boxes;
    uint64_t batches;
    uint64_t casters;
    uint64_t arena;
    uint64_t rows;
    uint64_t totals;
    uint32_t number;
    uint32_t last_slot;
    uint32_t page_count;
    uint32_t columns;
    uint32_t seen_count;
    uint32_t change_count;
    uint32_t region_count;
    uint32_t part_count;
    uint32_t posed_count;
    uint32_t batch_capacity;
    uint32_t light_allowance;
    uint32_t hardware;
};

}  // namespace gnomon::vulkan
