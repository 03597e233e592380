// From a rasterised mesh and its material to a Surface.
#include "material.glsl"
#include "vast.glsl"

layout(location = 2) in vec3 vertex_normal;  // zero if the mesh has none
layout(location = 3) in vec3 pivot_offset;
layout(location = 4) in vec4 vertex_tangent;  // zero if the mesh has none

// A mesh without tangents takes its frame from screen derivatives.
vec3 mapped_normal(vec3 normal, vec3 dx, vec3 dy) {
    vec2 uv = map_uv(kNormal);
    vec2 uv_dx = dFdx(uv);
    vec2 uv_dy = dFdy(uv);
    float area = uv_dx.x * uv_dy.y - uv_dx.y * uv_dy.x;
    vec3 along_u = (dx * uv_dy.y - dy * uv_dx.y) / area;
    vec3 along_v = (dy * uv_dx.x - dx * uv_dy.x) / area;
    bool given = vertex_tangent.xyz != vec3(0.0);
    float side = gl_FrontFacing ? 1.0 : -1.0;
    if (given) along_u = vertex_tangent.xyz * side;
    vec3 tangent = normalize(along_u - normal * dot(normal, along_u));
    vec3 bitangent = cross(normal, tangent);
    // V runs down a glTF image.
    if (given ? vertex_tangent.w * side < 0.0 : dot(bitangent, along_v) > 0.0) bitangent = -bitangent;

    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    vec3 bent = (tangent * bump.x + bitangent * bump.y) * material.normal_scale + normal * bump.z;
    return dot(bent, bent) > 0.0 ? normalize(bent) : normal;
}

Surface mesh_surface(vec3 position, out float alpha) {
    Surface surface;
    // Helper lanes extend this very triangle, so its normal is right at silhouettes too.
    vec3 dx = dFdx(pivot_offset);
    vec3 dy = dFdy(pivot_offset);
    surface.geometric_normal = facing_normal(dx, dy, direction_to_eye(position));
    surface.smooth_normal = dot(vertex_normal, vertex_normal) > 0.0
        ? normalize(gl_FrontFacing ? vertex_normal : -vertex_normal)
        : surface.geometric_normal;
    surface.normal = HAS(kNormal) ? mapped_normal(surface.smooth_normal, dx, dy) : surface.smooth_normal;
    surface.thin = material.double_sided;

    vec4 color = base_color();
    surface.albedo = color.rgb;
    surface.transmission = transmission();
    alpha = color.a;

    vec2 finish = vec2(material.roughness, material.metallic);
    if (HAS(kMetallicRoughness)) finish *= texture(metallic_roughness_map, map_uv(kMetallicRoughness)).gb;
    surface.roughness = clamp(finish.x, 0.0, 1.0);
    surface.metallic = clamp(finish.y, 0.0, 1.0);

    surface.occlusion = 1.0;
    if (HAS(kOcclusion)) {
        surface.occlusion = mix(1.0, texture(occlusion_map, map_uv(kOcclusion)).r, material.occlusion_strength);
    }
    surface.emission = material.emissive;
    if (HAS(kEmissive)) surface.emission *= texture(emissive_map, map_uv(kEmissive)).rgb;
    surface.catcher = material.index == frame.catcher;
    surface.lit = !material.unlit || surface.catcher;
    if (material.unlit) surface.emission = surface.albedo * (1.0 - surface.transmission);
    return surface;
}
