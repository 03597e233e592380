// Chooses each light's step: the finest within its own allowance, then one for all if the pool is
// still short, so that every light gives up the same before any gives up more.
#version 460
#extension GL_KHR_memory_scope_semantics : require
#include "kernel.glsl"
#include "asking.glsl"

layout(local_size_x = 256, local_size_x_id = 0) in;

shared uint totals[32];

// A finer step than the last must fit with room to spare, or it would come and go.
uint cost(uint light, uint step) {
    uint pages = frame.demands.at[light].pages[step];
    bool finer = (frame.lights.at[light].flags & kFresh) == 0u && step < frame.outcomes.at[light].step;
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
    while (common_step > 0u && totals[common_step - 1u] <= frame.page_count) {
        common_step--;
    }
    for (uint i = thread; i < frame.seen_count; i += gl_WorkGroupSize.x) {
        uint light = frame.seen_lights.at[i];
        uint step = max(own_step(light), common_step);
        frame.outcomes.at[light] = Outcome(step, frame.demands.at[light].pages[step], 0u, 0u);
        frame.rows.at[frame.lights.at[light].record + GNOMON_PAGED_LEVELS].y = float(step);
    }
}
