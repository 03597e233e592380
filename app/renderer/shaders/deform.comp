#version 460
// Morphs, then skins, one primitive. Mirrors deformer.cpp.
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 64) in;

struct Influence {
    uvec4 joints;
    vec4 weights;
};

layout(buffer_reference, std430, buffer_reference_align = 4) buffer Floats { float at[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) buffer Words { uint at[]; };
layout(buffer_reference, std430) readonly buffer Influences { Influence at[]; };
layout(buffer_reference, std430) readonly buffer Columns { vec4 at[]; };

layout(push_constant) uniform Constants {
    Floats rest;   // positions, then normals; and again for each morph target
    Words tangents;
    Floats posed;  // positions, then normals, then tangents
    Floats morph_weights;
    Influences influences;
    Columns joints;
    uint vertex_count;
    uint target_count;
    uint joint_count;
};

vec3 load(uint list, uint vertex) {
    uint first = 3u * (list * vertex_count + vertex);
    return vec3(rest.at[first], rest.at[first + 1u], rest.at[first + 2u]);
}

void store(uint list, uint vertex, vec3 value) {
    for (uint i = 0u; i < 3u; ++i) posed.at[3u * (list * vertex_count + vertex) + i] = value[i];
}

mat4 joint(uint index) {
    uint first = 4u * index;
    return mat4(joints.at[first], joints.at[first + 1u], joints.at[first + 2u], joints.at[first + 3u]);
}

void main() {
    uint vertex = gl_GlobalInvocationID.x + gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    if (vertex >= vertex_count) return;
    vec3 position = load(0u, vertex);
    vec3 normal = load(1u, vertex);
    vec4 tangent = unpackSnorm4x8(tangents.at[vertex]);
    for (uint target = 0u; target < target_count; ++target) {
        float weight = morph_weights.at[target];
        position += weight * load(2u * target + 2u, vertex);
        normal += weight * load(2u * target + 3u, vertex);
    }
    if (joint_count > 0u) {
        uvec4 indices = influences.at[vertex].joints;
        vec4 weights = influences.at[vertex].weights;
        mat4 skin = mat4(0.0);
        for (int i = 0; i < 4; ++i) skin += weights[i] * joint(indices[i]);
        position = (skin * vec4(position, 1.0)).xyz;
        mat3 linear = mat3(skin);
        mat3 cofactors = mat3(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
        float handedness = dot(linear[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
        normal = cofactors * normal * handedness;
        tangent = vec4(linear * tangent.xyz, tangent.w * handedness);
    }
    store(0u, vertex, position);
    store(1u, vertex, dot(normal, normal) > 0.0 ? normalize(normal) : normal);
    tangent.xyz *= inversesqrt(max(dot(tangent.xyz, tangent.xyz), 1e-30));
    Words(posed).at[6u * vertex_count + vertex] = packSnorm4x8(tangent);
}
