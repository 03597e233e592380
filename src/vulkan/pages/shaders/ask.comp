// Each pixel asks each light that reaches it for a page.
#version 460
#extension GL_KHR_memory_scope_semantics : require
#ifdef SUBGROUPS
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#else
// Each thread is then a subgroup of its own.
#define subgroupElect() true
#define subgroupBroadcastFirst(value) (value)
#define subgroupMax(value) (value)
#endif
#include "../../screen/shaders/screen_constants.glsl"
#include "state.glsl"
#define GNOMON_SET 0
#define GNOMON_RAYS false
#include "gnomon/vulkan.glsl"
#include "../../screen/shaders/screen_surface.glsl"
#include "asking.glsl"

layout(local_size_x = 16, local_size_y = 16, local_size_y_id = 0) in;
const uint kThreads = 16u * gl_WorkGroupSize.y;

// A receiver this near a page's border, in pages, may be rounded across it when it looks.
const float kBorder = 1.0 / 256.0;
// How far from a terminator, in pages, gnomon_settle can look for the silhouette.
const float kSilhouette = 0.5;

shared int tile_bounds[6];  // ordered floats: the greatest of -position, then of position
shared uint near_count;
shared uint near_lights[kThreads];
shared uint recent[kThreads];

// Most of a tile asks for the same few pages, and need not all go to the table to say so.
bool is_news(uint hash) {
    bool first = subgroupElect();
    return (hash != subgroupBroadcastFirst(hash) || first) && atomicExchange(recent[(hash >> 24) % kThreads], hash) != hash;
}

void ask_light(uint light, GnomonReceiver receiver, GnomonPatch seen) {
    uint record = uint(gnomon_data(GNOMON_LIGHTS + light).z);
    if (!gnomon_page_reaches(record, receiver.position, 1.002)) {
        return;
    }
    GnomonWish wish = gnomon_page_wish(record, receiver, seen);
    int level = min((wish.quarter + int(finest_step(light))) >> 2, wish.top);
    int j = 4 * level + 3 - wish.quarter;
    vec2 place = wish.place * gnomon_page_width(-level);
    vec2 beyond = place + kSilhouette * wish.outward;
    ivec2 low = ivec2(floor(min(place, beyond) - kBorder));
    ivec2 extra = ivec2(floor(max(place, beyond) + kBorder)) - low;
    for (int i = 0; i < (extra.x + 1) << extra.y; i++) {
        GnomonPage page = GnomonPage(low + ivec2(i & extra.x, i >> extra.x), level, light << 3 | wish.face);
        uvec2 key = gnomon_page_key(page);
        if (is_news((key.x * 0x9E3779B1u ^ (key.y << 5 | uint(j)) * 0x85EBCA77u) | 1u) &&
            ask(page, j, wish.top, int(gnomon_data(record + GNOMON_PAGED_LEVELS).w),
                gnomon_data(record + GNOMON_LIGHT_SIZE).x > 0.0)) {
            ask_floor(page, j, wish.top, true);
        }
    }
}

void bound_tile(bool surface, vec3 position) {
    vec3 low = subgroupMax(surface ? -position : vec3(-1e30));
    vec3 high = subgroupMax(surface ? position : vec3(-1e30));
    if (subgroupElect()) {
        for (int axis = 0; axis < 3; axis++) {
            ivec4 ordered = gnomon_page_order(floatBitsToInt(vec4(low[axis], high[axis], 0.0, 0.0)));
            atomicMax(tile_bounds[axis], ordered.x);
            atomicMax(tile_bounds[3 + axis], ordered.y);
        }
    }
}

bool reaches_tile(uint light) {
    vec3 low = -intBitsToFloat(gnomon_page_order(ivec4(tile_bounds[0], tile_bounds[1], tile_bounds[2], 0))).xyz;
    vec3 high = intBitsToFloat(gnomon_page_order(ivec4(tile_bounds[3], tile_bounds[4], tile_bounds[5], 0))).xyz;
    uint record = uint(gnomon_data(GNOMON_LIGHTS + light).z);
    vec3 position = gnomon_data(record + GNOMON_LIGHT_PLACE).xyz;
    return low.x <= high.x &&
           distance(position, clamp(position, low, high)) <= 1.002 * gnomon_data(record + GNOMON_LIGHT_SIZE).y;
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    recent[thread] = 0u;
    if (thread < 6u) {
        tile_bounds[thread] = int(0x80000000u);
    }
    barrier();

    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    float depth = depth_at(pixel);
    bool surface = depth != screen.sky && all(lessThan(pixel, screen.size));
    GnomonReceiver receiver = receiver_at(pixel, depth);
    GnomonPatch seen = gnomon_patch(receiver);
    // Culling pays only among many lights.
    bool culled = frame.seen_count > 2u;
    if (culled) {
        bound_tile(surface, receiver.position);
    }

    for (uint first = 0u; first < frame.seen_count; first += kThreads) {
        uint count = frame.seen_count;
        if (culled) {
            barrier();
            if (thread == 0u) {
                near_count = 0u;
            }
            barrier();
            if (first + thread < count && reaches_tile(frame.seen_lights.at[first + thread])) {
                near_lights[atomicAdd(near_count, 1u)] = frame.seen_lights.at[first + thread];
            }
            barrier();
            count = near_count;
        }
        for (uint i = 0u; surface && i < count; i++) {
            ask_light(culled ? near_lights[i] : frame.seen_lights.at[i], receiver, seen);
        }
    }
}
