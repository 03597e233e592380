// Soft shadows of a light with a size.
//
// Walk out from the receiver along a spoke of the map. A blocker at distance t with a gap g hides
// the point t / g along the same spoke of the light's disc, and a run of blockers hides everything
// between its points. Each spoke keeps what is hidden as 32 bits of equal area, so blockers at
// different heights add up as they really do, without counting any part twice. (The bit mask is from
// Schwarz and Stamminger 2007; sweeping spokes spares visiting every texel.)

// The search's taps. For a sun, at most this many over the octaves of distance, and about this many over the area.
const float GNOMON_SOFT_SEARCH_OCTAVES = 18.0;
const float GNOMON_SOFT_SEARCH_AREA = 26.0;
const float GNOMON_SOFT_SEARCH_LAMP = 31.5;
const int GNOMON_SOFT_SPOKES = 16;
const int GNOMON_SOFT_EXTRA_SPOKES = 6;
const int GNOMON_SOFT_STEPS = 6;

// Texels for a unit of t, towards a point on the rim of the light. Away from a view's axis a sphere
// projects to an ellipse, stretched most in the radial direction.
vec2 gnomon_spoke(GnomonSite site, vec2 spread, float turns) {
    vec2 rim = gnomon_on_circle(turns);
    float secant = sqrt(1.0 + dot(site.off_axis, site.off_axis));
    return spread * (rim + site.off_axis * dot(rim, site.off_axis) / (1.0 + secant));
}

// The bits of a spoke that lie within a share of its length.
uint gnomon_bits_within(float radius, float dither) {
    float count = floor(32.0 * radius * radius + dither);
    return count >= 32.0 ? 0xFFFFFFFFu : (1u << uint(count)) - 1u;
}

// The bits that a surface hides between two taps, each x: its t; y: its gap.
uint gnomon_bits_between(vec2 a, vec2 b, float dither) {
    vec2 radii = vec2(a.x, b.x) / max(vec2(a.y, b.y), 1e-30);
    uint bits = gnomon_bits_within(min(radii.x, 1.0), dither) ^ gnomon_bits_within(min(radii.y, 1.0), dither);
    return min(a.y, b.y) > 0.0 ? bits : 0u;
}

// From 0 for equal gaps to 1 at the edge of a blocker with nothing beside it.
float gnomon_contrast(vec2 a, vec2 b) {
    return abs(a.y - b.y) / max(a.y + b.y, 1e-30);
}

// More contrast than this is a step from one blocker to another.
const float GNOMON_SOFT_STEP = 0.25;

