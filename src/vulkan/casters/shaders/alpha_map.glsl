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

float alpha_texel(uvec2 arena, uvec3 map, uint index) {
    return float(bitfieldExtract(Words(arena).at[map.x + index / 4u], int(index % 4u) * 8, 8));
}

// Every mode of wrapping is the same arithmetic: clamp, repeat, then fold about the map's end.
float alpha_at(uvec2 arena, uvec3 map, vec3 cutout) {
    if (map.x == kNone) {
        return cutout.z;
    }
    vec2 size = vec2(map.y & 0xFFFFu, map.y >> 16);
    uvec2 wrap = uvec2(map.z, map.z >> 2) & 3u;  // as gnomon::vulkan::Wrap
    vec2 period = mix(size, 2.0 * size, equal(wrap, uvec2(1u)));
    vec2 overhang = mix(vec2(1.6e7), vec2(0.0), equal(wrap, uvec2(2u)));

    vec2 place = clamp(cutout.xy * size - 0.5, -overhang, size - 1.0 + overhang);
    vec2 share = (map.z & 16u) != 0u ? step(0.5, fract(place)) : fract(place);
    vec2 first = floor(place) - period * floor((floor(place) + 0.5) * (1.0 / period));
    vec2 second = mix(first + 1.0, vec2(0.0), greaterThanEqual(first + 1.0, period));
    uvec4 texels = uvec4(min(vec4(first, second), 2.0 * size.xyxy - 1.0 - vec4(first, second)));
    uvec4 indices = texels.xzxz + texels.yyww * (map.y & 0xFFFFu);
    float above = mix(alpha_texel(arena, map, indices.x), alpha_texel(arena, map, indices.y), share.x);
    float below = mix(alpha_texel(arena, map, indices.z), alpha_texel(arena, map, indices.w), share.x);
    return cutout.z * (mix(above, below, share.y) / 255.0);
}
