// A page as a projection. Positions are relative to the light's anchor, in the world's axes.
struct PageView {
    // To (x w, y w, w), where whole x and y from 0 to 63 are the texels' centres.
    vec4 x;
    vec4 y;
    vec4 w;
    mat3 axes;  // columns: x, y, and away from the light
    vec2 first;  // texel (0, 0), in metres or tangents
    float texel;
    bool lamp;
    vec3 anchor_high;
    vec3 anchor_low;
    float range;
    uint layers;
};

PageView view_of(uvec2 key) {
    GnomonPage page = gnomon_page_of(key);
    PageLight light = frame.lights.at[page.view >> 3];
    uint face = page.view & 7u;
    vec3 a = light.axes[0].xyz;
    vec3 b = light.axes[1].xyz;
    vec3 c = light.axes[2].xyz;

    PageView view;
    view.axes = face < 2u ? mat3(b, c, a) : face < 4u ? mat3(c, a, b) : mat3(a, b, c);
    view.axes[2] *= face % 2u == 0u ? 1.0 : -1.0;
    view.lamp = (light.flags & kLamp) != 0u;
    float scale = float(GNOMON_PAGE_SPAN) * gnomon_page_width(-page.level);
    vec2 shift = (view.lamp ? scale : 0.0) - float(GNOMON_PAGE_SPAN) * vec2(page.place) + 0.5;
    view.w = view.lamp ? vec4(view.axes[2], 0.0) : vec4(0.0, 0.0, 0.0, 1.0);
    view.x = vec4(view.axes[0] * scale, 0.0) + view.w * shift.x;
    view.y = vec4(view.axes[1] * scale, 0.0) + view.w * shift.y;
    view.texel = 1.0 / scale;
    view.first = -shift / scale;
    view.anchor_high = light.anchor_high;
    view.anchor_low = light.anchor_low;
    view.range = light.range;
    view.layers = light.layers;
    return view;
}

vec3 project(PageView view, vec3 point) {
    return vec3(exact_dot(view.x.xyz, point, view.x.w), exact_dot(view.y.xyz, point, view.y.w),
                exact_dot(view.w.xyz, point, view.w.w));
}

// The first and last texel along x and y.
ivec4 dirty_rect(uvec2 dirty) {
    return ivec4(2 * findLSB(dirty), 2 * findMSB(dirty) + 1);
}

// What lies under a rectangle of texels, with a margin for rounding: within four planes, and within a
// radius of the ray through its middle. For a lamp that radius is per unit of depth.
struct Beam {
    mat4 planes;
    vec3 start;
    vec3 direction;
    float radius;
};

Beam beam_of(PageView view, ivec4 rect) {
    vec4 edges = vec4(rect) + vec4(-0.5, -0.5, 0.5, 0.5);
    vec3 middle = view.axes * vec3(view.first + 0.5 * (edges.xy + edges.zw) * view.texel, 0.0);
    return Beam(mat4(view.x - view.w * edges.x, view.y - view.w * edges.y, view.w * edges.z - view.x,
                     view.w * edges.w - view.y),
                view.lamp ? vec3(0.0) : middle, view.axes[2] + (view.lamp ? middle : vec3(0.0)),
                (0.5 * distance(edges.xy, edges.zw) + 0.5) * view.texel);
}

// Whether a box with these half edges may lie in the beam, and within the light's range.
bool may_touch(PageView view, Beam beam, vec3 centre, mat3 edges) {
    vec4 height = vec4(centre, 1.0) * beam.planes + abs(vec4(edges[0], 0.0) * beam.planes) +
                  abs(vec4(edges[1], 0.0) * beam.planes) + abs(vec4(edges[2], 0.0) * beam.planes);
    vec3 gap = max(abs(centre) - reach_of(edges, vec3(1.0)), 0.0);
    if (any(lessThan(height, vec4(0.0))) || length(gap) > view.range) {
        return false;
    }
    // The planes see only the upright square around the box's outline. These are that outline's sides.
    float depth = dot(view.w, vec4(centre, 1.0)) + dot(abs(view.w.xyz * edges), vec3(1.0));
    float radius = beam.radius * depth + 1e-6 * length(centre);
    bool outside = false;
    for (int i = 0; i < 3; i++) {
        vec3 side = cross(edges[i], beam.direction);
        float reach = dot(abs(side * edges), vec3(1.0)) + radius * length(side);
        outside = outside || abs(dot(side, centre - beam.start)) > reach + 1e-6 * length(edges[i]) * length(centre);
    }
    return !outside;
}

vec3 centre_of(PageView view, BoxRecord box) {
    return from_anchor(box.centre, vec3(0.0), view.anchor_high, view.anchor_low);
}

bool may_touch(PageView view, Beam beam, BoxRecord box) {
    vec3 size = box.half_size;
    return (box.layers & view.layers) != 0u &&
           may_touch(view, beam, centre_of(view, box), mat3(size.x, 0, 0, 0, size.y, 0, 0, 0, size.z));
}