// The map cannot show whether a low blocker goes on beneath a high one, so a sweep answers both ways.
// x: the share of the spoke that is hidden if it does not; y: if it does. z and w vote on that: the
// blocker over the receiver first steps down onto another, or onto nothing. Near steps count most.
vec4 gnomon_sweep(GnomonSite site, vec2 spoke, float centre_gap, float reach, float dither) {
    // The receiver's own plane may cut off the far end.
    uint hidden = ~gnomon_bits_within(1.0 / max(dot(site.slope, spoke), 0.5), dither);
    uint beneath = 0u;
    vec2 votes = vec2(0.0);
    bool voting = centre_gap > 0.0;
    bool stepped_up = false;  // from a lower blocker, which then surely goes on
    vec2 last = vec2(0.0, centre_gap);
    float last_clear = 0.0;
    for (int i = 1; i <= GNOMON_SOFT_STEPS; i++) {
        float share = (float(i) - dither) / (float(GNOMON_SOFT_STEPS) - dither);
        float t = reach * share * (0.3 + 0.7 * share);
        vec2 inner = last;
        vec2 outer = vec2(t, gnomon_gap(site, spoke * t));
        last = outer;
        // An edge may lie between the two. Close in on it; a mere slope loses its contrast meanwhile.
        for (int halving = 0; halving < 2 && gnomon_contrast(inner, outer) > GNOMON_SOFT_STEP; halving++) {
            float halfway = 0.5 * (inner.x + outer.x);
            vec2 middle = vec2(halfway, gnomon_gap(site, spoke * halfway));
            // A hole between two blockers is a tie, which rounding must not break.
            if (gnomon_contrast(inner, middle) < 0.999 * gnomon_contrast(middle, outer)) {
                hidden |= gnomon_bits_between(inner, middle, dither);
                inner = middle;
            } else {
                hidden |= gnomon_bits_between(middle, outer, dither);
                outer = middle;
            }
        }
        uint bridge = gnomon_bits_between(inner, outer, dither);
        if (gnomon_contrast(inner, outer) > GNOMON_SOFT_STEP) {
            float edge = 0.5 * (inner.x + outer.x);
            hidden |= gnomon_bits_between(inner, vec2(edge, inner.y), dither) |
                      gnomon_bits_between(vec2(edge, outer.y), outer, dither);
            bool down = outer.y < inner.y;
            hidden |= down && stepped_up ? bridge : 0u;
            beneath |= bridge;
            if (down && voting) {
                float nearness = reach / (edge + 1e-3 * reach);
                votes = nearness * nearness * (outer.y > 0.0 ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
                voting = false;
            }
            stepped_up = min(inner.y, outer.y) > 0.0 && (stepped_up || !down);
            last_clear = inner.y == 0.0 ? edge : last_clear;
        } else {
            hidden |= bridge;
        }
    }
    // A blocker that is still there where the map ends is taken to go on by the same ratio again.
    float further = last.x / max(last_clear, 1e-3 * last.x + 1e-30);
    hidden |= gnomon_bits_between(last, vec2(last.x * further, last.y), dither);
    return vec4(vec2(float(bitCount(hidden)), float(bitCount(hidden | beneath))) / 32.0, votes);
}

// The part of the light's disc between two neighbouring spokes. Angles are counted in spokes.
struct GnomonWedge {
    float rise;   // in the hidden share, from the one spoke to the other
    vec2 change;  // what halving has added to their sum
    float start;  // of the part that may be halved next
    float width;
    vec4 sides;  // gnomon_sweep's xy on either side of that part
};

// Where spokes differ much, a blocker's side lies between them.
bool gnomon_needs_halving(GnomonWedge wedge) {
    return wedge.width > 0.25 && abs(wedge.sides.z - wedge.sides.x) * wedge.width > 0.15;
}

// Corrects the trapezium rule by a spoke through the middle, and keeps the half that varies more.
GnomonWedge gnomon_halve(GnomonWedge wedge, vec2 middle) {
    GnomonWedge halved = wedge;
    halved.width *= 0.5;
    halved.change += halved.width * (middle - 0.5 * (wedge.sides.xy + wedge.sides.zw));
    bool later = abs(middle.x - wedge.sides.x) < abs(middle.x - wedge.sides.z);
    halved.sides = later ? vec4(middle, wedge.sides.zw) : vec4(wedge.sides.xy, middle);
    halved.start += later ? halved.width : 0.0;
    return halved;
}

// The sum of gnomon_sweep over evenly spaced spokes. More close in on the sides of blockers, or a small
// one would count as a whole number of spokes. One loop takes both, so that pixels sweep in step.
vec4 gnomon_sweep_round(GnomonSite site, vec2 spread, float centre_gap, float reach, float noise) {
    vec4 sums = vec4(0.0);
    vec2 first = vec2(0.0);
    vec2 last = vec2(0.0);
    GnomonWedge wedge = GnomonWedge(0.0, vec2(0.0), 0.0, 0.0, vec4(0.0));
    GnomonWedge before = wedge;
    int spokes = 0;
    int extra = 0;
    while (spokes < GNOMON_SOFT_SPOKES + 2) {  // the last two turns only close the circle
        bool halving = gnomon_needs_halving(wedge) && extra < GNOMON_SOFT_EXTRA_SPOKES;
        float angle = halving ? wedge.start + 0.5 * wedge.width : float(spokes);
        vec4 swept = vec4(0.0);
        if (halving || spokes < GNOMON_SOFT_SPOKES) {
            vec2 spoke = gnomon_spoke(site, spread, (angle + noise) / float(GNOMON_SOFT_SPOKES));
            swept = gnomon_sweep(site, spoke, centre_gap, min(reach, gnomon_room(site, spoke)),
                                 fract(noise + 0.618034 * angle));
        }
        if (halving) {
            wedge = gnomon_halve(wedge, swept.xy);
            extra++;
        } else {
            // What one spoke alone meets keeps all its weight, to stand for its like that fall between two.
            bool alone = abs(before.rise + wedge.rise) < 0.2 * abs(before.rise);
            bool shrunk = (before.change.x + wedge.change.x) * before.rise < 0.0;
            sums += swept + vec4(alone && shrunk ? -before.change : wedge.change, 0.0, 0.0);
            if (spokes == 0) {
                first = swept.xy;
                last = first;
            }
            vec2 next = spokes < GNOMON_SOFT_SPOKES ? swept.xy : first;
            before = wedge;
            wedge = GnomonWedge(next.x - last.x, vec2(0.0), angle - 1.0, 1.0, vec4(last, next));
            last = next;
            spokes++;
        }
    }
    return sums;
}

// The greatest gap that a blocker can have. A sun's rays leave the casters' box long before they pass
// its nearest corner, unless the sun is overhead. The tenth is the sweep's own margin.
float gnomon_greatest_gap(GnomonSite site, vec3 position) {
    vec4 size = gnomon_data(site.light + GNOMON_LIGHT_SIZE);
    vec3 travel = gnomon_data(site.light + GNOMON_LIGHT_CONE).xyz;
    vec3 ahead = (position - gnomon_data(site.light + GNOMON_LIGHT_CORNER).xyz) * sign(travel);
    vec3 rates = abs(travel) - size.x;  // of the ray that leaves last
    vec3 exits = max(ahead, 0.0) / max(rates, 1e-6) + 1e30 * step(rates, vec3(1e-6));
    float leaving = 1.1 * min(exits.x, min(exits.y, exits.z)) * site.per_metre;
    return site.perspective ? size.w - site.depth : min(size.w - site.depth, leaving);
}

// The penumbra of blockers whose gaps lie between `thinnest` and `widest`.
float gnomon_penumbra(GnomonSite site, vec2 spread, vec2 pixel, float sharp, float thinnest, float widest) {
    // Find the highest blocker that is near enough to matter. Nothing is known of its scale, so
    // the taps are spread evenly over the octaves of distance, until that would leave gaps for a small, high
    // blocker to hide in. From there they are spread evenly over the area.
    float noise = gnomon_noise(pixel);
    float centre_gap = gnomon_gap(site, vec2(0.0, 0.0));
    float highest = centre_gap;
    float nearest_clear = widest;
    float least = thinnest / widest;
    float growth = max(pow(0.25 / least, 2.0 / GNOMON_SOFT_SEARCH_OCTAVES) - 1.0, 0.4);
    float longest = 1.0 / GNOMON_SOFT_SEARCH_AREA;
    // A lamp's widest is only where its map ends, so no octave is likelier than another.
    if (site.perspective) {
        growth = pow(least, -2.0 / GNOMON_SOFT_SEARCH_LAMP) - 1.0;
        longest = 1.0;
    }
    float area = least * least;  // as a share of the widest disc's
    for (int i = 0; i < 64 && area < 1.0; i++) {
        float t = widest * sqrt(area);
        float gap = gnomon_gap(site, gnomon_spoke(site, spread, GNOMON_GOLDEN_TURN * float(i) + noise) * t);
        if (3.0 * gap > t) {
            highest = max(highest, gap);
        } else if (gap == 0.0) {
            nearest_clear = min(nearest_clear, t);
        }
        area += min(area * growth, longest);
    }
    bool umbra = sharp == 0.0 && nearest_clear >= min(3.0 * highest, widest);
    float lit = sharp;
    if (highest > thinnest && !umbra) {
        vec4 sums = gnomon_sweep_round(site, spread, centre_gap, min(1.1 * highest, widest), noise);
        // A low blocker that shows on most sides of a high one lies beneath it too, as a roof does
        // beneath its chimney. One that shows on one side ends there.
        float surrounded = smoothstep(0.4, 0.7, sums.z / max(sums.z + sums.w, 1e-6));
        float soft = clamp(1.0 - mix(sums.x, sums.y, surrounded) / float(GNOMON_SOFT_SPOKES), 0.0, 1.0);
        lit = mix(sharp, soft, smoothstep(1.0, 2.5, highest / thinnest));
    }
    return lit;
}

// `sharp` is the antialiased hard shadow, which stands wherever the penumbra is too thin to show.
float gnomon_soft(GnomonSite site, GnomonReceiver receiver, float sharp) {
    vec2 spread = gnomon_spread(site);
    float texels = max(spread.x, spread.y);
    vec3 ellipse = gnomon_pcf_ellipse(site);
    // The ellipse's shorter axis: a pixel's stretch along the view hides no penumbra across it.
    float minor = 0.5 * (ellipse.x + ellipse.z) - length(vec2(0.5 * (ellipse.x - ellipse.z), ellipse.y));
    float thinnest = minor / texels;
    float room = max(gnomon_room(site, vec2(texels, 0.0)), gnomon_room(site, vec2(-texels, 0.0)));
    float widest = min(gnomon_greatest_gap(site, receiver.position), room);
    float lit = sharp;
    if (widest > thinnest) {
        lit = gnomon_penumbra(site, spread, receiver.pixel, sharp, thinnest, widest);
    }
    return lit;
}
