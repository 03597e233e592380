#include "../../casters/shaders/records.glsl"

layout(push_constant) uniform Constants {
    mat4 clip_from_anchor;
    vec4 anchor_high;
    vec4 anchor_low;
    Casters casters;
    uvec2 arena;
};
