// Bundles of rays, which one walk settles together.
//
// Ray (s, t) of a bundle, for s and t from -1 to 1, is the points
//
//     start + z way + (s a + t b) w,    w = spread.x + spread.y z,    0 < z < far.
//
// Over a pixel w is 1 for a sun and 1 - z for a lamp; over a light it is z. Write a point in the
// axes (a, b, way) as (x, y, z), and it lies on ray (x / w, y / w). So the bundle sees the scene in
// perspective, each edge of a triangle is a line across the square of rays, and the rays that are
// still open are bits. See Pan et al., "Fast, sub-pixel antialiased shadow maps", 2009, and Benthin
// and Wald, "Efficient ray traced soft shadows using multi-frusta tracing", 2009.

// Kinds of walk. Callers pass constants, so that each is compiled for itself.
const uint GNOMON_ONE_RAY = 0u;
const uint GNOMON_PIXEL_RAYS = 1u;
const uint GNOMON_LIGHT_RAYS = 2u;
const uint GNOMON_TINT_RAY = 3u;     // through translucent casters
const uint GNOMON_TINT_SEARCH = 4u;  // a bundle, which asks only whether any of those is near

const float GNOMON_NEVER = 1e30;  // a z that nothing reaches

struct GnomonBundle {
    vec3 start;  // relative to Frame::origin
    vec3 way;
    vec3 a;
    vec3 b;
    vec2 spread;
    float far;
    float sphere;  // a round lamp's radius, over the length of `way`; else 0
    float broad;   // the z past which a caster's penumbra is broad enough to show each ray
    uint pattern;  // the row of a light's samples
};

// A bundle in the space of the tree that is being walked.
struct GnomonSpace {
    vec3 start;
    vec3 per_metre;  // z for a unit along each axis
    vec3 width;      // half of the square of rays, along each axis, where w is 1
    float scale;     // makes the way's longest component 1, so that no scale of scene overflows
    vec3 unit;       // the way, so scaled
    vec3 x;          // the dot product of an offset with these gives its (x, y, z)
    vec3 y;
    vec3 z;
};

float gnomon_largest(vec3 v) {
    return max(max(v.x, v.y), v.z);
}

float gnomon_least(vec3 v) {
    return min(min(v.x, v.y), v.z);
}

vec3 gnomon_shares(vec3 weights) {
    return weights / (weights.x + weights.y + weights.z);
}

vec3 gnomon_xyz(uvec4 row) {
    return uintBitsToFloat(row.xyz);
}

// Square to a vector of about unit length, and never much shorter.
vec3 gnomon_square_to(vec3 unit) {
    return abs(unit.x) < 0.6 ? vec3(0.0, unit.z, -unit.y) : vec3(-unit.z, 0.0, unit.x);
}

// A single ray has no `a` or `b`, and so its x, y and z are zero.
GnomonSpace gnomon_space(vec3 start, vec3 way, vec3 a, vec3 b) {
    GnomonSpace space;
    float longest = gnomon_largest(abs(way));
    space.start = start;
    space.per_metre = 1.0 / (way + longest * 1e-15);
    space.width = abs(a) + abs(b);
    space.scale = 1.0 / longest;
    space.unit = way * space.scale;
    vec3 x = a * space.scale;
    vec3 y = b * space.scale;
    float volume = dot(cross(x, y), space.unit);
    float per_volume = space.scale / (volume != 0.0 ? volume : 1.0);
    space.x = cross(y, space.unit) * per_volume;
    space.y = cross(space.unit, x) * per_volume;
    space.z = cross(x, y) * per_volume;
    return space;
}

// A single ray's z.
vec3 gnomon_depth_axis(GnomonSpace space) {
    return space.unit * (space.scale / dot(space.unit, space.unit));
}

// Where ray (s, t) ends. Those to a round lamp stop at its surface, where, in units of the way,
// q z^2 - 2 z + 1 = sphere^2 with q the ray's squared length. The rim's rays only touch it.
float gnomon_end_of(GnomonBundle bundle, vec2 ray) {
    float end = bundle.far;
    if (bundle.sphere != 0.0) {
        float q = 1.0 + dot(ray, ray) * dot(bundle.a, bundle.a) / dot(bundle.way, bundle.way);
        end = (1.0 - sqrt(max(1.0 - q * bundle.far, 0.0))) * 0.9999 / q;
    }
    return end;
}

// One of a bundle's rays, as a bundle of its own.
GnomonBundle gnomon_ray_of(GnomonBundle bundle, vec2 ray) {
    vec3 aside = bundle.a * ray.x + bundle.b * ray.y;
    return GnomonBundle(bundle.start + aside * bundle.spread.x, bundle.way + aside * bundle.spread.y,
                        vec3(0.0), vec3(0.0), vec2(1.0, 0.0), gnomon_end_of(bundle, ray), 0.0, GNOMON_NEVER, 0u);
}
