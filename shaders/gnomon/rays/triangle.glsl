// Which rays of a bundle a quad blocks.

// A triangle as the bundle sees it. Each line is an edge, positive inside, and its value at a ray is
// in proportion to the weight there of the corner opposite.
struct GnomonOutline {
    vec3 first;
    vec3 second;
    vec3 third;
    vec3 depths;  // each corner's z
    bool met;     // false if no ray can be inside
};

// A quad's corners in the bundle's (x, y, z), and how far rounding may have moved them.
struct GnomonView {
    vec3 first;
    vec3 second;
    vec3 third;
    vec3 fourth;
    vec2 slop;
};

vec3 gnomon_project(GnomonSpace space, vec3 offset) {
    return vec3(dot(space.x, offset), dot(space.y, offset), dot(space.z, offset));
}

GnomonView gnomon_view_of(GnomonSpace space, uint quad) {
    GnomonCorners corners = gnomon_corners_of(quad, space.start);
    vec3 reach = max(max(abs(corners.first), abs(corners.second)), max(abs(corners.third), abs(corners.fourth)));
    reach = (reach + 0.5 * abs(space.start)) * GNOMON_ULPS;
    return GnomonView(gnomon_project(space, corners.first), gnomon_project(space, corners.second),
                      gnomon_project(space, corners.third), gnomon_project(space, corners.fourth),
                      vec2(dot(abs(space.x), reach), dot(abs(space.y), reach)));
}

// The line through two points (x, y, w), moved outwards by the slop, as for one ray.
vec3 gnomon_edge(vec3 from, vec3 to, float side, vec2 slop) {
    vec3 along = to - from;
    return side * cross(from, along) + vec3(0.0, 0.0, dot(slop, abs(along.yx) + abs(along.z)));
}

// By how much each line varies over the rays, to either side of its value at the middle one.
vec3 gnomon_swings(GnomonOutline outline) {
    return abs(vec3(outline.first.x, outline.second.x, outline.third.x)) + abs(vec3(outline.first.y, outline.second.y, outline.third.y));
}

vec3 gnomon_middle_weights(GnomonOutline outline) {
    return vec3(outline.first.z, outline.second.z, outline.third.z);
}

GnomonOutline gnomon_outline_of(GnomonBundle bundle, vec3 p, vec3 q, vec3 r, vec2 slop) {
    vec3 depths = vec3(p.z, q.z, r.z);
    vec3 w = bundle.spread.x + bundle.spread.y * depths;
    vec3 first = vec3(p.xy, w.x);
    vec3 second = vec3(q.xy, w.y);
    vec3 third = vec3(r.xy, w.z);
    float turn = dot(first, cross(second - first, third - first));
    float side = turn < 0.0 ? -1.0 : 1.0;
    GnomonOutline outline = GnomonOutline(gnomon_edge(second, third, side, slop), gnomon_edge(third, first, side, slop),
                                          gnomon_edge(first, second, side, slop), depths, false);
    outline.met = turn != 0.0 && gnomon_least(gnomon_middle_weights(outline) + gnomon_swings(outline)) > 0.0 && gnomon_largest(depths) > 0.0;
    return outline;
}

vec3 gnomon_weights_at(GnomonOutline outline, vec2 place) {
    vec3 at = vec3(place, 1.0);
    return vec3(dot(outline.first, at), dot(outline.second, at), dot(outline.third, at));
}

// Inside the outline, this line is positive at the rays that meet the triangle before `z`.
vec3 gnomon_line_before(GnomonOutline outline, float z) {
    vec3 short_of = z - outline.depths;
    return outline.first * short_of.x + outline.second * short_of.y + outline.third * short_of.z;
}

