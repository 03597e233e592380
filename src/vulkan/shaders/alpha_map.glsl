// Alpha maps lie in a buffer and are filtered here, so one draw serves all of them on devices that
// cannot index textures. Only the top level is kept: a mipmap would thin or fatten leaves with
// distance.

// A vertex's u, v and alpha.
vec3 cutout_of(Caster caster, uvec2 arena, uint vertex) {
    return load3(Floats(arena), caster.cutouts + 3u * vertex);
}

// The word of the first texel or kNone, the packed size, and the packed modes.
uvec3 alpha_map_of(Caster caster, uvec2 arena) {
    uint header = caster.alpha_map;
    return header == kNone ? uvec3(kNone, 0u, 0u)
                           : uvec3(header + 2u, Words(arena).at[header], Words(arena).at[header + 1u]);
}

// Two neighbouring texel coordinates, under a gnomon::vulkan::Wrap.
uvec2 wrapped(float first, float size, uint wrap) {
    vec2 centres = first + vec2(0.5, 1.5);
    vec2 repeated = fract(centres / size) * size;
    vec2 mirrored = size - abs(fract(centres / (2.0 * size)) * 2.0 * size - size);
    return uvec2(clamp(wrap == 0u ? repeated : wrap == 1u ? mirrored : centres, 0.0, size - 0.5));
}

float alpha_texel(uvec2 arena, uvec3 map, uint index) {
    return float(bitfieldExtract(Words(arena).at[map.x + index / 4u], int(index % 4u) * 8, 8));
}

float alpha_at(uvec2 arena, uvec3 map, vec3 cutout) {
    if (map.x == kNone) {
        return cutout.z;
    }
    uvec2 size = uvec2(map.y & 0xFFFFu, map.y >> 16);
    vec2 place = cutout.xy * vec2(size) - 0.5;
    vec2 share = (map.z & 16u) != 0u ? step(0.5, fract(place)) : fract(place);
    uvec2 x = wrapped(floor(place.x), float(size.x), map.z & 3u);
    uvec2 y = wrapped(floor(place.y), float(size.y), (map.z >> 2) & 3u) * size.x;
    float above = mix(alpha_texel(arena, map, y.x + x.x), alpha_texel(arena, map, y.x + x.y), share.x);
    float below = mix(alpha_texel(arena, map, y.y + x.x), alpha_texel(arena, map, y.y + x.y), share.x);
    return cutout.z * (mix(above, below, share.y) / 255.0);
}
