// Fixed square kernels of texels.

// The 5x5 tent from nine bilinear comparisons (Castano 2013). Each gives the offsets of its three
// taps, and their weights, along one axis, for a sub-texel position s.
vec3 gnomon_tent_weights(float s) {
    return vec3(4.0 - 3.0 * s, 7.0, 1.0 + 3.0 * s);
}

vec3 gnomon_tent_offsets(float s) {
    return vec3(3.0 - 2.0 * s, 3.0 + s, s) / gnomon_tent_weights(s) + vec3(-2.0, 0.0, 2.0) - s;
}

float gnomon_tent(GnomonSite site) {
    vec2 s = fract(site.texel + 0.5);
    vec3 column_weights = gnomon_tent_weights(s.x);
    vec3 row_weights = gnomon_tent_weights(s.y);
    vec3 columns = gnomon_tent_offsets(s.x);
    vec3 rows = gnomon_tent_offsets(s.y);
    float sum = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            sum += column_weights[x] * row_weights[y] * gnomon_compare(site, vec2(columns[x], rows[y]));
        }
    }
    return sum / 144.0;
}

// `size` texels each way, around an offset from the receiver.
float gnomon_box(GnomonSite site, vec2 centre, float size) {
    int radius = int(0.5 * size);
    float sum = 0.0;
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            sum += gnomon_compare(site, centre + vec2(float(x), float(y)));
        }
    }
    return sum / (size * size);
}

// The kernel row holds the size, and the taps as in gnomon::SquareTaps.
float gnomon_square(GnomonSite site) {
    vec4 kernel = gnomon_data(site.light + GNOMON_LIGHT_KERNEL);
    float lit = 1.0;
    if (kernel.y == 2.0) {
        lit = gnomon_tent(site);
    } else {
        lit = gnomon_box(site, kernel.y == 1.0 ? 0.5 - fract(site.texel) : vec2(0.0), kernel.x);
    }
    return lit;
}
