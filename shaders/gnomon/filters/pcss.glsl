// Percentage-closer soft shadows (Fernando 2005), as other engines have them. One mean blocker sets
// one filter width, so near and far blockers merge; soft.glsl does not have that fault.

// The kernel's first row is x: search samples; y: filter samples; z: the pattern; w: the rotation. Its
// second is x and y: the least and greatest radius; z: the relative size; w: the first row of the Poisson
// disc, which has two points to a row. As a constant table, that would take scratch memory on AMD.

// One of `count` points in the unit disc or square, by a gnomon::SamplePattern.
vec2 gnomon_pcss_point(float pattern, uint disc, int index, int count, vec2 turn) {
    vec2 point = vec2(0.0);
    if (pattern == 0.0) {
        point = gnomon_on_circle(GNOMON_GOLDEN_TURN * float(index)) * sqrt((float(index) + 0.5) / float(count));
    } else if (pattern == 1.0) {
        vec4 pair = gnomon_data(disc + uint(index) / 2u);
        point = (index & 1) == 0 ? pair.xy : pair.zw;
    } else {
        uint columns = uint(ceil(sqrt(float(count)) - 0.01));
        vec2 cells = vec2(float(columns), float((uint(count) + columns - 1u) / columns));
        vec2 cell = vec2(float(uint(index) % columns), float(uint(index) / columns));
        point = (cell + 0.5) * 2.0 / cells - 1.0;
    }
    return vec2(point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x);
}

// The penumbra's radius in texels, before its limits.
float gnomon_pcss_radius(GnomonSite site, float relative_size, float gap) {
    // (receiver - blocker) / blocker, in distances from the light.
    float divisor = max(1.0 - site.depth - gap, 1e-6);
    if (site.perspective) {
        divisor = site.depth - gnomon_data(site.view + GNOMON_VIEW_SCALE).z;
    }
    return gap * (relative_size == 0.0 ? gnomon_spread(site).x : relative_size * site.rect.z / divisor);
}

float gnomon_pcss(GnomonSite site, vec2 pixel) {
    vec4 sampling = gnomon_data(site.light + GNOMON_LIGHT_KERNEL);
    vec4 sizes = gnomon_data(site.light + GNOMON_LIGHT_KERNEL + 1u);
    float turns = 0.0;
    if (sampling.w == 1.0) {
        turns = gnomon_noise(pixel);
    } else if (sampling.w == 2.0) {
        turns = gnomon_noise(pixel / 8.0);
    }
    vec2 turn = gnomon_on_circle(turns);

    float search = clamp(gnomon_pcss_radius(site, sizes.z, 1.0 - site.depth), sizes.x, sizes.y);
    // The receiver's own texel too, or a thin blocker could slip between the samples.
    float gaps = gnomon_gap(site, vec2(0.0, 0.0));
    float blockers = sign(gaps);
    for (int i = 0; i < int(sampling.x); i++) {
        float gap = gnomon_gap(site, gnomon_pcss_point(sampling.z, uint(sizes.w), i, int(sampling.x), turn) * search);
        gaps += gap;
        blockers += sign(gap);
    }
    float lit = 1.0;
    if (blockers > 0.0) {
        float radius = clamp(gnomon_pcss_radius(site, sizes.z, gaps / blockers), sizes.x, sizes.y);
        float sum = 0.0;
        for (int i = 0; i < int(sampling.y); i++) {
            sum += gnomon_compare(site, gnomon_pcss_point(sampling.z, uint(sizes.w), i, int(sampling.y), turn) * radius);
        }
        lit = sum / sampling.y;
    }
    return lit;
}
