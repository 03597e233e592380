// What a triangle is made of, at a point whose barycentric weights are known.

// A triangle of the mesh that is being walked.
struct GnomonTriangle {
    uint instance;  // rows
    uint quad;
    bool second;    // corners 0 2 3, not 0 1 2
};

// The weights of the quad's four corners.
vec4 gnomon_quad_weights(GnomonTriangle triangle, vec3 weights) {
    vec3 unit = weights / (weights.x + weights.y + weights.z);
    return triangle.second ? vec4(unit.x, 0.0, unit.yz) : vec4(unit, 0.0);
}

// Where a bilinear sample of an alpha map lies.
struct GnomonTexels {
    uint row;      // of its tile's first plane
    uvec2 corner;  // in the tile
    vec2 blend;
    bool tinted;
};

GnomonTexels gnomon_find_texels(uint map, uint quad, vec4 weights) {
    uvec4 head = gnomon_words(map);
    vec2 uv = vec2(dot(uintBitsToFloat(gnomon_words(quad + GNOMON_QUAD_ROWS)), weights),
                   dot(uintBitsToFloat(gnomon_words(quad + GNOMON_QUAD_ROWS + 1u)), weights));
    uvec2 modes = uvec2(head.z, head.z >> 2u);
    vec2 wrapped = mix(fract(uv), 1.0 - abs(fract(uv * 0.5) * 2.0 - 1.0), notEqual(modes & GNOMON_MIRRORS, uvec2(0u)));
    wrapped = mix(wrapped, clamp(uv, 0.0, 1.0), notEqual(modes & GNOMON_CLAMPS, uvec2(0u)));
    // Counted from the centre of the rim's texel.
    vec2 place = wrapped * vec2(head.xy) + 0.5;
    uvec2 texel = min(uvec2(place), head.xy);
    uvec2 tile = texel / GNOMON_TILE_STEP;
    vec2 blend = place - vec2(texel);
    return GnomonTexels(map + 1u + (tile.y * (head.x / GNOMON_TILE_STEP + 1u) + tile.x) * head.w,
                        texel - tile * GNOMON_TILE_STEP,
                        (head.z & GNOMON_NEAREST) != 0u ? step(vec2(0.5), blend) : blend, head.w > 1u);
}

// Planes past the first are sRGB.
float gnomon_sample_plane(GnomonTexels texels, uint plane) {
    uvec4 tile = gnomon_words(texels.row + plane);
    uvec2 lines = texels.corner.y == 0u ? tile.xy : (texels.corner.y == 1u ? tile.yz : tile.zw);
    lines = lines >> uvec2(texels.corner.x * 8u);
    vec4 four = vec4(uvec4(lines, lines >> uvec2(8u)) & 255u) / 255.0;
    if (plane > 0u) {
        four = mix(four / 12.92, pow((four + 0.055) / 1.055, vec4(2.4)), greaterThan(four, vec4(0.04045)));
    }
    vec2 two = mix(four.xy, four.zw, texels.blend.x);
    return mix(two.x, two.y, texels.blend.y);
}

// Linear r, g and b, which are 1 unless `colored`, and alpha: the vertices' times the map's.
vec4 gnomon_surface_color(uvec4 material, uint quad, vec4 weights, bool colored) {
    vec4 color = vec4(1.0);
    if ((material.y & GNOMON_HAS_COLORS) != 0u) {
        uint row = quad + (material.y & GNOMON_LEAF_ROWS) - GNOMON_COLOR_ROWS;
        uvec4 first = gnomon_words(row);
        color.a = dot(vec4(first & 0xFFFFu), weights) / 65535.0;
        if (colored) {
            uvec4 second = gnomon_words(row + 1u);
            color = vec4(vec3(dot(vec4(first >> uvec4(16u)), weights), dot(vec4(second & 0xFFFFu), weights),
                              dot(vec4(second >> uvec4(16u)), weights)) / 65535.0, color.a);
        }
    }
    if (material.w != 0u) {
        GnomonTexels texels = gnomon_find_texels(material.w, quad, weights);
        color.a *= gnomon_sample_plane(texels, 0u);
        if (colored && texels.tinted) {
            color *= vec4(gnomon_sample_plane(texels, 1u), gnomon_sample_plane(texels, 2u),
                          gnomon_sample_plane(texels, 3u), 1.0);
        }
    }
    return color;
}

// What a translucent triangle lets through: see gnomon::Geometry.
vec3 gnomon_tint_at(GnomonTriangle triangle, vec3 weights) {
    uvec4 material = gnomon_words(triangle.instance + GNOMON_INSTANCE_MATERIAL);
    vec4 tint = uintBitsToFloat(gnomon_words(triangle.instance + GNOMON_INSTANCE_TINT));
    vec4 color = gnomon_surface_color(material, triangle.quad, gnomon_quad_weights(triangle, weights), true);
    float cover = (material.y & GNOMON_IS_BLENDED) != 0u ? color.a * tint.a : 1.0;
    return mix(vec3(1.0), tint.rgb * color.rgb, color.a < uintBitsToFloat(material.z) ? 0.0 : cover);
}