// A pixel's rays start on a plane, so in a hollow some start under the surface. For a triangle near
// the start, the middle ray therefore speaks: the plane must lie ahead of it, or cross the pixel's
// centre to within rounding, and a very low triangle must block it.
bool gnomon_stands_over_pixel(GnomonOutline outline, float depth, float near) {
    vec3 crease = gnomon_line_before(outline, 0.0);
    bool ahead = depth > 0.0 || abs(crease.z) < 0.02 * (abs(crease.x) + abs(crease.y));
    return ahead && (gnomon_largest(outline.depths) > 0.25 * near || gnomon_least(gnomon_middle_weights(outline)) > 0.0);
}

uint gnomon_pixel_hits(GnomonOutline outline, bool close) {
    uint hits = GNOMON_WHOLE_PIXEL;
    if (gnomon_least(gnomon_middle_weights(outline) - gnomon_swings(outline)) < 0.0) {
        hits = gnomon_pixel_rays_inside(outline.first) & gnomon_pixel_rays_inside(outline.second) & gnomon_pixel_rays_inside(outline.third);
        // A wall that shades the pixel's centre may stand in the pixel. What lies past its foot is not
        // lit ground, but the wall's own dark side.
        if (close && gnomon_least(gnomon_middle_weights(outline)) > 0.0) {
            hits |= gnomon_pixel_rays_inside(gnomon_line_before(outline, 0.0));
        }
    }
    return hits;
}

// The tables settle most rays, and the few near an edge are tested one by one.
uvec4 gnomon_light_hits(GnomonBundle bundle, GnomonOutline outline, uvec4 open) {
    uvec3 cells = uvec3(gnomon_table_cell(outline.first), gnomon_table_cell(outline.second), gnomon_table_cell(outline.third));
    uvec4 hits = open & gnomon_perhaps_inside(bundle.pattern, cells.x) &
                 gnomon_perhaps_inside(bundle.pattern, cells.y) & gnomon_perhaps_inside(bundle.pattern, cells.z);
    if (gnomon_has_rays(hits)) {
        uvec4 sure = gnomon_surely_inside(bundle.pattern, cells.x) & gnomon_surely_inside(bundle.pattern, cells.y) &
                     gnomon_surely_inside(bundle.pattern, cells.z);
        float first_end = gnomon_end_of(bundle, vec2(0.0));
        bool at_lamp = gnomon_largest(outline.depths) > first_end;
        if (at_lamp) {
            hits &= gnomon_perhaps_inside(bundle.pattern, gnomon_table_cell(gnomon_line_before(outline, bundle.far)));
            sure &= gnomon_surely_inside(bundle.pattern, gnomon_table_cell(gnomon_line_before(outline, first_end)));
        }
        uvec4 doubtful = hits & ~sure;
        while (gnomon_has_rays(doubtful)) {
            uint ray = gnomon_first_ray(doubtful);
            vec2 place = gnomon_place_of(GNOMON_LIGHT_RAYS, bundle.pattern, ray);
            vec3 weights = gnomon_weights_at(outline, place);
            bool missed = gnomon_least(weights) < 0.0;
            if (at_lamp) {
                missed = missed || dot(weights, gnomon_end_of(bundle, place) - outline.depths) < 0.0;
            }
            uvec4 bit = gnomon_only_ray(ray);
            doubtful ^= bit;
            hits ^= missed ? bit : uvec4(0u);
        }
    }
    return hits;
}

// A pixel's sides, in texels, are under this much when squared and summed: alpha is then a plane.
const float GNOMON_PLANAR_ALPHA = 2.0;

