// Metallic-roughness shading, for the forward and the deferred path alike.
#include "sky.glsl"
#include "shadows.glsl"

vec3 base_reflectance(Surface surface) { return mix(vec3(0.04), surface.albedo, surface.metallic); }

vec3 diffuse_color(Surface surface) { return surface.albedo * (1.0 - surface.metallic) * (1.0 - surface.transmission); }

// N.L. A normal map cannot turn a surface towards a light that is behind it, so its gain is limited.
float incidence(Surface surface, vec3 to_light) {
    return max(min(dot(surface.normal, to_light), 8.0 * dot(surface.smooth_normal, to_light)), 0.0);
}

// GGX, height-correlated Smith and Schlick's Fresnel over a Lambertian base, times N.L. The light's
// angular radius widens the highlight (Karis 2013).
vec3 reflected(Surface surface, vec3 to_eye, vec3 to_light, float light_angle) {
    vec3 half_way = normalize(to_eye + to_light + surface.normal * 1e-6);
    float n_l = incidence(surface, to_light);
    float n_v = max(dot(surface.normal, to_eye), 0.02);
    float n_h = max(dot(surface.normal, half_way), 0.0);
    float alpha = clamp(surface.roughness * surface.roughness + 0.5 * light_angle, 0.01, 1.0);
    float alpha2 = alpha * alpha;
    float lobe = n_h * n_h * (alpha2 - 1.0) + 1.0;
    float masking = n_l * sqrt(mix(n_v * n_v, 1.0, alpha2)) + n_v * sqrt(mix(n_l * n_l, 1.0, alpha2));
    float specular = 0.5 * alpha2 / (lobe * lobe * masking);
    float grazing = pow(clamp(1.0 - dot(to_eye, half_way), 0.0, 1.0), 5.0);
    vec3 fresnel = mix(base_reflectance(surface), vec3(1.0), grazing);
    return mix(diffuse_color(surface), vec3(specular), fresnel) * (n_l / kPi);
}

vec3 ambient(Surface surface, vec3 to_eye) {
    vec3 mirrored = reflect(-to_eye, surface.normal);
    // Nothing occludes the mirrored sky, so it is dimmed.
    vec3 environment = mix(0.6 * sky_radiance(mirrored), ambient_radiance(mirrored), surface.roughness);
    float smoothness = 1.0 - surface.roughness;
    float grazing = pow(clamp(1.0 - dot(surface.normal, to_eye), 0.0, 1.0), 5.0);
    vec3 fresnel = mix(base_reflectance(surface), vec3(1.0), grazing * smoothness * smoothness);
    vec3 diffuse = diffuse_color(surface) * ambient_radiance(surface.normal);
    return mix(diffuse, environment, fresnel) * surface.occlusion;
}

// The opacity of the black that darkens a backdrop as these shadows darken white paper. Pictures
// are composited after the tone curve and sRGB, whose slopes multiply to about 0.6.
float caught_shadow(vec3 radiance, float lost) {
    float seen = dot(radiance, vec3(1.0));
    return 1.0 - pow(seen / (seen + lost), 0.6);
}

// What a surface shows before any light is added, in exposed units.
vec3 indirect_radiance(Surface surface, vec3 to_eye) {
    if (surface.catcher) return ambient_radiance(surface.normal);
    return surface.emission + (surface.lit ? ambient(surface, to_eye) : vec3(0.0));
}

// Exposed radiance; alpha is the visibility of the mask's light, or else coverage. Whatever is needed
// after a shadow's look-up holds registers all through it, so all that can be is worked out before.
vec4 shade(Surface surface, vec3 position, vec2 pixel) {
    if (surface.catcher) {
        surface.albedo = vec3(1.0);
        surface.metallic = 0.0;
        surface.roughness = 1.0;
    }
    vec3 to_eye = direction_to_eye(position);
    vec3 radiance = indirect_radiance(surface, to_eye);
    float lost = 0.0;  // to shadows
    float mask = 1.0;
    for (uint word = 0u; word < light_words(); ++word) {
        uint bits = lights_in(light_cell(pixel, position), word);
        if (word == frame.mask_light / 32u) bits |= 1u << (frame.mask_light % 32u);
        for (; bits != 0u; bits &= bits - 1u) {
            uint index = word * 32u + uint(findLSB(bits));
            Light light = lights[index];
            vec3 to_light;
            float arriving = falloff(light, position, to_light);
            bool contributes = surface.lit && arriving > 0.0 && incidence(surface, to_light) > 0.0;
            if (!contributes && index != frame.mask_light) continue;

            float light_angle = length(light.half_size) / max(distance(light.position, position), 1e-10);
            vec3 whole = light.intensity * arriving * exposure.scale * reflected(surface, to_eye, to_light, light_angle);
            if (!contributes) whole = vec3(0.0);
            vec3 seen = vec3(1.0);
            if (light.shadow != kNoShadow) seen = light_on_surface(light, surface, position, pixel);
            if (index == frame.mask_light) mask = dot(seen, kLuminance);
            radiance += whole * seen;
            lost += dot(whole, 1.0 - seen);
        }
    }
    return surface.catcher ? vec4(0.0, 0.0, 0.0, caught_shadow(radiance, lost)) : vec4(min(radiance, 1000.0), mask);
}
