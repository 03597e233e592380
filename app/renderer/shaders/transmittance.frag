#version 460
// What a see-through surface leaves of the light from behind it.
#include "frame.glsl"
#include "material.glsl"

layout(location = 0) out vec4 passed;

void main() {
    passed = vec4(transmittance(), 1.0);
    bool faint = frame.mask_blended ? base_color().a < 0.5 : passed == vec4(1.0);
    if (faint || cut_away()) discard;
}
