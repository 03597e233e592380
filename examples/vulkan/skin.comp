// Poses a skinned mesh once a frame, for every pass.
#version 460
#include "constants.glsl"

layout(local_size_x = 64) in;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < vertex_count) {
        float weight = vertices.at[index].weight;
        mat4 skin = (1.0 - weight) * frame.world.joints[0] + weight * frame.world.joints[1];
        posed.at[index].position = (skin * vec4(vertices.at[index].position, 1.0)).xyz;
        posed.at[index].normal = mat3(skin) * vertices.at[index].normal;
    }
}
