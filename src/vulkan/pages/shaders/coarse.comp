// Asks for coarse pages over all that a camera could see, for receivers that no depth buffer holds.
#version 460
#extension GL_KHR_memory_scope_semantics : require
#include "kernel.glsl"
#include "asking.glsl"

layout(local_size_x = 64) in;

// They keep their level until the pool is this many steps short.
const int kSteadySteps = 11;

void main() {
    if (GROUP_INDEX >= frame.region_count) {
        return;
    }
    Region region = frame.regions.at[GROUP_INDEX];
    uint light = region.view >> 3;
    int top = int(frame.rows.at[frame.lights.at[light].record + GNOMON_PAGED_LEVELS].z);
    uint steps = region.level == top ? kGradedSteps : steps_up_to(kSteadySteps);
    for (int i = int(gl_LocalInvocationIndex); i < region.count.x * region.count.y; i += 64) {
        ivec2 place = region.first + ivec2(i % region.count.x, i / region.count.x);
        GnomonPage page = GnomonPage(place, region.level, region.view);
        need(enter(gnomon_page_key(page), steps), light, steps);
        if (ask(GnomonPage(place >> 1, region.level + 1, region.view), kSteadySteps + 4, top, 0, false)) {
            ask_floor(page, kSteadySteps, top, false);
        }
    }
}
