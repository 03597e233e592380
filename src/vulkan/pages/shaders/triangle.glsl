// One triangle against one page, in homogeneous coordinates (Olano and Greer 1997), so that nothing
// is ever clipped: a triangle may be miles wide or pass behind a lamp.
struct Triangle {
    uvec3 vertices;
    mat3 corners;    // about the anchor
    mat3 projected;  // (x w, y w, w)
};

Triangle triangle_of(PageView view, CasterRecord caster, uint cluster, uint index) {
    Triangle triangle;
    for (int i = 0; i < 3; i++) {
        triangle.vertices[i] = vertex_of(caster, cluster, 3u * index + uint(i));
        vec3 point = mesh_position(caster, frame.arena, triangle.vertices[i]);
        triangle.corners[i] = place_point(caster, point, view.anchor_high, view.anchor_low);
        triangle.projected[i] = project(view, triangle.corners[i]);
    }
    return triangle;
}

// The texels of `rect` that the triangle may cover: first x and y, last x and y.
ivec4 bounds_of(Triangle triangle, ivec4 rect) {
    mat3 p = transpose(triangle.projected);
    if (any(lessThanEqual(p[2], vec3(0.0)))) {
        return all(lessThanEqual(p[2], vec3(0.0))) ? ivec4(1, 1, 0, 0) : rect;
    }
    vec3 x = p[0] / p[2];
    vec3 y = p[1] / p[2];
    vec2 low = vec2(min(min(x.x, x.y), x.z), min(min(y.x, y.y), y.z)) - 1.0 / 64.0;
    vec2 high = vec2(max(max(x.x, x.y), x.z), max(max(y.x, y.y), y.z)) + 1.0 / 64.0;
    return ivec4(ceil(clamp(low, vec2(rect.xy), vec2(64.0))), floor(clamp(high, vec2(-1.0), vec2(rect.zw))));
}

// Exactly minus itself when the ends are swapped, so two triangles agree on the edge they share.
vec3 edge_through(vec3 a, vec3 b) {
    precise vec3 edge = a.yzx * b.zxy - a.zxy * b.yzx;
    return edge;
}

// Each column, dotted with (x, y, 1), is in proportion to the weight of the corner opposite.
mat3 edges_of(Triangle triangle) {
    mat3 p = triangle.projected;
    return mat3(edge_through(p[1], p[2]), edge_through(p[2], p[0]), edge_through(p[0], p[1]));
}

const float kRounding = 2.5e-7;  // of a corner, over the triangle's size

struct Depths {
    vec3 plane;   // dotted with (x, y, 1)
    vec2 limits;  // of the corners: seen nearly edge-on, the plane alone could give anything
    float side;   // 1 or -1 to make the edges positive inside; 0 if it covers nothing
};

// The plane is found in the world's axes, where that of a huge level floor comes out exact.
Depths depths_of(PageView view, Triangle triangle) {
    mat3 p = triangle.corners;
    vec3 normal = cross(p[1] - p[0], p[2] - p[0]);
    normal /= max(max(abs(normal.x), abs(normal.y)), max(abs(normal.z), 1e-37));
    float offset = dot(normal, p[0]);
    vec3 turned = normal * view.axes;
    vec3 z = view.axes[2] * p;
    vec2 span = vec2(min(min(z.x, z.y), z.z), max(max(z.x, z.y), z.z));
    float divisor = view.lamp ? offset : turned.z;

    Depths depths;
    // A lamp that lies in a triangle's plane, as on a wall, is not shadowed by it.
    float least = view.lamp ? 1e-6 * dot(abs(normal), abs(p[0])) : 1e-7;
    depths.side = abs(divisor) > least ? sign(divisor * determinant(view.axes)) : 0.0;
    // The camera, too, placed this triangle only as well as floats place its far corners. So it sinks by
    // that much, and a vast ground needs no bias of the receivers, which would spoil small shadows.
    float sink = kRounding * max(distance(p[0], p[1]), distance(p[0], p[2]));
    offset += sign(divisor) * sink * length(normal);
    span.y += 2.0 * sink;
    depths.limits = view.lamp ? 1.0 / max(span.yx, 1e-30) : -span.yx;
    depths.plane = vec3(turned.xy * view.texel, dot(turned.xy, view.first) + (view.lamp ? turned.z : -offset)) /
                   (depths.side == 0.0 ? 1.0 : view.lamp ? offset : turned.z);
    return depths;
}

int stored_depth(vec3 plane, vec2 limits, vec2 texel) {
    float depth = clamp(fma(plane.x, texel.x, fma(plane.y, texel.y, plane.z)), limits.x, limits.y);
    return gnomon_page_order(ivec4(floatBitsToInt(depth))).x;
}
