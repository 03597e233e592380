// Fills in a mask of which resolve.comp made only the even columns of the even rows. Each other pixel
// blends those of its neighbours that lie on its own surface (Kopf et al. 2007, joint bilateral
// upsampling), so a shadow never bleeds over a silhouette.
#version 460
#include "screen_constants.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 1, binding = 1) uniform writeonly image2DArray masks;

#define GNOMON_SET 0
#define GNOMON_FILTERS 0u
#define GNOMON_RAYS false
#include "gnomon/vulkan.glsl"
#include "screen_surface.glsl"

ivec2 pixel;
GnomonReceiver receiver;
float pixel_size;

// Near 1 for a traced pixel in this one's tangent plane, and falling steeply with its height above that.
float likeness(ivec2 other) {
    float depth = depth_at(other);
    if (depth == screen.sky || any(lessThan(other, ivec2(0))) || any(greaterThanEqual(other, screen.size))) {
        return 0.0;
    }
    vec3 step = (position_at(other, depth) - position_at(pixel, depth_at(pixel))) / pixel_size;
    float height = min(abs(dot(step, receiver.normal)), 1e4);
    return 1.0 / (1.0 + 16.0 * height * height * height * height);
}

void main() {
    pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 odd = pixel & 1;
    if (any(greaterThanEqual(pixel, screen.size)) || odd == ivec2(0)) {
        return;
    }
    float depth = depth_at(pixel);
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    if (depth != screen.sky) {
        receiver = receiver_at(pixel, depth);
        pixel_size = max(gnomon_patch(receiver).size, 1e-30);
        // The two or four nearest, and then the ring around them if none is on this surface, or if they
        // are split: the ring shows which way a shadow's edge slants between them.
        for (int ring = 0; ring < 2 && (weights < 0.1 || abs(sum.x / weights - 0.5) < 0.1); ring++) {
            ivec2 reach = odd + 2 * ring;
            for (int y = -reach.y; y <= reach.y; y += 2) {
                for (int x = -reach.x; x <= reach.x; x += 2) {
                    float weight = likeness(pixel + ivec2(x, y)) / float(x * x + y * y);
                    if (weight > 0.0) {
                        sum += weight * gnomon_mask(pixel + ivec2(x, y), screen.layer);
                        weights += weight;
                    }
                }
            }
        }
    }
    imageStore(masks, ivec3(pixel, screen.layer), weights > 0.0 ? sum / weights : vec4(1.0));
}
