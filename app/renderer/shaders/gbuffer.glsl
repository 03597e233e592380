// Reads the G-buffer.
#include "surface.glsl"

layout(set = 0, binding = 5) uniform usampler2D surface_texture;
layout(set = 0, binding = 6) uniform usampler2D more_surface_texture;

Surface surface_at(ivec2 texel) {
    return unpack_surface(PackedSurface(texelFetch(surface_texture, texel, 0), texelFetch(more_surface_texture, texel, 0)));
}
