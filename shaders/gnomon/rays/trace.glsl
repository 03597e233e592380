// The method of rays: what casters let through of one light, to one receiver.

#ifndef GNOMON_TRANSLUCENT
#define GNOMON_TRANSLUCENT true
#endif
#define GNOMON_ANTIALIASES ((GNOMON_FILTERS & 1u) != 0u)

#include "layout.glsl"
#include "bundle.glsl"
#include "samples.glsl"
#include "material.glsl"
#include "contact.glsl"
#include "one_ray.glsl"
#include "triangle.glsl"
#include "tint.glsl"
#include "walk.glsl"
#include "aim.glsl"

// A bundle costs as many triangles as it covers. Past these steps, single rays are cheaper.
const uint GNOMON_PIXEL_PATIENCE = 192u;
const uint GNOMON_LIGHT_PATIENCE = 2048u;

// A broad penumbra is walked again while all its walks have taken no more than these.
const uint GNOMON_FEW_STEPS = 48u;

// Finds the rays that no opaque caster blocks.
GnomonWalk gnomon_open_rays(GnomonAim aim) {
    GnomonWalk walk = GnomonWalk(aim.open, vec3(1.0), false, false);
    bool soft = GNOMON_SOFT_LIGHTS && aim.kind == GNOMON_LIGHT_RAYS;
    if (soft) {
        GnomonBundle cone = aim.bundle;
        cone.spread = vec2(0.0, 1.0);
        walk = gnomon_walk(GNOMON_LIGHT_RAYS, cone, aim.contact, aim.open, GNOMON_LIGHT_PATIENCE);
    } else if (GNOMON_ANTIALIASES && aim.kind == GNOMON_PIXEL_RAYS) {
        walk = gnomon_walk(GNOMON_PIXEL_RAYS, aim.bundle, aim.contact, uvec4(aim.open.x, 0u, 0u, 0u), GNOMON_PIXEL_PATIENCE);
    }
    // What a bundle left unsettled: a ray for each stratum of a light, or one for the pixel.
    uint unsettled = walk.finished ? 0u : gnomon_strata_of(walk.open);
    while (unsettled != 0u) {
        GnomonStratum stratum = gnomon_next_stratum(GNOMON_LIGHT_RAYS, walk.open & unsettled);
        uint others = soft ? ~stratum.bits : 0u;
        vec2 place = gnomon_place_of(soft ? GNOMON_LIGHT_RAYS : GNOMON_ONE_RAY, aim.bundle.pattern, stratum.ray);
        GnomonBundle ray = gnomon_ray_of(aim.bundle, place);
        ray.start = aim.bundle.start;  // as it is already, which a compiler cannot tell
        GnomonWalk single = gnomon_walk(GNOMON_ONE_RAY, ray, aim.contact, uvec4(1u, 0u, 0u, 0u), GNOMON_MOST_STEPS);
        unsettled &= others;
        walk.open &= single.open.x == 0u ? others : 0xFFFFFFFFu;
    }
    return walk;
}

// Rays are even over a light's area. The solid angle about one falls as the cube of its length.
float gnomon_solid_angle_at(GnomonBundle bundle, vec2 place) {
    vec3 ray = (bundle.way + (bundle.a * place.x + bundle.b * place.y) * bundle.spread.y) / gnomon_largest(abs(bundle.way));
    float nearness = inversesqrt(max(dot(ray, ray), 1e-6));
    return nearness * nearness * nearness;
}

float gnomon_lit_share(GnomonAim aim, uvec4 open) {
    uvec4 whole = gnomon_rays_above(aim, aim.horizon);
    float share = gnomon_count_rays(open) / max(gnomon_count_rays(whole), 1.0);
    if (GNOMON_SOFT_LIGHTS && aim.kind == GNOMON_LIGHT_RAYS && share > 0.0 && share < 1.0) {
        bool wide = gnomon_largest(abs(aim.bundle.a) + abs(aim.bundle.b)) >
                    ((aim.contact.flags & GNOMON_IS_SHAPED) != 0u ? 0.02 : 0.2) * gnomon_largest(abs(aim.bundle.way));
        vec2 sums = vec2(0.0);
        for (uint ray = 0u; wide && ray < 32u; ray++) {
            uint stratum = 1u << ray;
            sums += vec2(gnomon_count_rays(open & stratum), gnomon_count_rays(whole & stratum)) *
                    gnomon_solid_angle_at(aim.bundle, gnomon_place_of(GNOMON_LIGHT_RAYS, aim.bundle.pattern, ray));
        }
        share = wide ? sums.x / sums.y : share;
    }
    return share;
}

// What opaque casters leave of a light.
struct GnomonOpening {
    GnomonAim aim;  // whose open rays are now those that got through
    float share;
    bool broad;
};

GnomonOpening gnomon_walk_once(GnomonAim aim) {
    GnomonWalk walk = gnomon_open_rays(aim);
    GnomonOpening opening = GnomonOpening(aim, gnomon_lit_share(aim, walk.open), walk.broad);
    // If this walk is wholly blocked, what another lets through still needs a ray for its tint.
    opening.aim.open = gnomon_has_rays(walk.open) ? walk.open : uvec4(1u, 0u, 0u, 0u);
    return opening;
}

