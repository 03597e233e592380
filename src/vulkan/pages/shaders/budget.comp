// Chooses each light's step: the finest within its own allowance, then one for all if the pool is
// still short, so that every light gives up the same before any gives up more. If even the bare
// floor is too much, the lamps that look smallest are dropped, each as a whole.
#version 460
#extension GL_KHR_memory_scope_semantics : require
#include "kernel.glsl"
#include "asking.glsl"

layout(local_size_x = 256, local_size_x_id = 0) in;

// Levels enough to take any wish to a lamp's coarsest.
const uint kLampFloorQuarters = 1024u;

shared uint totals[32];
shared uint kept_pages;

// A finer step than the last must fit with room to spare, or it would come and go.
uint cost(uint light, uint step) {
    uint pages = frame.demands.at[light].pages[step];
    bool finer = (frame.lights.at[light].flags & kFresh) == 0u &&
                 step < min(frame.outcomes.at[light].step, kFloor);
    return finer ? pages + pages / 8u + 1u : pages;
}

uint own_step(uint light) {
    uint finest = min(max(finest_step(light), uint(findMSB(frame.demands.at[light].spoiled) + 1)), kSteps - 1u);
    for (uint step = kSteps - 1u; step > finest; step--) {
        if (cost(light, step - 1u) > frame.light_allowance) {
            return step;
        }
    }
    return finest;
}

// No two lights have the same, so the choice among them owes nothing to the order of threads.
const int kStandingBits = 22;

uint standing(uint light) {
    return frame.demands.at[light].rank << 16 | (0xFFFFu - light);
}

// The least standing whose lights, with those above, fit at the bare floor.
uint least_standing() {
    uint too_low = 0u;
    for (int bit = kStandingBits - 1; bit >= 0; bit--) {
        uint trial = too_low | 1u << bit;
        barrier();
        if (gl_LocalInvocationIndex == 0u) {
            kept_pages = 0u;
        }
        barrier();
        for (uint i = gl_LocalInvocationIndex; i < frame.seen_count; i += gl_WorkGroupSize.x) {
            uint light = frame.seen_lights.at[i];
            atomicAdd(kept_pages, standing(light) >= trial ? cost(light, kBareFloor) : 0u);
        }
        barrier();
        too_low = kept_pages > frame.page_count ? trial : too_low;
    }
    return too_low + 1u;
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (thread < kSteps) {
        totals[thread] = 0u;
    }
    barrier();
    for (uint i = thread; i < frame.seen_count; i += gl_WorkGroupSize.x) {
        uint light = frame.seen_lights.at[i];
        uint own = own_step(light);
        for (uint step = 0u; step < kSteps; step++) {
            atomicAdd(totals[step], cost(light, max(step, own)));
        }
    }
    barrier();
    uint common_step = kSteps - 1u;
    bool crowded = totals[kBareFloor] > frame.page_count;
    uint least = crowded ? least_standing() : 0u;
    while (!crowded && common_step > 0u && totals[common_step - 1u] <= frame.page_count) {
        common_step--;
    }
    for (uint i = thread; i < frame.seen_count; i += gl_WorkGroupSize.x) {
        uint light = frame.seen_lights.at[i];
        uint step = max(own_step(light), common_step);
        uint pages = frame.demands.at[light].pages[step];
        bool dropped = pages > 0u && standing(light) < least;
        frame.outcomes.at[light] = Outcome(dropped ? kDropped : step, dropped ? 0u : pages, uvec2(0u));
        uint record = frame.lights.at[light].record;
        bool lamp = (frame.lights.at[light].flags & kLamp) != 0u;
        frame.rows.at[record + GNOMON_PAGED_LEVELS].y = float(step < kFloor ? step : lamp ? kLampFloorQuarters : kFloor);
        frame.rows.at[record + GNOMON_PAGED_VIEW].zw = vec2(table_part(step));
    }
}
