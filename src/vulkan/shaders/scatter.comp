// Copies runs of words from the staging buffer to their places.
#version 460
#include "addresses.glsl"
#include "scatter_records.glsl"

layout(local_size_x = 16, local_size_y = kRunsInGroup) in;
layout(push_constant) uniform Constants {
    ScatterConstants scatter;
};

void main() {
    uint index = kRunsInGroup * GROUP_INDEX + gl_LocalInvocationID.y;
    if (index >= scatter.count) {
        return;
    }
    Counters to = Counters(scatter.runs.at[index].to);
    uint from = scatter.runs.at[index].from;
    uint words = scatter.runs.at[index].words;
    for (uint i = gl_LocalInvocationID.x; i < words; i += gl_WorkGroupSize.x) {
        to.at[i] = scatter.staging.at[from + i];
    }
}
