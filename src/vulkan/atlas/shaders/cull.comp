// One thread for each caster and Draw command: appends the caster to that command's indirect draws.
#version 460
#include "../../casters/shaders/casters.glsl"
#include "atlas_records.glsl"

layout(local_size_x = 64) in;
layout(push_constant) uniform Constants {
    CullConstants cull;
};

bool touches(JobRecord job, uint index) {
    CasterRecord caster = cull.casters.at[index];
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
    uint index = 64u * GROUP_INDEX + gl_LocalInvocationIndex;
    if (index >= cull.caster_count) {
        return;
    }
    JobRecord job = cull.jobs.at[gl_WorkGroupID.z];
    uint flags = cull.casters.at[index].flags;
    if ((cull.casters.at[index].layers & job.layers) == 0u || ((flags >> 8) & 255u) < job.cascade ||
        (flags & job.flag_mask) != job.flag_value || !touches(job, index)) {
        return;
    }
    uint batch = flags & (kAlphaCut | kMirrored);
    uint slot = atomicAdd(cull.counts.at[kBatches * gl_WorkGroupID.z + batch], 1u);
    uint index_count = cull.casters.at[index].index_count;
    cull.draws.at[gl_WorkGroupID.z * cull.draws_per_job + cull.batch_starts[batch] + slot] =
        DrawRecord(index_count, 1u, cull.casters.at[index].first_index, 0, index);
    count_drawn(cull.totals, 1u, index_count / 3u);
}
