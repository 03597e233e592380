// Soft shadows of a light with a size.
//
// Walk out from the receiver along a spoke of the map. A blocker at distance t with a gap g hides
// the point t / g along the same spoke of the light's disc, and a run of blockers hides everything
// between its points. Each spoke keeps what is hidden as 32 bits of equal area, so blockers at
// different heights add up as they really do, without counting any part twice. (The bit mask is from
// Schwarz and Stamminger 2007; sweeping spokes spares visiting every texel.)

const int GNOMON_SOFT_SEARCH = 32;
const int GNOMON_SOFT_SPOKES = 16;
const int GNOMON_SOFT_STEPS = 6;
const float GNOMON_GOLDEN_ANGLE = 2.39996323;

// Texels for a unit of t, towards a point on the rim of the light. Away from a view's axis a sphere
// projects to an ellipse, stretched most in the radial direction.
vec2 gnomon_spoke(GnomonSite site, vec2 spread, float angle) {
    vec2 rim = vec2(cos(angle), sin(angle));
    float secant = sqrt(1.0 + dot(site.off_axis, site.off_axis));
    return spread * (rim + site.off_axis * dot(rim, site.off_axis) / (1.0 + secant));
}

// The bits of a spoke that lie within a share of its length.
uint gnomon_bits_within(float radius, float dither) {
    float count = floor(32.0 * radius * radius + dither);
    if (count >= 32.0) {
        return 0xFFFFFFFFu;
    }
    return (1u << uint(count)) - 1u;
}

// The share of one spoke of the light that is hidden, by blockers out to `reach`.
float gnomon_sweep(GnomonSite site, vec2 spoke, float centre_gap, float reach, float dither) {
    // The receiver's own plane may cut off the far end.
    uint hidden = ~gnomon_bits_within(1.0 / max(dot(site.slope, spoke), 0.5), dither);
    float last_t = 0.0;
    float last_gap = centre_gap;
    for (int i = 1; i <= GNOMON_SOFT_STEPS; i++) {
        float share = (float(i) - dither) / (float(GNOMON_SOFT_STEPS) - dither);
        float t = reach * share * (0.3 + 0.7 * share);
        float gap = gnomon_gap(site, spoke * t);
        if (gap > 0.0 || last_gap > 0.0) {
            vec2 ends = vec2(last_t, t);
            vec2 gaps = vec2(last_gap, gap);
            if (gap == 0.0 || last_gap == 0.0) {
                // A blocker's edge lies between the two. Close in on it.
                float blocked = t;
                float clear = last_t;
                if (gap == 0.0) {
                    blocked = last_t;
                    clear = t;
                }
                ends.x = blocked;
                gaps = vec2(max(gap, last_gap), max(gap, last_gap));
                for (int halving = 0; halving < 2; halving++) {
                    float middle = 0.5 * (blocked + clear);
                    float there = gnomon_gap(site, spoke * middle);
                    if (there > 0.0) {
                        blocked = middle;
                        gaps.y = there;
                    } else {
                        clear = middle;
                    }
                }
                ends.y = 0.5 * (blocked + clear);
            }
            hidden |= gnomon_bits_within(ends.x / gaps.x, dither) ^ gnomon_bits_within(ends.y / gaps.y, dither);
        }
        last_t = t;
        last_gap = gap;
    }
    // A blocker that is still there where the map's margin ends is taken to go on.
    if (last_gap > 0.0) {
        hidden |= ~gnomon_bits_within(last_t / last_gap, dither);
    }
    return float(bitCount(hidden)) / 32.0;
}

// `sharp` is the antialiased hard shadow, which stands wherever the penumbra is too thin to show.
float gnomon_soft(GnomonSite site, vec2 pixel, float sharp) {
    vec2 spread = gnomon_spread(site);
    float texels = max(spread.x, spread.y);
    vec3 ellipse = gnomon_pcf_ellipse(site);
    // The ellipse's shorter axis: a pixel's stretch along the view hides no penumbra across it.
    float minor = 0.5 * (ellipse.x + ellipse.z) - length(vec2(0.5 * (ellipse.x - ellipse.z), ellipse.y));
    float thinnest = minor / texels;
    float widest = min(gnomon_data(site.light + GNOMON_LIGHT_SIZE).w - site.depth, site.reach / texels);
    if (widest <= thinnest) {
        return sharp;
    }

    // Find the highest blocker that is near enough to matter. Nothing is known of its scale, so
    // the taps are spread evenly over the octaves of distance.
    float noise = gnomon_noise(pixel);
    float centre_gap = gnomon_gap(site, vec2(0.0, 0.0));
    float highest = centre_gap;
    float nearest_clear = widest;
    float growth = pow(widest / thinnest, 1.0 / float(GNOMON_SOFT_SEARCH - 1));
    float t = thinnest;
    for (int i = 0; i < GNOMON_SOFT_SEARCH; i++) {
        float angle = GNOMON_GOLDEN_ANGLE * float(i) + 6.2831853 * noise;
        float gap = gnomon_gap(site, gnomon_spoke(site, spread, angle) * t);
        if (3.0 * gap > t) {
            highest = max(highest, gap);
        } else if (gap == 0.0) {
            nearest_clear = min(nearest_clear, t);
        }
        t *= growth;
    }
    if (highest <= thinnest) {
        return sharp;
    }
    if (sharp == 0.0 && nearest_clear >= min(3.0 * highest, widest)) {
        return 0.0;
    }

    float reach = min(1.1 * highest, widest);
    float hidden = 0.0;
    for (int i = 0; i < GNOMON_SOFT_SPOKES; i++) {
        float angle = 6.2831853 * (float(i) + noise) / float(GNOMON_SOFT_SPOKES);
        float dither = fract(noise + 0.618034 * float(i));
        hidden += gnomon_sweep(site, gnomon_spoke(site, spread, angle), centre_gap, reach, dither);
    }
    float soft = 1.0 - hidden / float(GNOMON_SOFT_SPOKES);
    return mix(sharp, soft, smoothstep(1.0, 2.5, highest / thinnest));
}
