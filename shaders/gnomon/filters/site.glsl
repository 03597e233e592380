// A receiver carried into one view's map. Depth grows towards the light.
//
// Receiver-plane bias: filters compare each texel with the receiver's own plane at that texel's centre
// (after Dou et al. 2014). A flat surface then never shadows itself, however wide the kernel, and what
// bias remains has only curvature and rounding to cover.
struct GnomonSite {
    bool inside;
    vec2 texel;   // from the corner of `rect`, so that no rounding depends on where that lies
    float depth;  // with the bias
    float bias;
    float bend;   // more of it, for a tap at the far end of a stretched pixel
    vec2 slope;   // the plane's change in depth for a texel along each axis
    vec4 rect;    // the view's, in the atlas
    vec2 across;  // the pixel's sides, in texels
    vec2 down;
    vec2 off_axis;  // in perspective, the tangents of the angles from the view's axis
    bool perspective;
    bool automatic;   // the bias is ours, not BiasOptions
    float facing;     // N.L of the triangle; 1 in a volume
    float per_metre;  // depth gained for each metre towards the light
    uint light;  // rows
    uint view;
    float zoom;  // on the view's own scale
#ifdef GNOMON_PAGES
    bool paged;  // then `rect` is this page's, in the pool
    GnomonPage page;
    // PCF reads this page and the three around its nearest corner, as far as they are resident.
    vec4 bounds;
    uvec4 corners;  // in the pool: of this one, and those across x, across y, and across both
#endif
};

// The plane is lifted along its normal by this much of a texel and of a pixel, the two lengths over
// which a filter takes the surface to be flat.
const float GNOMON_LIFT_TEXELS = 0.35;
const float GNOMON_LIFT_PIXELS = 0.2;
// Seen at a slant, a pixel is long enough for the surface to bend: by this share of the added length.
const float GNOMON_LIFT_STRETCH = 0.06;
// Relative rounding of the floats that place casters and receivers.
const float GNOMON_ROUNDING = 4e-7;
// A surface is taken to face the light at least this much, which bounds its slope.
const float GNOMON_MIN_FACING = 0.03;
// Below this N.L the light grazes a surface.
const float GNOMON_GRAZING = 0.1;
// A facet that is turned further from the light than this N.L is past any smooth terminator.
const float GNOMON_TERMINATOR = -0.7;

vec3 gnomon_into_view(uint view, vec3 direction) {
    return vec3(dot(gnomon_data(view + GNOMON_VIEW_AXES).xyz, direction),
                dot(gnomon_data(view + GNOMON_VIEW_AXES + 1u).xyz, direction),
                dot(gnomon_data(view + GNOMON_VIEW_AXES + 2u).xyz, direction));
}

vec3 gnomon_view_point(uint view, vec3 from_light) {
    return gnomon_into_view(view, from_light) + vec3(gnomon_data(view + GNOMON_VIEW_AXES).w,
                                                     gnomon_data(view + GNOMON_VIEW_AXES + 1u).w,
                                                     gnomon_data(view + GNOMON_VIEW_AXES + 2u).w);
}

// +X, -X, +Y, -Y, +Z, -Z.
uint gnomon_cube_face(vec3 direction) {
    vec3 size = abs(direction);
    uvec3 faces = uvec3(0u, 2u, 4u) + uvec3(lessThan(direction, vec3(0.0)));
    return size.x >= max(size.y, size.z) ? faces.x : (size.y >= size.z ? faces.y : faces.z);
}

// What BiasOptions adds to the depth.
float gnomon_manual_bias(uint light, float facing, vec2 slope) {
    vec4 bias = gnomon_data(light + GNOMON_LIGHT_BIAS);
    return max(bias.x * clamp(1.0 / facing, 1.0, bias.y), bias.z * (1.0 - facing)) +
           bias.w * max(abs(slope.x), abs(slope.y));
}

