// Triangles at either end of a ray, which may be the receiver itself or what holds the lamp.
//
// Moving a ray's start off its surface by a safe distance would detach shadows. So the start barely
// moves, and a triangle that a ray meets early or late is judged by where its plane lies.

// A float's rounding, with room for the few operations that make a coordinate.
const float GNOMON_ULPS = 2.4e-7;

// A smooth surface faces the light here, but its facets may not.
const uint GNOMON_GRAZED = 0x80000000u;

struct GnomonContact {
    vec3 normal;      // of the receiver's triangle; zero in a volume
    vec3 to_eye;
    float tolerance;  // metres by which the receiver may lie off its triangle
    float near;       // the z within which a triangle is judged
    float steepness;  // by how much a triangle's rounding may add to that
    float erosion;    // the part of the way's length by which a single ray shrinks triangles
    uint flags;       // the light's, and GNOMON_GRAZED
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

// From the two shorter edges, since a sliver's longer two are all but parallel.
vec3 gnomon_normal_of(vec3 p, vec3 q, vec3 r) {
    vec3 sizes = vec3(gnomon_largest(abs(r - q)), gnomon_largest(abs(p - r)), gnomon_largest(abs(q - p)));
    float scale = 1.0 / max(gnomon_largest(sizes), 1e-30);
    bool at_p = sizes.x >= max(sizes.y, sizes.z);
    vec3 from = at_p ? p - r : (sizes.y >= sizes.z ? q - p : r - q);
    vec3 to = at_p ? q - p : (sizes.y >= sizes.z ? r - q : p - r);
    return gnomon_rescaled(cross(from * scale, to * scale));
}

// A triangle in the world, less the bundle's start.
struct GnomonFacet {
    vec3 p;
    vec3 q;
    vec3 r;
    vec3 normal;     // of unit length, and away from the start
    float height;    // the plane's distance from the start
    float rounding;  // metres
    bool faces_light;
};

GnomonFacet gnomon_facet_of(GnomonTriangle triangle, vec3 start) {
    GnomonCorners corners = gnomon_corners_of(triangle.quad, start);
    vec3 p = corners.first;
    vec3 q = triangle.second ? corners.third : corners.second;
    vec3 r = triangle.second ? corners.fourth : corners.third;
    vec3 normal = gnomon_normal_of(p, q, r);
    float side = dot(normal, p) < 0.0 ? -1.0 : 1.0;

    // An instance holds only its inverse, whose cofactors give the matrix back.
    vec3 x = gnomon_xyz(gnomon_words(triangle.instance + GNOMON_INSTANCE_INVERSE));
    vec3 y = gnomon_xyz(gnomon_words(triangle.instance + GNOMON_INSTANCE_INVERSE + 1u));
    vec3 z = gnomon_xyz(gnomon_words(triangle.instance + GNOMON_INSTANCE_INVERSE + 2u));
    float scale = 1.0 / gnomon_largest(abs(x) + abs(y) + abs(z));
    x *= scale;
    y *= scale;
    z *= scale;
    float per_volume = scale / dot(x, cross(y, z));
    vec3 i = cross(y, z) * per_volume;
    vec3 j = cross(z, x) * per_volume;
    vec3 k = cross(x, y) * per_volume;
    vec3 turned = x * normal.x + y * normal.y + z * normal.z;
    float shortening = inversesqrt(max(dot(turned, turned), 1e-36));
    vec3 reach = max(abs(p), max(abs(q), abs(r))) + abs(start);

    return GnomonFacet(i * p.x + j * p.y + k * p.z, i * q.x + j * q.y + k * q.z, i * r.x + j * r.y + k * r.z,
                       turned * (side * shortening), abs(dot(normal, p)) * shortening * scale,
                       4.0 * GNOMON_ULPS * dot(abs(normal), reach) * shortening * scale, side > 0.0);
}

// The terminator of a coarse mesh: its facets shade each other where the smooth surface that they
// stand for would not. Such a facet lies low over the receiver, and within a few of its own lengths.
bool gnomon_is_own_curve(GnomonFacet facet, vec3 way, vec3 normal) {
    vec3 unit = normalize(gnomon_rescaled(way));
    vec3 along = vec3(dot(facet.p, unit), dot(facet.q, unit), dot(facet.r, unit));
    float rise = max(dot(facet.p, normal), max(dot(facet.q, normal), dot(facet.r, normal)));
    float extent = gnomon_largest(along) - gnomon_least(along);
    return gnomon_least(along) < 3.0 * extent && rise < 0.2 * extent;
}

// Whether a triangle must be judged. The middle ray meets its plane at `depth`, give or take `slop`.
bool gnomon_is_doubtful(GnomonBundle bundle, GnomonContact contact, float depth, float slop) {
    return (contact.flags & (GNOMON_GRAZED | GNOMON_CULLS_TOWARDS | GNOMON_CULLS_AWAY)) != 0u ||
           abs(depth) < contact.near + contact.steepness * slop || abs(depth - bundle.far) < 0.02;
}

// Whether a triangle that some rays meet casts no shadow here after all.
bool gnomon_is_excused(uint kind, GnomonBundle bundle, GnomonContact contact, GnomonFacet facet) {
    float approach = dot(facet.normal, bundle.way);
    bool excused = (contact.flags & (facet.faces_light ? GNOMON_CULLS_TOWARDS : GNOMON_CULLS_AWAY)) != 0u;
    // Rounding has put the start behind its own surface, a copy of it, or one that meets it. The
    // eye sees the receiver, so it cannot truly lie behind a plane that faces the eye.
    if (facet.height < contact.tolerance + facet.rounding) {
        excused = excused || abs(dot(facet.normal, contact.normal)) > 0.999 || dot(facet.normal, contact.to_eye) > 0.0;
    }
    // The lamp lies on it.
    if (kind != GNOMON_LIGHT_RAYS && bundle.far <= 1.0) {
        float rounding = 4.0 * GNOMON_ULPS * gnomon_largest(abs(bundle.start) + abs(bundle.way));
        excused = excused || abs(approach - facet.height) < facet.rounding + rounding;
    }
    if ((contact.flags & GNOMON_GRAZED) != 0u) {
        excused = excused || gnomon_is_own_curve(facet, bundle.way, contact.normal);
    }
    return excused;
}