// Takes away the rays that pass through a cut-out's holes.
uvec4 gnomon_solid_hits(uint kind, uint pattern, GnomonTriangle triangle, GnomonOutline outline, uvec4 inside) {
    GnomonMaterial material = gnomon_material_of(triangle);
    uvec4 hits = inside;
    uvec4 untested = inside;
    if (kind == GNOMON_PIXEL_RAYS && material.map != 0u && material.shape.z < GNOMON_NEAREST) {
        // Where the map is magnified, a hole's rim is one more edge.
        vec3 centre = gnomon_shares(gnomon_middle_weights(outline));
        vec3 across = gnomon_shares(gnomon_weights_at(outline, vec2(1.0, 0.0))) - centre;
        vec3 down = gnomon_shares(gnomon_weights_at(outline, vec2(0.0, 1.0))) - centre;
        vec4 steps = vec4(dot(material.u, across), dot(material.v, across), dot(material.u, down), dot(material.v, down)) *
                     vec4(material.shape.xyxy);
        if (4.0 * dot(steps, steps) < GNOMON_PLANAR_ALPHA) {
            GnomonTexels texels = gnomon_find_texels(material.map, material.shape, vec2(dot(material.u, centre), dot(material.v, centre)));
            vec4 four = gnomon_four_texels(texels, 0u) * (dot(material.alpha, centre) / 255.0);
            vec2 slope = mix(four.zy - four.x, four.w - four.yz, texels.blend.yx);
            hits.x &= gnomon_pixel_rays_inside(
                vec3(dot(slope, steps.xy), dot(slope, steps.zw), gnomon_bilinear(four, texels.blend) - material.cutoff + 1e-6));
            untested = uvec4(0u);
        }
    }
    while (gnomon_has_rays(untested)) {
        GnomonStratum stratum = gnomon_next_stratum(kind, untested);
        vec3 weights = gnomon_shares(gnomon_weights_at(outline, gnomon_place_of(kind, pattern, stratum.ray)));
        untested &= ~stratum.rays;
        if (gnomon_alpha_at(material, weights) < material.cutoff) {
            hits &= ~stratum.rays;
        }
    }
    return hits;
}

// Of the open rays, those that the triangle blocks.
uvec4 gnomon_hits_of(uint kind, GnomonBundle bundle, GnomonContact contact, vec3 start, GnomonTriangle triangle,
                     GnomonOutline outline, uint flags, uvec4 open) {
    bool cut_out = (flags & GNOMON_IS_CUT_OUT) != 0u;
    float depth = dot(gnomon_shares(gnomon_middle_weights(outline)), outline.depths);
    bool close = gnomon_least(outline.depths) < gnomon_near_of(contact, flags);
    uvec4 hits = uvec4(0u);
    if (kind == GNOMON_LIGHT_RAYS) {
        hits = gnomon_light_hits(bundle, outline, open);
    } else if (!close || gnomon_stands_over_pixel(outline, depth, contact.near)) {
        hits.x = open.x & gnomon_pixel_hits(outline, close && !cut_out);
    }
    if (cut_out && gnomon_has_rays(hits)) {
        hits = gnomon_solid_hits(kind, bundle.pattern, triangle, outline, hits);
    }
    if (gnomon_has_rays(hits) && gnomon_is_doubtful(bundle, contact, flags, depth)) {
        if (gnomon_is_excused(kind, bundle, contact, triangle, start)) {
            hits = uvec4(0u);
        }
    }
    return hits;
}

// The rays that are still open after a quad.
uvec4 gnomon_past_quad(uint kind, GnomonBundle bundle, GnomonContact contact, GnomonView view, vec3 start, uint instance,
                       uint quad, uint flags, uvec4 before) {
    // Both are outlined together, so that threads stay together for the rest, whichever they met.
    GnomonOutline outline = gnomon_outline_of(bundle, view.first, view.second, view.third, view.slop);
    GnomonOutline other = gnomon_outline_of(bundle, view.first, view.third, view.fourth, view.slop);
    bool second = !outline.met;
    if (second) {
        outline = other;
    }
    uvec4 open = before;
    while (outline.met) {
        open &= ~gnomon_hits_of(kind, bundle, contact, start, GnomonTriangle(instance, quad, second), outline, flags, open);
        outline = other;
        outline.met = other.met && !second && gnomon_has_rays(open);
        second = true;
    }
    return open;
}

// Whether a quad is so small that a pixel holds many like it.
bool gnomon_is_speck(GnomonView view) {
    vec2 size = max(abs(view.third.xy - view.first.xy), abs(view.fourth.xy - view.second.xy));
    return max(size.x, size.y) < 1.0;
}
