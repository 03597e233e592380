#version 460
#include "frame.glsl"
#include "sky.glsl"

layout(location = 0) out vec4 radiance;

void main() { radiance = background(gl_FragCoord.xy); }
