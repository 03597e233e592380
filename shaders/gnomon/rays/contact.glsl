// Triangles at either end of a ray, which may be the receiver itself or what holds the lamp.
//
// Moving a ray's start off its surface by a safe distance would detach shadows. So the start barely
// moves, and a triangle that a ray meets early or late is judged by where its plane lies.

// A float's rounding, with room for the few operations that make a coordinate.
const float GNOMON_ULPS = 2.4e-7;

// A smooth surface faces the light here, but its facets may not; and that surface is thin.
const uint GNOMON_GRAZED = 0x80000000u;
const uint GNOMON_ON_SHEET = 0x40000000u;

struct GnomonContact {
    vec3 normal;      // of the receiver's triangle; zero in a volume
    vec3 to_eye;
    float tolerance;  // metres by which the receiver may lie off its triangle
    float near;       // the z within which a triangle is judged
    float blur;       // what each metre of an instance's reach adds to that, by its rounding
    float erosion;    // the part of the way's length by which a single ray shrinks triangles
    uint flags;       // the light's, and the two above
    uint layers;
};

// A quad's corners, less the bundle's start, in the mesh's space.
struct GnomonCorners {
    vec3 first;
    vec3 second;
    vec3 third;
    vec3 fourth;
};

GnomonCorners gnomon_corners_of(uint quad, vec3 start) {
    vec4 first = uintBitsToFloat(gnomon_words(quad));
    vec4 second = uintBitsToFloat(gnomon_words(quad + 1u));
    vec4 third = uintBitsToFloat(gnomon_words(quad + 2u));
    return GnomonCorners(first.xyz - start, second.xyz - start, third.xyz - start,
                         vec3(first.w, second.w, third.w) - start);
}

// The same of one triangle.
struct GnomonPoints {
    vec3 p;
    vec3 q;
    vec3 r;
};

GnomonPoints gnomon_points_of(GnomonTriangle triangle, vec3 start) {
    GnomonCorners corners = gnomon_corners_of(gnomon_quad_of(triangle), vec3(0.0));
    bool second = gnomon_is_second(triangle);
    return GnomonPoints(corners.first - start, (second ? corners.third : corners.second) - start,
                        (second ? corners.fourth : corners.third) - start);
}

// Each point's dot product with an axis.
vec3 gnomon_heights_of(GnomonPoints points, vec3 axis) {
    return vec3(dot(axis, points.p), dot(axis, points.q), dot(axis, points.r));
}

// From the two shorter edges, since a sliver's longer two are all but parallel.
vec3 gnomon_normal_of(vec3 p, vec3 q, vec3 r) {
    vec3 sizes = vec3(gnomon_largest(abs(r - q)), gnomon_largest(abs(p - r)), gnomon_largest(abs(q - p)));
    float scale = 1.0 / max(gnomon_largest(sizes), 1e-30);
    bool at_p = sizes.x >= max(sizes.y, sizes.z);
    vec3 from = at_p ? p - r : (sizes.y >= sizes.z ? q - p : r - q);
    vec3 to = at_p ? q - p : (sizes.y >= sizes.z ? r - q : p - r);
    return gnomon_rescaled(cross(from * scale, to * scale));
}

// A triangle, as seen from the bundle's start.
struct GnomonFacet {
    vec3 normal;     // of unit length, and away from the start
    float height;    // the plane's distance from the start
    float rounding;  // metres
    bool faces_light;
    float incidence;  // the cosine of the angle from its normal to the light
    vec3 along;  // each corner's distance towards the light
    float rise;  // the highest corner's, over the receiver's plane
};

