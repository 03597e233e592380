// Shadow maps: the atlas, and on Vulkan pages too. They share their filters.

#include "layout.glsl"
#include "filters/frame.glsl"
#ifdef GNOMON_PAGES
#include "pages/page_table.glsl"
#endif
#include "filters/site.glsl"
#include "filters/quad.glsl"
#include "atlas/taps.glsl"
#ifdef GNOMON_PAGES
#include "pages/page_site.glsl"
#endif
#include "filters/taps.glsl"
#include "filters/settle.glsl"
#include "filters/crease.glsl"
#include "filters/pcf.glsl"
#include "filters/soft.glsl"
#include "filters/square.glsl"
#include "filters/pcss.glsl"
#include "filters/esm.glsl"
#include "filters/filter.glsl"
#include "atlas/look_up.glsl"
#ifdef GNOMON_PAGES
#include "pages/look_up.glsl"
#endif

// The row of the light's record, if maps hold the light and it is wholly behind a solid's smooth normal;
// otherwise 0. Masks know no smooth normal, so this comes before them.
uint gnomon_map_horizon(uint light, GnomonReceiver receiver) {
    vec4 entry = gnomon_map_entry(light, receiver);
    uint record = uint(max(entry.x, entry.z));
    vec4 place = gnomon_data(record + GNOMON_LIGHT_PLACE);
    vec4 size = gnomon_data(record + GNOMON_LIGHT_SIZE);
    bool sun = uint(place.w) == GNOMON_SHAPE_CASCADES;
    vec3 travel = sun ? gnomon_data(record + GNOMON_LIGHT_CONE).xyz : receiver.position - place.xyz;
    // How far the light's centre is below the horizon, against its radius; for a sun, at unit distance.
    bool below = dot(receiver.smooth_normal, travel) > size.x && (sun || length(travel) <= size.y);
    return below && !receiver.thin ? record : 0u;
}

// What maps let through of the light whose LightId::index is `light`: 1 if they do not hold it.
float gnomon_look_up_maps(uint light, GnomonReceiver receiver) {
    vec4 entry = gnomon_map_entry(light, receiver);
    float lit = 1.0;
#ifdef GNOMON_PAGES
    if (GNOMON_PAGES && GNOMON_FILTERS != 0u && entry.z != 0.0) {
        lit = gnomon_look_up_pages(uint(entry.z), receiver);
    }
#endif
    // A paged light is also in the atlas if the host draws some casters itself.
    if (GNOMON_ATLAS && GNOMON_FILTERS != 0u && entry.x != 0.0) {
        lit = min(lit, gnomon_look_up_atlas(uint(entry.x), receiver));
    }
    return lit;
}
