#version 460
// Depth alone. Only the baseline draws see-through surfaces so: they cast where they stop half the light.
#include "material.glsl"
#ifdef VAST
#include "vast.glsl"
#endif

void main() {
    bool clear = HAS(kSeeThrough) && dot(transmittance(), vec3(0.2126, 0.7152, 0.0722)) >= 0.5;
    if (clear || cut_away()) discard;
#ifdef VAST
    gl_FragDepth = surface_depth();
#endif
}
