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

// At each ray, this line's value is in proportion to what the corners' values blend to there.
vec3 gnomon_line_of(GnomonOutline outline, vec3 at_corners) {
    return outline.first * at_corners.x + outline.second * at_corners.y + outline.third * at_corners.z;
}

// Inside the outline, this line is positive at the rays that meet the triangle before `z`.
vec3 gnomon_line_before(GnomonOutline outline, float z) {
    return gnomon_line_of(outline, z - outline.depths);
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
    vec3 whole = gnomon_line_of(outline, vec3(1.0));
    vec3 u = gnomon_line_of(outline, material.u);
    vec3 v = gnomon_line_of(outline, material.v);
    vec3 fading = gnomon_line_of(outline, material.alpha - material.alpha.x);
    vec2 centre = vec2(u.z, v.z) / whole.z;
    vec4 steps = (vec4(u.x, v.x, u.y, v.y) - centre.xyxy * whole.xxyy) / whole.z * vec4(material.shape.xyxy);
    uvec4 hits = inside;
    if (kind == GNOMON_PIXEL_RAYS && material.map != 0u && material.shape.z < GNOMON_NEAREST && 4.0 * dot(steps, steps) < GNOMON_PLANAR_ALPHA) {
        // Where the map is magnified, a hole's rim is one more edge.
        float scale = (material.alpha.x + fading.z / whole.z) / 255.0;
        GnomonTexels texels = gnomon_find_texels(material.map, material.shape, centre);
        vec4 four = gnomon_four_texels(texels, 0u) * scale;
        vec2 slope = mix(four.zy - four.x, four.w - four.yz, texels.blend.yx);
        hits.x &= gnomon_pixel_rays_inside(
            vec3(dot(slope, steps.xy), dot(slope, steps.zw), gnomon_bilinear(four, texels.blend) - material.cutoff + 1e-6));
    } else {
        uint untested = gnomon_strata_of(inside);
        while (untested != 0u) {
            GnomonStratum stratum = gnomon_next_stratum(kind, hits & untested);
            vec3 at = vec3(gnomon_place_of(kind, pattern, stratum.ray), 1.0);
            vec3 blend = vec3(dot(u, at), dot(v, at), dot(fading, at)) / dot(whole, at);
            untested &= ~stratum.bits;
            if ((material.alpha.x + blend.z) * gnomon_mapped_alpha(material, blend.xy) < material.cutoff) {
                hits &= ~stratum.bits;
            }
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

// The rays that are still open after a quad, which the bundle sees as `view`.
uvec4 gnomon_past_quad(uint kind, GnomonBundle bundle, GnomonContact contact, GnomonSpace space, GnomonView view, uint instance,
                       uint quad, uint flags, uvec4 before) {
    // Both are outlined together, so that threads stay together for the rest, whichever they met.
    GnomonOutline outline = gnomon_outline_of(bundle, view.first, view.second, view.third, view.slop);
    GnomonOutline other = gnomon_outline_of(bundle, view.first, view.third, view.fourth, view.slop);
    GnomonTriangle triangle = GnomonTriangle(instance, 2u * quad);
    bool other_met = other.met;
    if (!outline.met) {
        outline = other;
        triangle.index++;
    }
    uvec4 open = before;
    while (outline.met) {
        open &= ~gnomon_hits_of(kind, bundle, contact, space.start, triangle, outline, flags, open);
        if (!other_met || gnomon_is_second(triangle) || !gnomon_has_rays(open)) {
            break;
        }
        // Outlined again, since to keep it would take a tenth of the walk's registers.
        triangle.index++;
        GnomonView again = gnomon_view_of(space, gnomon_quad_of(triangle));
        outline = gnomon_outline_of(bundle, again.first, again.third, again.fourth, again.slop);
    }
    return open;
}

bool gnomon_may_meet(GnomonBundle bundle, GnomonView view) {
    return gnomon_outline_of(bundle, view.first, view.second, view.third, view.slop).met ||
           gnomon_outline_of(bundle, view.first, view.third, view.fourth, view.slop).met;
}

// Whether a quad is so small that a pixel holds many like it.
bool gnomon_is_speck(GnomonView view) {
    vec2 size = max(abs(view.third.xy - view.first.xy), abs(view.fourth.xy - view.second.xy));
    return max(size.x, size.y) < 1.0;
}
