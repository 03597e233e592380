#version 460
#include "frame.glsl"
#include "surface.glsl"
#include "mesh_surface.glsl"
#include "shading.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out vec4 radiance;

void main() {
    vec3 position = position_at(gl_FragCoord.xy, gl_FragCoord.z);
    float alpha;
    Surface surface = mesh_surface(position, alpha);
    if (cut_away()) discard;
    radiance = shade(surface, position, gl_FragCoord.xy);
    if (kTransparent) radiance.a = surface.catcher ? alpha * radiance.a : alpha;
}
