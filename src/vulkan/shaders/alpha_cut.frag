// Cuts a caster by its alpha map. The maps lie in a buffer and are filtered here, so one draw
// serves all of them on devices that cannot index textures. Only the top level is kept: a mipmap
// would thin or fatten leaves with distance.
#version 460
#include "draw_constants.glsl"

layout(location = 0) in vec3 cutout;
layout(location = 1) flat in float cutoff;
layout(location = 2) flat in uvec3 map;

// Two neighbouring texel coordinates, under a gnomon::vulkan::Wrap.
uvec2 wrapped(float first, float size, uint wrap) {
    vec2 centres = first + vec2(0.5, 1.5);
    vec2 repeated = fract(centres / size) * size;
    vec2 mirrored = size - abs(fract(centres / (2.0 * size)) * 2.0 * size - size);
    return uvec2(clamp(wrap == 0u ? repeated : wrap == 1u ? mirrored : centres, 0.0, size - 0.5));
}

float texel(uint index) {
    return float(bitfieldExtract(Words(arena).at[map.x + index / 4u], int(index % 4u) * 8, 8));
}

void main() {
    float alpha = cutout.z;
    if (map.x != kNone) {
        uvec2 size = uvec2(map.y & 0xFFFFu, map.y >> 16);
        vec2 place = cutout.xy * vec2(size) - 0.5;
        vec2 share = (map.z & 16u) != 0u ? step(0.5, fract(place)) : fract(place);
        uvec2 x = wrapped(floor(place.x), float(size.x), map.z & 3u);
        uvec2 y = wrapped(floor(place.y), float(size.y), (map.z >> 2) & 3u) * size.x;
        alpha *= mix(mix(texel(y.x + x.x), texel(y.x + x.y), share.x),
                     mix(texel(y.y + x.x), texel(y.y + x.y), share.x), share.y) / 255.0;
    }
    if (alpha < cutoff) {
        discard;
    }
}
