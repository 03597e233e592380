// The receiver library: gnomon_visibility(light, receiver).
//
// It declares no bindings. Before including it, define GNOMON_ACCESSORS as the set that you supply.
// Set 1 is
//     vec4  gnomon_data(uint row)     16 bytes of Plan::receiver_bytes
//     float gnomon_load(ivec2 texel)  one depth of the atlas
//     vec4  gnomon_gather(vec2 uv)    four depths of the atlas: a plain gather, with no comparison
// Set 2 adds masks and pages, and is for gnomon/vulkan.glsl alone to supply.
//
// GNOMON_FILTERS may name the filters to keep, as in PlannerOptions::filters, and
// GNOMON_SOFT_LIGHTS may be false if no light has a size. The code of the rest folds away.
//
// These files keep to what GLSL, HLSL and WGSL share: no overloads, out parameters, implicit
// conversions, matrices, or writes to parameters and swizzles.

#if GNOMON_ACCESSORS != 1 && GNOMON_ACCESSORS != 2
#error Define GNOMON_ACCESSORS as 1, and the accessors of that set, before including this file.
#endif
#ifndef GNOMON_FILTERS
#define GNOMON_FILTERS 31u
#endif
#ifndef GNOMON_SOFT_LIGHTS
#define GNOMON_SOFT_LIGHTS true
#endif

#include "layout.glsl"
#include "surface.glsl"
#if GNOMON_ACCESSORS >= 2
#include "page_table.glsl"
#endif
#include "site.glsl"
#if GNOMON_ACCESSORS >= 2
#include "page_site.glsl"
#endif
#include "taps.glsl"
#include "pcf.glsl"
#include "soft.glsl"
#include "square.glsl"
#include "pcss.glsl"
#include "esm.glsl"
#include "visibility.glsl"
