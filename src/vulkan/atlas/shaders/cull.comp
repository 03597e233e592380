// One thread for each caster and Draw command: appends the caster to that command's indirect draws.
#version 460
#include "../../casters/shaders/records.glsl"

layout(local_size_x = 64) in;

struct Job {
    vec4 axes[3];  // w: near, far, range
    vec3 anchor_high;
    uint layers;
    vec3 anchor_low;
    uint cascade;
    vec4 window;  // the scissor: least and most (x, y), over z in perspective
    uint perspective;
    uint flag_mask;  // a caster belongs if flags & flag_mask == flag_value
    uint flag_value;
    uint unused;
};

struct Draw {
    uint index_count;
    uint instance_count;
    uint first_index;
    int vertex_offset;
    uint first_instance;
};

layout(buffer_reference, std430, buffer_reference_align = 16) readonly restrict buffer Jobs {
    Job at[];
};
layout(buffer_reference, std430, buffer_reference_align = 4) writeonly restrict buffer Draws {
    Draw at[];
};
layout(push_constant) uniform Constants {
    Casters casters;
    Jobs jobs;
    Draws draws;
    Counters counts;  // four batches for each job
    uvec4 batch_starts;
    Counters totals;
    uint caster_count;
    uint draws_per_job;
};

bool touches(Job job, uint index) {
    Caster caster = casters.at[index];
    mat3 linear = linear_part(caster);
    vec3 centre = from_anchor(position_high(caster), caster.position_low, job.anchor_high, job.anchor_low);
    mat3 to_view = transpose(mat3(job.axes[0].xyz, job.axes[1].xyz, job.axes[2].xyz));
    vec3 reach = reach_of(to_view * linear, caster.half_size) * 1.0001;
    vec3 low = to_view * centre - reach;
    vec3 high = to_view * centre + reach;
    if (high.z < job.axes[0].w || low.z > job.axes[1].w) {
        return false;
    }
    if (job.perspective != 0u) {
        if (length(max(abs(centre) - reach_of(linear, caster.half_size), 0.0)) > job.axes[2].w) {
            return false;
        }
        float front = max(low.z, job.axes[0].w);
        low.xy = min(low.xy / front, low.xy / high.z);
        high.xy = max(high.xy / front, high.xy / high.z);
    }
    return all(lessThanEqual(low.xy, job.window.zw)) && all(greaterThanEqual(high.xy, job.window.xy));
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= caster_count) {
        return;
    }
    Job job = jobs.at[gl_WorkGroupID.y];
    uint flags = casters.at[index].flags;
    if ((casters.at[index].layers & job.layers) == 0u || ((flags >> 8) & 255u) < job.cascade ||
        (flags & job.flag_mask) != job.flag_value || !touches(job, index)) {
        return;
    }
    uint batch = flags & (kAlphaCut | kMirrored);
    uint slot = atomicAdd(counts.at[4u * gl_WorkGroupID.y + batch], 1u);
    uint index_count = casters.at[index].index_count;
    draws.at[gl_WorkGroupID.y * draws_per_job + batch_starts[batch] + slot] =
        Draw(index_count, 1u, casters.at[index].first_index, 0, index);
    count_drawn(totals, 1u, index_count / 3u);
}
