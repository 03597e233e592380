// Percentage-closer soft shadows (Fernando 2005), as other engines have them. One mean blocker sets
// one filter width, so near and far blockers merge; soft.glsl does not have that fault.

// Best-candidate points in the unit disc: every prefix is a Poisson disc.
const vec2 GNOMON_POISSON[64] = vec2[64](
    vec2(0.091, 0.081), vec2(-0.589, -0.373), vec2(0.265, -0.662), vec2(-0.549, 0.386),
    vec2(0.483, 0.582), vec2(0.732, -0.182), vec2(-0.093, 0.774), vec2(-0.173, -0.740),
    vec2(-0.218, -0.252), vec2(-0.714, 0.000), vec2(0.701, 0.245), vec2(-0.098, 0.394),
    vec2(0.668, -0.548), vec2(0.294, -0.318), vec2(-0.370, 0.070), vec2(-0.394, 0.787),
    vec2(0.219, 0.426), vec2(0.386, 0.141), vec2(-0.573, -0.695), vec2(0.250, 0.847),
    vec2(-0.793, 0.257), vec2(0.028, -0.418), vec2(0.866, 0.040), vec2(-0.872, -0.239),
    vec2(0.113, -0.870), vec2(-0.349, -0.475), vec2(0.024, -0.166), vec2(0.538, -0.332),
    vec2(-0.136, 0.100), vec2(-0.333, 0.532), vec2(0.560, -0.028), vec2(-0.593, 0.660),
    vec2(-0.470, -0.120), vec2(0.744, 0.459), vec2(0.490, -0.714), vec2(0.465, 0.797),
    vec2(0.051, 0.569), vec2(0.479, 0.343), vec2(-0.394, -0.810), vec2(0.319, -0.099),
    vec2(-0.096, -0.923), vec2(0.065, 0.873), vec2(0.812, -0.396), vec2(0.427, -0.505),
    vec2(-0.735, 0.492), vec2(-0.580, 0.182), vec2(-0.353, 0.290), vec2(-0.152, -0.504),
    vec2(0.059, 0.269), vec2(0.304, -0.884), vec2(0.089, -0.627), vec2(-0.715, -0.570),
    vec2(-0.923, 0.087), vec2(-0.146, 0.577), vec2(0.294, 0.650), vec2(0.910, 0.217),
    vec2(-0.705, -0.175), vec2(0.927, -0.153), vec2(0.148, 0.715), vec2(-0.217, 0.905),
    vec2(-0.169, -0.069), vec2(-0.442, -0.306), vec2(-0.831, -0.423), vec2(0.152, -0.351));

// One of `count` points in the unit disc or square, by a gnomon::SamplePattern.
vec2 gnomon_pcss_point(float pattern, int index, int count, vec2 turn) {
    vec2 point = GNOMON_POISSON[index];
    if (pattern == 0.0) {
        float angle = GNOMON_GOLDEN_ANGLE * float(index);
        point = vec2(cos(angle), sin(angle)) * sqrt((float(index) + 0.5) / float(count));
    } else if (pattern == 2.0) {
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
    // Search and filter samples, pattern, rotation; then the radius's limits and the relative size.
    vec4 sampling = gnomon_data(site.light + GNOMON_LIGHT_KERNEL);
    vec4 sizes = gnomon_data(site.light + GNOMON_LIGHT_KERNEL + 1u);
    float angle = 0.0;
    if (sampling.w == 1.0) {
        angle = 6.2831853 * gnomon_noise(pixel);
    } else if (sampling.w == 2.0) {
        angle = 6.2831853 * gnomon_noise(pixel / 8.0);
    }
    vec2 turn = vec2(cos(angle), sin(angle));

    float search = clamp(gnomon_pcss_radius(site, sizes.z, 1.0 - site.depth), sizes.x, sizes.y);
    // The receiver's own texel too, or a thin blocker could slip between the samples.
    float gaps = gnomon_gap(site, vec2(0.0, 0.0));
    float blockers = sign(gaps);
    for (int i = 0; i < int(sampling.x); i++) {
        float gap = gnomon_gap(site, gnomon_pcss_point(sampling.z, i, int(sampling.x), turn) * search);
        gaps += gap;
        blockers += sign(gap);
    }
    if (blockers == 0.0) {
        return 1.0;
    }

    float radius = clamp(gnomon_pcss_radius(site, sizes.z, gaps / blockers), sizes.x, sizes.y);
    float sum = 0.0;
    for (int i = 0; i < int(sampling.y); i++) {
        sum += gnomon_compare(site, gnomon_pcss_point(sampling.z, i, int(sampling.y), turn) * radius);
    }
    return sum / sampling.y;
}
