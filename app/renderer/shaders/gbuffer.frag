#version 460
#include "frame.glsl"
#include "surface.glsl"
#include "mesh_surface.glsl"

layout(location = 0) out uvec4 first;
layout(location = 1) out uvec4 second;

void main() {
    float alpha;
    PackedSurface bits = pack_surface(mesh_surface(position_at(gl_FragCoord.xy, surface_depth()), alpha));
    if (cut_away()) discard;
    first = bits.first;
    second = bits.second;
#ifdef VAST
    gl_FragDepth = surface_depth();
#endif
}
