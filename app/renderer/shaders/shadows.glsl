// How much of a light gets past the casters, by whichever shadow system is compiled in:
//     vec3 light_on_surface(Light light, Surface surface, vec3 position, vec2 pixel)
//     vec3 light_in_fog(Light light, vec3 position, vec2 pixel)

layout(constant_id = 1) const uint kCode = 0u;  // a ShadowCode of shadows.h
layout(constant_id = 2) const bool kTransparent = false;

#if defined(SHADOWS_GNOMON)
#define GNOMON_SET 2
#define GNOMON_FILTERS (kCode & 31u)
#define GNOMON_SOFT_LIGHTS ((kCode & 32u) != 0u)
#define GNOMON_ATLAS ((kCode & 64u) != 0u)
#define GNOMON_PAGES ((kCode & 128u) != 0u)
#define GNOMON_RAYS ((kCode & 256u) != 0u)
#define GNOMON_TRANSLUCENT ((kCode & 512u) != 0u)
#define GNOMON_MASKS ((kCode & 1024u) != 0u)
#include "gnomon/vulkan.glsl"

vec3 light_on_surface(Light light, Surface surface, vec3 position, vec2 pixel) {
    GnomonReceiver receiver = kTransparent
        ? gnomon_transparent_receiver(position, surface.geometric_normal, pixel, 0u)
        : gnomon_receiver(position, surface.geometric_normal, pixel, 0u);
    receiver.smooth_normal = surface.smooth_normal;
    receiver.thin = surface.thin;
    return gnomon_transmittance(light.shadow, receiver);
}

vec3 light_in_fog(Light light, vec3 position, vec2 pixel) {
    return gnomon_transmittance(light.shadow, gnomon_volume_receiver(position, pixel, 0u));
}
#elif defined(SHADOWS_CLASSIC)
#include "classic.glsl"

vec3 light_on_surface(Light light, Surface surface, vec3 position, vec2 pixel) {
    return vec3(classic_visibility(light, position, surface.geometric_normal));
}

vec3 light_in_fog(Light light, vec3 position, vec2 pixel) {
    return vec3(classic_visibility(light, position, vec3(0.0)));
}
#else
vec3 light_on_surface(Light light, Surface surface, vec3 position, vec2 pixel) { return vec3(1.0); }
vec3 light_in_fog(Light light, vec3 position, vec2 pixel) { return vec3(1.0); }
#endif
