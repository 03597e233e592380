// A receiver carried into one view's map. Depth grows towards the light.
//
// Filters compare each texel with the receiver's own plane at that texel's centre (after Dou et al.
// 2014). A flat surface then never shadows itself, however wide the kernel, and what bias remains
// has only curvature and rounding to cover.
struct GnomonSite {
    bool inside;
    vec2 texel;   // in the atlas
    float depth;  // with the bias
    vec2 slope;   // the plane's change in depth for a texel along each axis
    vec4 rect;    // the view's, in the atlas
    vec2 across;  // the pixel's sides, in texels
    vec2 down;
    vec2 off_axis;  // in perspective, the tangents of the angles from the view's axis
    bool perspective;
    uint light;  // rows
    uint view;
};

// The plane is lifted by this many texels along its normal.
const float GNOMON_LIFT = 0.35;
// Relative rounding of the floats that place casters and receivers.
const float GNOMON_ROUNDING = 4e-7;
// A surface is taken to face the light at least this much, which bounds its slope.
const float GNOMON_MIN_FACING = 0.03;

vec3 gnomon_into_view(uint view, vec3 direction) {
    return vec3(dot(gnomon_data(view + GNOMON_VIEW_AXES).xyz, direction),
                dot(gnomon_data(view + GNOMON_VIEW_AXES + 1u).xyz, direction),
                dot(gnomon_data(view + GNOMON_VIEW_AXES + 2u).xyz, direction));
}

// What BiasOptions adds to the depth.
float gnomon_manual_bias(uint light, float facing, vec2 slope) {
    vec4 bias = gnomon_data(light + GNOMON_LIGHT_BIAS);
    return max(bias.x * clamp(1.0 / facing, 1.0, bias.y), bias.z * (1.0 - facing)) +
           bias.w * max(abs(slope.x), abs(slope.y));
}

GnomonSite gnomon_site(uint light, uint view, GnomonReceiver receiver, GnomonPatch seen) {
    vec4 place = gnomon_data(light + GNOMON_LIGHT_PLACE);
    vec4 scale = gnomon_data(view + GNOMON_VIEW_SCALE);
    vec3 offset = vec3(gnomon_data(view + GNOMON_VIEW_AXES).w,
                       gnomon_data(view + GNOMON_VIEW_AXES + 1u).w,
                       gnomon_data(view + GNOMON_VIEW_AXES + 2u).w);
    vec3 point = gnomon_into_view(view, receiver.position - place.xyz) + offset;
    vec3 normal = gnomon_into_view(view, receiver.normal);
    vec3 across = gnomon_into_view(view, seen.across);
    vec3 down = gnomon_into_view(view, seen.down);

    GnomonSite site;
    site.light = light;
    site.view = view;
    site.rect = gnomon_data(view + GNOMON_VIEW_RECT);
    site.perspective = uint(place.w) != GNOMON_SHAPE_CASCADES;

    vec3 to_light = vec3(0.0, 0.0, -1.0);
    float texel_size = 1.0 / min(scale.x, scale.y);
    if (site.perspective) {
        to_light = -normalize(point);
        texel_size *= point.z;
    }
    bool manual = gnomon_data(light + GNOMON_LIGHT_SIZE).z != 0.0;
    float cascade_scale = gnomon_data(view + GNOMON_VIEW_SPLIT).z;
    vec2 moved = gnomon_data(light + GNOMON_LIGHT_OFFSET).xy;
    point += normal * (moved.x * cascade_scale + moved.y * texel_size);

    // Both sides of a sheet share one plane. A point in a volume gets a plane that faces the light.
    float facing = dot(normal, to_light);
    if (facing < 0.0) {
        normal = -normal;
    }
    normal = normalize(normal + to_light * max(GNOMON_MIN_FACING - abs(facing), 0.0));
    facing = dot(normal, to_light);

    float lift = GNOMON_LIFT * texel_size +
                 GNOMON_ROUNDING * (length(receiver.position) + length(point));
    float bias = 0.0;
    vec2 to_texels = scale.xy;
    if (site.perspective) {
        // Over a plane, 1 / z is linear in (x, y) / z.
        float height = dot(normal, point);
        site.off_axis = point.xy / point.z;
        site.depth = scale.z + scale.w / point.z;
        site.slope = scale.w * normal.xy / (height * scale.xy);
        bias = scale.w / point.z * lift / -height;
        to_texels /= point.z;
    } else {
        site.off_axis = vec2(0.0, 0.0);
        site.depth = scale.z + scale.w * point.z;
        site.slope = scale.w * normal.xy / (facing * scale.xy);
        bias = -scale.w * lift / facing;
    }
    site.across = (across.xy - site.off_axis * across.z) * to_texels;
    site.down = (down.xy - site.off_axis * down.z) * to_texels;

    vec2 from_centre = point.xy * to_texels;
    site.texel = site.rect.xy + 0.5 * site.rect.zw + from_centre;
    site.inside = 2.0 * abs(from_centre.x) < site.rect.z && 2.0 * abs(from_centre.y) < site.rect.w &&
                  site.depth >= 0.0 && (point.z > 0.0 || !site.perspective);

    if (manual) {
        bias = gnomon_manual_bias(light, facing, site.slope) * cascade_scale;
        site.slope = vec2(0.0, 0.0);
    }
    site.depth += bias + gnomon_data(GNOMON_FRAME).z;
    return site;
}