// Across a broad penumbra each of the light's rays would show as a step. There, while walks are
// cheap, the pattern is turned to each of its four sides, which puts new rays between the old.
GnomonOpening gnomon_walk_turning(GnomonAim first) {
    GnomonAim aim = first;
    float share = 0.0;
    float walks = 0.0;
    while (true) {
        GnomonOpening once = gnomon_walk_once(aim);
        aim.open = once.aim.open;
        walks += 1.0;
        share += (once.share - share) / walks;
        if (!once.broad || share == 0.0 || share == 1.0 || walks == 4.0 || gnomon_steps > GNOMON_FEW_STEPS) {
            break;
        }
        // Half turns interleave best, so one comes first.
        vec3 a = aim.bundle.a;
        aim.bundle.a = walks == 2.0 ? aim.bundle.b : -a;
        aim.bundle.b = walks == 2.0 ? -a : -aim.bundle.b;
        aim.open = uvec4(0xFFFFFFFFu);
    }
    return GnomonOpening(aim, share, false);
}

// The mean of what translucent casters let through of the open rays. Bits cannot hold a colour, so
// the bundle only asks whether any is near. If one is, a ray goes for each stratum of a light, or
// for each row of a pixel.
vec3 gnomon_mean_tint(GnomonAim aim) {
    uvec4 open = aim.open;
    bool clear = false;
    if (aim.kind != GNOMON_ONE_RAY) {
        clear = gnomon_walk(GNOMON_TINT_SEARCH, aim.bundle, aim.contact, open, GNOMON_MOST_STEPS).finished;
    }
    vec4 sum = vec4(clear ? 1.0 : 0.0);
    uint left = clear ? 0u : gnomon_strata_of(open);
    while (left != 0u) {
        GnomonStratum stratum = gnomon_next_stratum(aim.kind, open & left);
        vec2 place = gnomon_place_of(aim.kind, aim.bundle.pattern, stratum.ray);
        float weight = gnomon_count_rays(open & stratum.bits) * gnomon_solid_angle_at(aim.bundle, place);
        left &= ~stratum.bits;
        GnomonWalk walk = gnomon_walk(GNOMON_TINT_RAY, gnomon_ray_of(aim.bundle, place), aim.contact,
                                      uvec4(1u, 0u, 0u, 0u), GNOMON_MOST_STEPS);
        sum += vec4(walk.tint, 1.0) * weight;
    }
    return sum.rgb / sum.a;
}

bool gnomon_is_finite(GnomonReceiver receiver) {
    vec3 sum = receiver.position + receiver.normal + receiver.smooth_normal;
    uint bits = floatBitsToUint(sum.x + sum.y + sum.z + receiver.footprint + receiver.tolerance);
    return (bits & 0x7F800000u) != 0x7F800000u;
}

// Whether a lamp's range and cone hold the point.
bool gnomon_reaches(vec3 from_lamp, float range, vec4 cone) {
    float away = length(from_lamp);
    return away > 0.0 && away <= range * 1.001 && dot(from_lamp, cone.xyz) >= cone.w * away;
}

// Words of another version's planner give a black picture. None at all, as in a zeroed buffer, do not.
bool gnomon_words_match() {
    uint version = gnomon_words(GNOMON_WORDS_HEAD).x;
    return version == GNOMON_WORDS_VERSION || version == 0u;
}

// `mapped` is what maps let through, for a light that has them too.
vec3 gnomon_trace(uint light, GnomonReceiver receiver, float mapped) {
    gnomon_steps = 0u;
    uvec4 head = gnomon_words(GNOMON_WORDS_HEAD);
    vec3 result = vec3(mapped);
    if (light < head.y && gnomon_is_finite(receiver)) {
        uint source = head.w + light * GNOMON_SOURCE_ROWS;
        uvec4 place = gnomon_words(source + GNOMON_SOURCE_PLACE);
        vec4 reach = uintBitsToFloat(gnomon_words(source + GNOMON_SOURCE_REACH));
        vec4 cone = uintBitsToFloat(gnomon_words(source + GNOMON_SOURCE_CONE));
        vec3 from_lamp = receiver.position - gnomon_xyz(place);
        if (place.w != 0u && ((place.w & GNOMON_IS_SUN) != 0u || gnomon_reaches(from_lamp, reach.x, cone))) {
            uint camera_row = head.w + head.y * GNOMON_SOURCE_ROWS + min(receiver.camera, max(head.z, 1u) - 1u) * GNOMON_EYE_ROWS;
            GnomonAim aim = gnomon_aim(source, place, reach.y, camera_row, receiver);
            // Maps have had the light's darkness applied, which must count only once.
            float share = mapped > reach.w ? (mapped - reach.z) / max(1.0 - reach.z, 1e-6) : 0.0;
            bool behind = (place.w & GNOMON_ONE_SIDED) != 0u && dot(from_lamp, cone.xyz) <= 0.0;
            share = gnomon_has_rays(aim.open) && !behind ? max(share, 0.0) : 0.0;
            if ((place.w & GNOMON_TRACES_OPAQUE) != 0u && share > 0.0) {
                GnomonOpening opening = GnomonOpening(aim, 1.0, false);
                if (GNOMON_SOFT_LIGHTS) {
                    opening = gnomon_walk_turning(aim);
                } else {
                    opening = gnomon_walk_once(aim);
                }
                aim = opening.aim;
                share *= opening.share;
            }
            result = vec3(share);
            if (GNOMON_TRANSLUCENT && (place.w & GNOMON_TRACES_TRANSLUCENT) != 0u && share > 0.0) {
                result *= gnomon_mean_tint(aim);
            }
            result = max(mix(vec3(reach.z), vec3(1.0), result), reach.w);
        }
    }
    return result;
}

// How many nodes and leaves rays visit for this light and receiver, for debug displays.
uint gnomon_ray_cost(uint light, GnomonReceiver receiver) {
    gnomon_trace(light, receiver, 1.0);
    return gnomon_steps;
}