GnomonFacet gnomon_facet_of(GnomonTriangle triangle, vec3 start, vec3 way, vec3 up) {
    GnomonPoints points = gnomon_points_of(triangle, start);
    vec3 normal = gnomon_normal_of(points.p, points.q, points.r);
    float side = dot(normal, points.p);
    // An instance holds only its inverse, whose cofactors give the matrix back.
    vec3 x = gnomon_xyz(gnomon_words(triangle.instance + GNOMON_INSTANCE_INVERSE));
    vec3 y = gnomon_xyz(gnomon_words(triangle.instance + GNOMON_INSTANCE_INVERSE + 1u));
    vec3 z = gnomon_xyz(gnomon_words(triangle.instance + GNOMON_INSTANCE_INVERSE + 2u));
    float scale = 1.0 / gnomon_largest(abs(x) + abs(y) + abs(z));
    x *= scale;
    y *= scale;
    z *= scale;
    vec3 turned = x * normal.x + y * normal.y + z * normal.z;
    float shortening = inversesqrt(max(dot(turned, turned), 1e-36)) * (side < 0.0 ? -1.0 : 1.0);
    turned *= shortening;
    float height = side * shortening * scale;
    vec3 i = cross(y, z);
    vec3 j = cross(z, x);
    vec3 k = cross(x, y);
    float per_volume = scale / dot(x, i);
    vec3 lengths = vec3(gnomon_largest(abs(i)), gnomon_largest(abs(j)), gnomon_largest(abs(k))) * abs(per_volume);
    uint flags = gnomon_words(triangle.instance + GNOMON_INSTANCE_MATERIAL).y;
    float reach = dot(lengths, max(abs(points.p), max(abs(points.q), abs(points.r))) + abs(start)) +
                  uintBitsToFloat(((flags >> GNOMON_PIVOT_SHIFT) & 255u) << GNOMON_REACH_SHIFT);
    vec3 rise = vec3(dot(i, up), dot(j, up), dot(k, up)) * per_volume;
    float highest = gnomon_largest(gnomon_heights_of(points, rise));
    vec3 unit = normalize(gnomon_rescaled(way));
    vec3 along = vec3(dot(i, unit), dot(j, unit), dot(k, unit)) * per_volume;
    return GnomonFacet(turned, height, 2.0 * GNOMON_ULPS * reach, shortening > 0.0, dot(turned, unit), gnomon_heights_of(points, along), highest);
}

// The terminator of a coarse mesh: its facets shade each other where the smooth surface that they
// stand for would not. Such a facet lies low over the receiver, and within a few of its own lengths.
// Where the surface is convex the ray leaves the mesh by it, so the near side of a wall still
// blocks. In a saddle, or on a sheet, the ray may enter, but only just skims it.
bool gnomon_is_own_curve(GnomonFacet facet, GnomonContact contact, bool leaving) {
    float extent = gnomon_largest(facet.along) - gnomon_least(facet.along);
    float likeness = dot(facet.normal, contact.normal);
    bool skims = abs(facet.incidence) < 0.2 && ((contact.flags & GNOMON_ON_SHEET) != 0u ? abs(likeness) : -likeness) > 0.95;
    return gnomon_least(facet.along) < 3.0 * extent && facet.rise < 0.2 * extent && (skims || (leaving && likeness > 0.0));
}

// The z within which an instance's triangles may be the receiver. Its flags, as a float, are its reach.
float gnomon_near_of(GnomonContact contact, uint flags) {
    return contact.near + contact.blur * uintBitsToFloat(flags);
}

// Whether a triangle must be judged. The middle ray meets its plane at `depth`.
bool gnomon_is_doubtful(GnomonBundle bundle, GnomonContact contact, uint flags, float depth) {
    return (contact.flags & (GNOMON_GRAZED | GNOMON_CULLS_FRONT | GNOMON_CULLS_BACK)) != 0u ||
           abs(depth) < gnomon_near_of(contact, flags) || abs(depth - bundle.far) < 0.02;
}

// Whether a triangle that some rays meet casts no shadow here after all.
bool gnomon_is_excused(uint kind, GnomonBundle bundle, GnomonContact contact, GnomonTriangle triangle, vec3 start) {
    GnomonFacet facet = gnomon_facet_of(triangle, start, bundle.way, contact.normal);
    float approach = dot(facet.normal, bundle.way);
    bool front_is_lit = facet.faces_light == ((contact.flags & GNOMON_FRONT_IS_BEHIND) == 0u);
    bool excused = (contact.flags & (front_is_lit ? GNOMON_CULLS_FRONT : GNOMON_CULLS_BACK)) != 0u;
    // Rounding has put the start behind its own surface, a copy of it, or one that meets it. The eye
    // sees the receiver, so a plane with the eye and the light on one side cannot part the two.
    if (facet.height < contact.tolerance + facet.rounding) {
        excused = excused || abs(dot(facet.normal, contact.normal)) > 0.999 || dot(facet.normal, contact.to_eye) * approach > 0.0;
    }
    // The lamp lies on it.
    if (kind != GNOMON_LIGHT_RAYS && bundle.far <= 1.0) {
        float rounding = 4.0 * GNOMON_ULPS * gnomon_largest(abs(bundle.start) + abs(bundle.way));
        excused = excused || abs(approach - facet.height) < facet.rounding + rounding;
    }
    if ((contact.flags & GNOMON_GRAZED) != 0u) {
        excused = excused || gnomon_is_own_curve(facet, contact, front_is_lit);
    }
    return excused;
}
