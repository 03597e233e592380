// What a triangle is made of, at a point whose barycentric weights are known.

// A triangle of the mesh that is being walked. Its rows are read where they are needed: held from
// the quad's test, they would cost more registers than the rest of the walk.
struct GnomonTriangle {
    uint instance;  // its row
    uint index;     // twice its quad's row, and one more for corners 0 2 3 than for 0 1 2
};

uint gnomon_quad_of(GnomonTriangle triangle) {
    return triangle.index / 2u;
}

bool gnomon_is_second(GnomonTriangle triangle) {
    return triangle.index % 2u == 1u;
}

// Of a row that has a value for each of the quad's corners, the triangle's three.
vec3 gnomon_at_corners(GnomonTriangle triangle, vec4 values) {
    return gnomon_is_second(triangle) ? values.xzw : values.xyz;
}

// What is needed to sample a triangle many times.
struct GnomonMaterial {
    uint map;     // its row, or 0
    uvec4 shape;  // the map's first row
    vec3 u;       // at the corners
    vec3 v;
    vec3 alpha;
    float cutoff;
};

GnomonMaterial gnomon_material_of(GnomonTriangle triangle) {
    uvec4 row = gnomon_words(triangle.instance + GNOMON_INSTANCE_MATERIAL);
    GnomonMaterial material = GnomonMaterial(row.w, gnomon_words(row.w), vec3(0.0), vec3(0.0), vec3(1.0), uintBitsToFloat(row.z));
    if (row.w != 0u) {
        material.u = gnomon_at_corners(triangle, uintBitsToFloat(gnomon_words(gnomon_quad_of(triangle) + GNOMON_QUAD_ROWS)));
        material.v = gnomon_at_corners(triangle, uintBitsToFloat(gnomon_words(gnomon_quad_of(triangle) + GNOMON_QUAD_ROWS + 1u)));
    }
    if ((row.y & GNOMON_HAS_COLORS) != 0u) {
        uvec4 colors = gnomon_words(gnomon_quad_of(triangle) + (row.y & GNOMON_LEAF_ROWS) - GNOMON_COLOR_ROWS);
        material.alpha = gnomon_at_corners(triangle, vec4(colors & 0xFFFFu)) / 65535.0;
    }
    return material;
}

// Where a bilinear sample of an alpha map lies.
struct GnomonTexels {
    uint row;      // of its tile's first plane
    uvec2 corner;  // in the tile
    vec2 blend;
};

GnomonTexels gnomon_find_texels(uint map, uvec4 shape, vec2 uv) {
    vec2 wrapped = fract(uv);
    if (shape.z != 0u) {
        uvec2 modes = uvec2(shape.z, shape.z >> 2u);
        wrapped = mix(wrapped, 1.0 - abs(fract(uv * 0.5) * 2.0 - 1.0), notEqual(modes & GNOMON_MIRRORS, uvec2(0u)));
        wrapped = mix(wrapped, clamp(uv, 0.0, 1.0), notEqual(modes & GNOMON_CLAMPS, uvec2(0u)));
        if ((shape.z & GNOMON_NEAREST) != 0u) {
            wrapped = (floor(min(wrapped, 0.9999999) * vec2(shape.xy)) + 0.5) / vec2(shape.xy);
        }
    }
    // Counted from the centre of the rim's texel. Below 2^15, the product divides by three.
    vec2 place = wrapped * vec2(shape.xy) + 0.5;
    uvec2 texel = min(uvec2(place), shape.xy);
    uvec3 tile = (uvec3(texel, shape.x) * 21846u) >> uvec3(16u);
    return GnomonTexels(map + 1u + (tile.y * (tile.z + 1u) + tile.x) * shape.w, texel - tile.xy * GNOMON_TILE_STEP, fract(place));
}

// From 0 to 255: the left two from the top, then the right two.
vec4 gnomon_four_texels(GnomonTexels texels, uint plane) {
    uvec4 tile = gnomon_words(texels.row + plane);
    uvec2 lines = texels.corner.y == 0u ? tile.xy : (texels.corner.y == 1u ? tile.yz : tile.zw);
    lines = lines >> uvec2(texels.corner.x * 8u);
    // Set in the low bits of 2^23, an integer becomes a float by one subtraction.
    return uintBitsToFloat((uvec4(lines, lines >> uvec2(8u)) & 255u) | 0x4B000000u) - 8388608.0;
}

float gnomon_bilinear(vec4 four, vec2 blend) {
    vec2 two = mix(four.xy, four.zw, blend.x);
    return mix(two.x, two.y, blend.y);
}

// 1 if there is no map.
float gnomon_mapped_alpha(GnomonMaterial material, vec2 uv) {
    float alpha = 1.0;
    if (material.map != 0u) {
        GnomonTexels texels = gnomon_find_texels(material.map, material.shape, uv);
        alpha = gnomon_bilinear(gnomon_four_texels(texels, 0u), texels.blend) / 255.0;
    }
    return alpha;
}

// The vertices' times the map's. The weights sum to 1.
float gnomon_alpha_at(GnomonMaterial material, vec3 weights) {
    float alpha = material.alpha.x + dot(material.alpha.yz - material.alpha.x, weights.yz);
    return alpha * gnomon_mapped_alpha(material, vec2(dot(material.u, weights), dot(material.v, weights)));
}

float gnomon_linear_channel(GnomonTexels texels, uint plane) {
    vec4 srgb = gnomon_four_texels(texels, plane) / 255.0;
    return gnomon_bilinear(mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec4(2.4)), greaterThan(srgb, vec4(0.04045))), texels.blend);
}

// What a translucent triangle lets through: see gnomon::Geometry.
vec3 gnomon_tint_at(GnomonTriangle triangle, vec3 weights) {
    GnomonMaterial material = gnomon_material_of(triangle);
    vec2 uv = vec2(dot(material.u, weights), dot(material.v, weights));
    float alpha = gnomon_alpha_at(material, weights);
    uint flags = gnomon_words(triangle.instance + GNOMON_INSTANCE_MATERIAL).y;
    vec4 tint = uintBitsToFloat(gnomon_words(triangle.instance + GNOMON_INSTANCE_TINT));
    float cover = alpha < material.cutoff ? 0.0 : ((flags & GNOMON_IS_BLENDED) != 0u ? alpha * tint.a : 1.0);
    vec3 color = tint.rgb;
    if (material.map != 0u && material.shape.w > 1u) {
        GnomonTexels texels = gnomon_find_texels(material.map, material.shape, uv);
        color.r *= gnomon_linear_channel(texels, 1u);
        color.g *= gnomon_linear_channel(texels, 2u);
        color.b *= gnomon_linear_channel(texels, 3u);
    }
    if ((flags & GNOMON_HAS_COLORS) != 0u) {
        uint colors = gnomon_quad_of(triangle) + (flags & GNOMON_LEAF_ROWS) - GNOMON_COLOR_ROWS;
        uvec4 green_blue = gnomon_words(colors + 1u);
        color *= vec3(dot(gnomon_at_corners(triangle, vec4(gnomon_words(colors) >> uvec4(16u))), weights),
                      dot(gnomon_at_corners(triangle, vec4(green_blue & 0xFFFFu)), weights),
                      dot(gnomon_at_corners(triangle, vec4(green_blue >> uvec4(16u))), weights)) / 65535.0;
    }
    return mix(vec3(1.0), color, cover);
}
