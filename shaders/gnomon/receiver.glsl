// The receiver library: gnomon_visibility(light, receiver).
//
// It declares no bindings. Before including it, supply the accessors of each method that the shader
// holds, and define that method's macro. The macro's value is a bool, which may be a specialisation
// constant: false folds the method's code away.
//
// GNOMON_RAYS
//     uvec4 gnomon_words(uint row)    16 bytes of what Plan::uploads fill
// GNOMON_ATLAS
//     vec4  gnomon_data(uint row)     16 bytes of Plan::receiver_bytes
//     float gnomon_load(ivec2 texel)  one depth of the atlas
//     vec4  gnomon_gather(vec2 uv)    four depths of the atlas: a plain gather, with no comparison
// GNOMON_PAGES and GNOMON_MASKS are for gnomon/vulkan.glsl alone to supply, beside the atlas.
//
// GNOMON_FILTERS may name the filters to keep, as in PlannerOptions::filters. GNOMON_SOFT_LIGHTS may
// be false if no light has a size, and GNOMON_TRANSLUCENT if no caster is. The rest folds away.
//
// What is not Vulkan's alone keeps to the subset of GLSL that src/shaders/translate.h describes.
// A look-up returns only at its end, and gives each variable a first value. Otherwise a compiler keeps
// the last light's value in a register, all round a host's loop of lights.

#if !defined(GNOMON_RAYS) && !defined(GNOMON_ATLAS)
#error Define GNOMON_RAYS or GNOMON_ATLAS as true, and its accessors, before including this file.
#endif
#ifndef GNOMON_FILTERS
#define GNOMON_FILTERS 31u
#endif
#ifndef GNOMON_SOFT_LIGHTS
#define GNOMON_SOFT_LIGHTS true
#endif

#include "surface.glsl"
#ifdef GNOMON_ATLAS
#include "maps.glsl"
#endif
#ifdef GNOMON_RAYS
#include "rays/trace.glsl"
#endif
#ifdef GNOMON_MASKS
#include "masks.glsl"
#endif
#include "visibility.glsl"
