#version 460
// The debug views of what the camera sees.
#include "frame.glsl"
#include "gbuffer.glsl"
#include "debug_target.glsl"

// As DebugView.
const uint kPosition = 1u, kNormal = 2u, kAlbedo = 3u, kSpecular = 4u, kVisibility = 5u, kLevels = 6u;
const uint kCost = 9u;

#ifdef SHADOWS_GNOMON
GnomonDebug probe(uint index, vec3 position, vec3 normal, vec2 pixel) {
    GnomonDebug found;
    found.found = false;
    vec3 to_light;
    if (index < frame.light_count && lights[index].shadow != kNoShadow &&
        falloff(lights[index], position, to_light) > 0.0) {
        found = gnomon_debug(lights[index].shadow, gnomon_receiver(position, normal, pixel, 0u));
    }
    return found;
}

// A hue for each level, chequered every 64 texels to show their size.
vec3 level_tint(vec3 position, vec3 normal, vec2 pixel) {
    GnomonDebug site = probe(frame.mask_light == ~0u ? 0u : frame.mask_light, position, normal, pixel);
    if (!site.found) return vec3(0.6);
    vec3 hue = 0.7 + 0.34 * cos(2.0 * kPi * (float(site.level) * 0.382 - vec3(0.0, 1.0, 2.0) / 3.0));
    ivec2 square = ivec2(site.texel) >> 6;
    return hue * (((square.x ^ square.y) & 1) == 0 ? 1.0 : 0.88);
}

vec3 redraw_tint(vec3 position, vec3 normal, vec2 pixel) {
    vec3 tint = vec3(0.6);
    uvec3 cell = light_cell(pixel, position);
    for (uint word = 0u; word < light_words(); ++word) {
        for (uint bits = lights_in(cell, word); bits != 0u; bits &= bits - 1u) {
            GnomonDebug site = probe(word * 32u + uint(findLSB(bits)), position, normal, pixel);
            if (site.found && site.redrawn) return vec3(1.15, 0.42, 0.34);
            if (site.found) tint = vec3(0.45, 0.9, 0.56);
        }
    }
    return tint;
}

// From black through purple, red and yellow to white, a quarter of the way for each factor of 4
// from 2 steps.
vec3 cost_color(Surface surface, vec3 position, vec2 pixel) {
    uint steps = 0u;
    uvec3 cell = light_cell(pixel, position);
    for (uint word = 0u; word < light_words(); ++word) {
        for (uint bits = lights_in(cell, word); bits != 0u; bits &= bits - 1u) {
            Light light = lights[word * 32u + uint(findLSB(bits))];
            vec3 to_light;
            if (light.shadow == kNoShadow || falloff(light, position, to_light) <= 0.0) continue;
            if (dot(surface.smooth_normal, to_light) <= 0.0) continue;
            GnomonReceiver receiver = gnomon_transparent_receiver(position, surface.geometric_normal, pixel, 0u);
            receiver.smooth_normal = surface.smooth_normal;
            receiver.thin = surface.thin;
            steps += gnomon_ray_cost(light.shadow, receiver);
        }
    }
    float heat = log2(max(float(steps), 1.0) / 2.0) / 2.0;
    vec3 color = mix(vec3(0.0), vec3(0.35, 0.05, 0.55), clamp(heat, 0.0, 1.0));
    color = mix(color, vec3(0.9, 0.2, 0.2), clamp(heat - 1.0, 0.0, 1.0));
    color = mix(color, vec3(1.0, 0.85, 0.1), clamp(heat - 2.0, 0.0, 1.0));
    return mix(color, vec3(1.0), clamp(heat - 3.0, 0.0, 1.0));
}
#endif

vec3 debug_color(ivec2 texel, vec4 shown) {
    if (debug.view == kVisibility) return vec3(shown.a);
    float depth = texelFetch(depth_texture, texel, 0).r;
    if (depth == 0.0) return vec3(0.10, 0.11, 0.14);
    vec2 pixel = vec2(texel) + 0.5;
    vec3 position = position_at(pixel, depth);
    Surface surface = surface_at(texel);
    const vec3 gamma = vec3(1.0 / 2.2);
    switch (debug.view) {
    case kPosition:
        return (position - debug.corner) / max(debug.size, 1e-20);
    case kNormal:
        return surface.normal * 0.5 + 0.5;
    case kAlbedo:
        return pow(surface.albedo, gamma);
    case kSpecular:
        return pow(mix(vec3(0.04), surface.albedo, surface.metallic), gamma) * mix(1.6, 0.6, surface.roughness);
    }
#ifdef SHADOWS_GNOMON
    if (debug.view == kCost) return cost_color(surface, position, pixel);
    vec3 tint = debug.view == kLevels ? level_tint(position, surface.geometric_normal, pixel)
                                      : redraw_tint(position, surface.geometric_normal, pixel);
    return tint * mix(0.15, 1.1, dot(shown.rgb, vec3(1.0 / 3.0)));
#else
    return shown.rgb;
#endif
}
