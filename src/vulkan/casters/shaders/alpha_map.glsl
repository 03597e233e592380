// Alpha maps lie in a buffer and are filtered here, so one draw serves all of them on devices that
// cannot index textures. Only the top level is kept: a mipmap would thin or fatten leaves with
// distance.

// A vertex's u, v and alpha.
vec3 cutout_of(CasterRecord caster, uvec2 arena, uint vertex) {
    return load3(Floats(arena), caster.cutouts + 3u * vertex);
}

// The word of the first texel or kNone, the packed size, and the packed modes.
uvec3 map_at(uvec2 arena, uint header) {
    return header == kNone ? uvec3(kNone, 0u, 0u)
                           : uvec3(header + 2u, Words(arena).at[header], Words(arena).at[header + 1u]);
}

// For a tinted caster it is instead the tint's offset, anything, and kNone.
uvec3 alpha_map_of(CasterRecord caster, uvec2 arena) {
    return (caster.flags & kTinted) != 0u ? uvec3(caster.alpha_map, 0u, kNone) : map_at(arena, caster.alpha_map);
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
    uvec2 wrap = uvec2(map.z, map.z >> 2) & 3u;  // as gnomon::Wrap
    vec2 period = mix(size, 2.0 * size, equal(wrap, uvec2(1u)));
    vec2 overhang = mix(vec2(1.6e7), vec2(0.0), equal(wrap, uvec2(2u)));

    vec2 place = clamp(cutout.xy * size - 0.5, -overhang, size - 1.0 + overhang);
    vec2 share = (map.z & kMapNearest) != 0u ? step(0.5, fract(place)) : fract(place);
    vec2 first = floor(place) - period * floor((floor(place) + 0.5) * (1.0 / period));
    vec2 second = mix(first + 1.0, vec2(0.0), greaterThanEqual(first + 1.0, period));
    uvec4 texels = uvec4(min(vec4(first, second), 2.0 * size.xyxy - 1.0 - vec4(first, second)));
    uvec4 indices = texels.xzxz + texels.yyww * (map.y & 0xFFFFu);
    float above = mix(alpha_texel(arena, map, indices.x), alpha_texel(arena, map, indices.y), share.x);
    float below = mix(alpha_texel(arena, map, indices.z), alpha_texel(arena, map, indices.w), share.x);
    return cutout.z * (mix(above, below, share.y) / 255.0);
}

vec3 tint_color_of(uvec2 arena, uint tint, uint vertex) {
    uint colors = Words(arena).at[tint + kTintColors];
    return colors == kNone ? vec3(1.0) : load3(Floats(arena), colors + 3u * vertex);
}

// The share of the light's luminance that a tinted caster stops; gnomon::Geometry has the rule.
float tint_blocks(uvec2 arena, uint tint, vec3 cutout, vec3 vertex_color) {
    uvec3 map = map_at(arena, Words(arena).at[tint + kTintMap]);
    uint plane = ((map.y & 0xFFFFu) * (map.y >> 16) + 3u) / 4u;
    vec4 texel = vec4(1.0);  // alpha, red, green, blue
    for (uint i = 0u; i < ((map.z & kMapColored) != 0u ? 4u : 1u); i++) {
        float channel = alpha_at(arena, uvec3(map.x + i * plane, map.yz), vec3(cutout.xy, 1.0));
        texel = mix(texel, vec4(channel), equal(uvec4(0u, 1u, 2u, 3u), uvec4(i)));
    }
    float alpha = Floats(arena).at[tint + kTintOpacity] * texel.x * cutout.z;
    float passed = dot(vec3(0.2126, 0.7152, 0.0722), load3(Floats(arena), tint + kTintColor) * texel.yzw * vertex_color);
    float cover = Words(arena).at[tint + kTintBlended] != 0u ? alpha : 1.0;
    return alpha < Floats(arena).at[tint + kTintCutoff] ? 0.0 : cover * (1.0 - passed);
}