GnomonSite gnomon_site(uint light, uint view, float zoom, GnomonReceiver receiver, GnomonPatch seen) {
    vec4 place = gnomon_data(light + GNOMON_LIGHT_PLACE);
    vec4 scale = gnomon_data(view + GNOMON_VIEW_SCALE) * vec4(zoom, zoom, 1.0, 1.0);
    vec3 point = gnomon_view_point(view, receiver.position - place.xyz);
    vec3 normal = gnomon_into_view(view, receiver.normal);
    vec3 across = gnomon_into_view(view, seen.across);
    vec3 down = gnomon_into_view(view, seen.down);

    GnomonSite site;
    site.light = light;
    site.view = view;
    site.zoom = zoom;
#ifdef GNOMON_PAGES
    site.paged = false;
#endif
    site.rect = gnomon_data(view + GNOMON_VIEW_RECT);
    site.perspective = uint(place.w) != GNOMON_SHAPE_CASCADES;

    vec3 to_light = vec3(0.0, 0.0, -1.0);
    float texel_size = 1.0 / min(scale.x, scale.y);
    if (site.perspective) {
        to_light = -normalize(point);
        texel_size *= point.z;
    }
    site.automatic = gnomon_data(light + GNOMON_LIGHT_SIZE).z == 0.0;
    float cascade_scale = gnomon_data(view + GNOMON_VIEW_SPLIT).z;
    vec2 moved = gnomon_data(light + GNOMON_LIGHT_OFFSET).xy;
    point += normal * (moved.x * cascade_scale + moved.y * texel_size);

    // Both sides of a sheet share one plane. A point in a volume gets a plane that faces the light.
    float facing = dot(normal, to_light);
    site.facing = receiver.normal == vec3(0.0) ? 1.0 : facing;
    if (facing < 0.0) {
        normal = -normal;
    }
    normal = normalize(normal + to_light * max(GNOMON_MIN_FACING - abs(facing), 0.0));
    facing = dot(normal, to_light);

    // The plane is n.p = h. Seen along z, its depth is s.z + s.w z, where z = (h - n.xy . p.xy) / n.z
    // and n.z = -facing. In perspective it is s.z + s.w / z, where 1 / z = (n.xy . t + n.z) / h for the
    // tangents t = p.xy / z. Either way depth is linear in texels, and the slope is its gradient.
    vec2 to_texels = scale.xy;
    if (site.perspective) {
        site.off_axis = point.xy / point.z;
        site.depth = scale.z + scale.w / point.z;
        site.slope = scale.w * normal.xy / (dot(normal, point) * scale.xy);
        site.per_metre = scale.w / (point.z * length(point));
        to_texels /= point.z;
    } else {
        site.off_axis = vec2(0.0);
        site.depth = scale.z + scale.w * point.z;
        site.slope = scale.w * normal.xy / (facing * scale.xy);
        site.per_metre = -scale.w;
    }
    // Lifting a plane by a metre brings it 1 / facing metres nearer the light.
    float per_lift = site.per_metre / facing;
    site.bias = per_lift * (GNOMON_LIFT_TEXELS * texel_size + GNOMON_LIFT_PIXELS * seen.size +
                            GNOMON_ROUNDING * (length(receiver.position) + length(point)));
    site.bend = per_lift * GNOMON_LIFT_STRETCH * max(max(length(across), length(down)) - seen.size, 0.0);
    site.across = (across.xy - site.off_axis * across.z) * to_texels;
    site.down = (down.xy - site.off_axis * down.z) * to_texels;

    vec2 from_centre = point.xy * to_texels;
    site.texel = 0.5 * site.rect.zw + from_centre;
    site.inside = 2.0 * abs(from_centre.x) < site.rect.z && 2.0 * abs(from_centre.y) < site.rect.w &&
                  site.depth >= 0.0 && (point.z > 0.0 || !site.perspective);

    if (!site.automatic) {
        site.bias = gnomon_manual_bias(light, facing, site.slope) * cascade_scale;
        site.slope = vec2(0.0);
        site.bend = 0.0;
    }
    site.bias += per_lift * receiver.tolerance + gnomon_data(GNOMON_FRAME).z;
    site.depth += site.bias;
    return site;
}
