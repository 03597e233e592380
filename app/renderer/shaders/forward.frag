#version 460
#include "frame.glsl"
#include "surface.glsl"
#include "mesh_surface.glsl"
#include "shading.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out vec4 radiance;

void main() {
    vec3 position = position_at(gl_FragCoord.xy, surface_depth());
    float alpha;
    Surface surface = mesh_surface(position, alpha);
    if (cut_away()) discard;
    // The early test would take the rasteriser's depth, so it is off.
    if (HAS(kVast) && !kTransparent && surface_depth() < texelFetch(depth_texture, ivec2(gl_FragCoord.xy), 0).r) discard;
    if (kTransparent && frame.mask_blended && gl_FragCoord.z != veil_at(ivec2(gl_FragCoord.xy)).depth) discard;
    radiance = shade(surface, position, gl_FragCoord.xy);
    if (!kTransparent || frame.mask_blended) return;
    // Glass has already tinted what lies behind it, so it only adds its own light.
    bool tinted = material.transmission > 0.0 && !frame.transparent;
    float coverage = surface.catcher ? alpha * radiance.a : 1.0 - dot(transmittance(), kLuminance);
    radiance = vec4(radiance.rgb * alpha, tinted ? 0.0 : coverage);
}
