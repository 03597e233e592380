// What the back end's shaders read. Each struct has a twin in shaders/.
#pragma once

#include "base/geometry.h"
#include "gnomon/vulkan.h"

namespace gnomon::vulkan {

// A double as two floats.
struct SplitPosition {
    explicit SplitPosition(const detail::dvec3& position)
        : high(position), low(position - detail::dvec3(high)) {}

    detail::vec3 high;
    detail::vec3 low;
};

// Casters are drawn in one batch for each combination of the first two flags.
constexpr uint32_t kAlphaCut = 1;
constexpr uint32_t kMirrored = 2;
constexpr uint32_t kMover = 4;
constexpr uint32_t kBatches = 4;
constexpr uint32_t kClusterTriangles = 64;
constexpr uint32_t kNoOffset = 0xFFFFFFFF;

struct CasterRecord {
    std::array<detail::vec4, 3> rows;
    detail::vec3 position_low;
    uint32_t layers;  // 0 unless the back end draws this caster
    detail::vec3 half_size;
    uint32_t flags;
    detail::vec3 centre;
    uint32_t clusters;
    uint64_t posed;
    uint32_t positions;
    uint32_t cutouts;
    uint32_t first_index;
    uint32_t index_count;
    uint32_t alpha_map;
    float cutoff;
};
static_assert(sizeof(CasterRecord) == 128);

struct CasterEdit {
    CasterRecord record;
    std::array<uint32_t, 4> slot;
};

struct ScatterConstants {
    uint64_t edits;
    uint64_t records;
    uint32_t count;
};

struct JobRecord {
    std::array<detail::vec4, 3> axes;
    detail::vec3 anchor_high;
    uint32_t layers;
    detail::vec3 anchor_low;
    uint32_t cascade;
    detail::vec4 window;
    uint32_t perspective;
    uint32_t flag_mask;
    uint32_t flag_value;
    uint32_t unused;
};
static_assert(sizeof(JobRecord) == 112);

struct CullConstants {
    uint64_t casters;
    uint64_t jobs;
    uint64_t draws;
    uint64_t counts;
    std::array<uint32_t, kBatches> batch_starts;
    uint64_t totals;
    uint32_t caster_count;
    uint32_t draws_per_job;
};

struct DrawConstants {
    std::array<float, 16> clip_from_anchor;
    detail::vec4 anchor_high;
    detail::vec4 anchor_low;
    uint64_t casters;
    uint64_t arena;
};

struct ScreenConstants {
    std::array<float, 16> eye_from_pixel;
    uint32_t width;
    uint32_t height;
    float sky;
    uint32_t camera;
    uint64_t span;
    uint32_t light;
    uint32_t layer;
    VkOffset2D corner;
};

// What a frame finds out on the GPU. All zeros means nothing.
struct Findings {
    struct DepthSpan {
        uint32_t greatest_inverted;
        uint32_t greatest;
    };
    std::array<DepthSpan, kMaxCameras> spans;
    uint32_t casters;
    uint32_t triangles_low;
    uint32_t triangles_high;
};

}  // namespace gnomon::vulkan
