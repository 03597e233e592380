// One light's visibility at every pixel, from the depth buffer alone.
#version 460
#include "screen_constants.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 0) const uint kFilter = 1u;
layout(constant_id = 1) const bool kSoft = false;
layout(constant_id = 2) const bool kAtlas = true;
layout(constant_id = 3) const bool kPages = false;
layout(constant_id = 4) const bool kRays = false;
layout(constant_id = 5) const bool kTranslucent = false;
layout(set = 1, binding = 1) uniform writeonly image2DArray masks;

#define GNOMON_SET 0
#define GNOMON_FILTERS kFilter
#define GNOMON_SOFT_LIGHTS kSoft
#define GNOMON_ATLAS kAtlas
#define GNOMON_PAGES kPages
#define GNOMON_RAYS kRays
#define GNOMON_TRANSLUCENT kTranslucent
#include "gnomon/vulkan.glsl"
#include "screen_surface.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy * screen.spacing);
    if (any(greaterThanEqual(pixel, screen.size))) {
        return;
    }
    float depth = depth_at(pixel);
    vec3 passed = vec3(1.0);
    if (depth != screen.sky) {
        GnomonReceiver receiver = receiver_at(pixel, depth);
        passed = vec3(gnomon_look_up_maps(screen.light, receiver));
        // Depth cannot tell a sheet from a solid. Only a sheet reads this when it is lit from behind.
        receiver.thin = true;
        // One row or column shows no normal. Rays can do without, as they do in a volume.
        if (min(screen.size.x, screen.size.y) == 1) {
            receiver.normal = receiver.smooth_normal = vec3(0.0);
        }
        passed = kRays ? gnomon_trace(screen.light, receiver, passed.x) : passed;
    }
    imageStore(masks, ivec3(pixel, screen.layer), vec4(dot(passed, vec3(0.2126, 0.7152, 0.0722)), passed));
}
