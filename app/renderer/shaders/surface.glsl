// What shading needs to know of a point, and its form in the G-buffer.

struct Surface {
    vec3 geometric_normal;  // the triangle's, facing the eye
    vec3 normal;
    vec3 albedo;
    vec3 emission;  // in exposed units
    float metallic;
    float roughness;
    float occlusion;
    bool lit;
    bool catcher;  // shows nothing but the shadows on it
};

// Octahedral, 16 bits an axis.
uint pack_direction(vec3 direction) {
    vec3 p = direction / (abs(direction.x) + abs(direction.y) + abs(direction.z));
    vec2 signs = mix(vec2(-1.0), vec2(1.0), greaterThanEqual(p.xy, vec2(0.0)));
    return packSnorm2x16(p.z >= 0.0 ? p.xy : (1.0 - abs(p.yx)) * signs);
}

vec3 unpack_direction(uint bits) {
    vec2 p = unpackSnorm2x16(bits);
    float z = 1.0 - abs(p.x) - abs(p.y);
    return normalize(vec3(p - sign(p) * max(-z, 0.0), z));
}

// All but the emission, which has its own target.
uvec4 pack_surface(Surface surface) {
    return uvec4(pack_direction(surface.geometric_normal), pack_direction(surface.normal),
                 packUnorm4x8(vec4(sqrt(surface.albedo), surface.occlusion)),
                 packUnorm4x8(vec4(surface.metallic, surface.roughness, float(surface.lit), float(surface.catcher))));
}

Surface unpack_surface(uvec4 bits, vec3 emission) {
    vec4 color = unpackUnorm4x8(bits.z);
    vec4 finish = unpackUnorm4x8(bits.w);
    return Surface(unpack_direction(bits.x), unpack_direction(bits.y), color.rgb * color.rgb,
                   emission, finish.x, finish.y, color.a, finish.z > 0.5, finish.w > 0.5);
}
