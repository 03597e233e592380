// From a rasterised mesh and its material to a Surface.
#include "material.glsl"

layout(location = 2) in vec3 vertex_normal;  // zero if the mesh has none
layout(location = 3) in vec3 pivot_offset;

// The tangent frame comes from screen derivatives, so it follows any deformation or UV transform.
vec3 mapped_normal(vec3 normal, vec3 dx, vec3 dy) {
    vec2 uv = map_uv(kNormal);
    vec2 uv_dx = dFdx(uv);
    vec2 uv_dy = dFdy(uv);
    float area = uv_dx.x * uv_dy.y - uv_dx.y * uv_dy.x;
    vec3 along_u = (dx * uv_dy.y - dy * uv_dx.y) / area;
    vec3 along_v = (dy * uv_dx.x - dx * uv_dy.x) / area;
    vec3 tangent = normalize(along_u - normal * dot(normal, along_u));
    vec3 bitangent = cross(normal, tangent);
    if (dot(bitangent, along_v) > 0.0) bitangent = -bitangent;  // V runs down a glTF image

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
    surface.normal = dot(vertex_normal, vertex_normal) > 0.0
        ? normalize(gl_FrontFacing ? vertex_normal : -vertex_normal)
        : surface.geometric_normal;
    if (HAS(kNormal)) surface.normal = mapped_normal(surface.normal, dx, dy);

    vec4 color = material.base_color * vertex_color;
    if (HAS(kBaseColor)) color *= texture(base_color_map, map_uv(kBaseColor));
    surface.albedo = clamp(color.rgb, 0.0, 1.0);
    alpha = clamp(color.a, 0.0, 1.0);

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
    if (material.unlit) surface.emission = surface.albedo;
    return surface;
}