// Every read goes through this, so that no filter sees a neighbouring tile.
vec2 gnomon_confine(vec4 rect, vec2 texel) {
    return clamp(texel, rect.xy + 0.5, rect.xy + rect.zw - 0.51);
}

// The four texels around a place, in the order of a gather, and their bilinear weights.
struct GnomonQuad {
    vec4 depths;
    vec4 weights;
    vec2 first;  // the centre of the one with the lowest coordinates
};

GnomonQuad gnomon_quad(vec4 rect, vec2 texel) {
    vec2 place = gnomon_confine(rect, texel) - 0.5;
    vec2 corner = floor(place);
    vec2 far_share = place - corner;
    vec2 near_share = 1.0 - far_share;
    GnomonQuad quad;
    quad.depths = gnomon_gather((corner + 1.0) * gnomon_data(GNOMON_HEAD).zw);
    quad.weights = vec4(near_share.x, far_share.x, far_share.x, near_share.x) *
                   vec4(far_share.y, far_share.y, near_share.y, near_share.y);
    quad.first = corner + 0.5;
    return quad;
}

// A bilinear comparison: the lit share of the four texels around an offset from the receiver.
float gnomon_compare(GnomonSite site, vec2 offset) {
    GnomonQuad quad = gnomon_quad(site.rect, site.texel + offset);
    vec4 plane = site.depth + dot(site.slope, quad.first - site.texel) +
                 vec4(site.slope.y, site.slope.x + site.slope.y, site.slope.x, 0.0);
    // An empty texel holds 0, and must not block a plane that dips past the far end.
    return dot(step(quad.depths, max(plane, vec4(0.0, 0.0, 0.0, 0.0))), quad.weights);
}

// How much nearer the light than the receiver one texel is, if it blocks it; otherwise 0.
float gnomon_gap(GnomonSite site, vec2 offset) {
    vec2 texel = floor(gnomon_confine(site.rect, site.texel + offset));
    float depth = gnomon_load(ivec2(texel));
    float plane = site.depth + dot(site.slope, texel + 0.5 - site.texel);
    if (depth > max(plane, 0.0)) {
        return max(depth - site.depth, 0.0);
    }
    return 0.0;
}

// The penumbra's radius in texels, along each axis, for each unit of gap. For a sun that is
// gap x tan(angular radius). For a sphere it is R x (1 / blocker - 1 / receiver) in tangents, and
// depth is linear in 1 / distance, so one factor serves both.
vec2 gnomon_spread(GnomonSite site) {
    vec4 scale = gnomon_data(site.view + GNOMON_VIEW_SCALE);
    return gnomon_data(site.light + GNOMON_LIGHT_SIZE).x * scale.xy / abs(scale.w);
}
