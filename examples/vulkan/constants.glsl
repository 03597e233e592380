#extension GL_EXT_buffer_reference : require
#include "../common/world.glsl"

struct Vertex {
    vec3 position;
    float weight;
    vec3 normal;
};

layout(buffer_reference, std430) readonly buffer WorldBuffer { World world; };
layout(buffer_reference, std430) readonly buffer Vertices { Vertex at[]; };
layout(buffer_reference, std430) writeonly buffer PosedVertices { Vertex at[]; };

layout(push_constant) uniform Constants {
    mat4 clip_from_world;
    WorldBuffer frame;
    Vertices vertices;
    PosedVertices posed;
    uint object;
    uint camera;
    uint vertex_count;
};
