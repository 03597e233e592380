// What shading needs to know of a point, and its form in the G-buffer.

struct Surface {
    vec3 geometric_normal;  // the triangle's, facing the eye
    vec3 smooth_normal;     // the vertices'
    vec3 normal;            // with the normal map
    vec3 albedo;
    vec3 emission;  // in exposed units
    float metallic;
    float roughness;
    float occlusion;
    float transmission;  // the share of the diffuse light that passes instead; 0 in the G-buffer
    bool thin;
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

// The G-buffer's two targets.
struct PackedSurface {
    uvec4 first;
    uvec4 second;
};

PackedSurface pack_surface(Surface surface) {
    return PackedSurface(
        uvec4(pack_direction(surface.geometric_normal), pack_direction(surface.normal),
              packUnorm4x8(vec4(sqrt(surface.albedo), surface.occlusion)),
              packUnorm4x8(vec4(surface.metallic, surface.roughness, float(surface.lit), float(surface.catcher)))),
        uvec4(packHalf2x16(surface.emission.rg), packHalf2x16(surface.emission.bb),
              pack_direction(surface.smooth_normal), uint(surface.thin)));
}

Surface unpack_surface(PackedSurface bits) {
    vec4 color = unpackUnorm4x8(bits.first.z);
    vec4 finish = unpackUnorm4x8(bits.first.w);
    vec3 emission = vec3(unpackHalf2x16(bits.second.x), unpackHalf2x16(bits.second.y).x);
    return Surface(unpack_direction(bits.first.x), unpack_direction(bits.second.z), unpack_direction(bits.first.y),
                   color.rgb * color.rgb, emission, finish.x, finish.y, color.a, 0.0,
                   bits.second.w != 0u, finish.z > 0.5, finish.w > 0.5);
}
