// Displaces and places a vertex. Every pass uses it, so all agree on where a surface is.
#version 460
#include "constants.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 shading_normal;
invariant gl_Position;

void main() {
    vec3 rest = vertices.at[gl_VertexIndex].position;
    if (frame.world.objects[object].motion == kDisplaced) {
        rest = displaced(rest, vertices.at[gl_VertexIndex].weight, frame.world.time);
    }
    mat4 model = frame.world.objects[object].model;
    position = (model * vec4(rest, 1.0)).xyz;
    shading_normal = mat3(model) * vertices.at[gl_VertexIndex].normal;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
