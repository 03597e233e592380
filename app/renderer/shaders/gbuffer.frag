#version 460
#include "frame.glsl"
#include "surface.glsl"
#include "mesh_surface.glsl"

layout(location = 0) out uvec4 packed_surface;
layout(location = 1) out vec4 emission;

void main() {
    float alpha;
    Surface surface = mesh_surface(position_at(gl_FragCoord.xy, gl_FragCoord.z), alpha);
    if (cut_away()) discard;
    packed_surface = pack_surface(surface);
    emission = vec4(surface.emission, 0.0);
}
