// Puts each changed caster's record in its place. Eight threads take a record, a row each.
#version 460
#include "../../shaders/addresses.glsl"
#include "caster_records.glsl"

layout(local_size_x = 64) in;
layout(push_constant) uniform Constants {
    ScatterConstants scatter;
};

void main() {
    uint edit = 8u * GROUP_INDEX + gl_LocalInvocationIndex / 8u;
    uint row = gl_LocalInvocationIndex % 8u;
    if (edit < scatter.count) {
        scatter.records.at[8u * scatter.edits.at[9u * edit + 8u].x + row] = scatter.edits.at[9u * edit + row];
    }
}
