#version 460
#include "deferred.glsl"

layout(location = 0) out vec4 radiance;

void main() { radiance = light_pixel(ivec2(gl_FragCoord.xy)); }
