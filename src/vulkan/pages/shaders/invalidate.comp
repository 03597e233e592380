// Marks, in every page of the pool, the texels under what changed. Each row of groups takes 64 of
// the changes.
#version 460
#include "kernel.glsl"
#include "page_view.glsl"

layout(local_size_x = 64) in;

// Bits, as in Page::dirty, for the texels that a box may cover.
uvec2 cover(PageView view, BoxRecord box) {
    vec2 low = vec2(1e30);
    vec2 high = vec2(-1e30);
    for (int i = 0; i < 8; i++) {
        vec3 corner = vec3(i & 1, i >> 1 & 1, i >> 2) * 2.0 - 1.0;
        vec3 point = project(view, centre_of(view, box) + corner * box.half_size);
        if (point.z <= 0.0) {
            return uvec2(kNone);
        }
        low = min(low, point.xy / point.z);
        high = max(high, point.xy / point.z);
    }
    uvec2 first = uvec2(clamp(low - 0.5, 0.0, 63.0)) / 2u;
    uvec2 last = uvec2(clamp(high + 1.5, 0.0, 63.0)) / 2u;
    return (uvec2(kNone) << first) & (uvec2(kNone) >> (31u - last));
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= frame.page_count) {
        return;
    }
    uvec2 key = frame.pages.at[index].key;
    uint epoch = frame.pages.at[index].epoch;
    uint light = key.y >> 11;
    if (epoch == 0u || epoch != frame.lights.at[light].epoch ||
        (frame.lights.at[light].flags & kFollowsChanges) == 0u) {
        return;
    }
    PageView view = view_of(key);
    Beam beam = beam_of(view, ivec4(0, 0, 63, 63));
    uvec2 dirty = uvec2(0u);
    for (uint i = 64u * gl_WorkGroupID.y; i < min(64u * gl_WorkGroupID.y + 64u, frame.change_count); i++) {
        BoxRecord box = frame.changes.at[i];
        if (may_touch(view, beam, box)) {
            dirty |= cover(view, box);
        }
    }
    if (dirty.x != 0u) {
        atomicOr(frame.pages.at[index].dirty.x, dirty.x);
        atomicOr(frame.pages.at[index].dirty.y, dirty.y);
    }
}
