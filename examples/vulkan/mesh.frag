#version 460
#include "constants.glsl"
// SHADOWS BEGIN
#define GNOMON_SET 0
#include "gnomon/vulkan.glsl"
// SHADOWS END

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 shading_normal;

layout(location = 0) out vec4 colour;

void main() {
    vec3 normal = normalize(shading_normal);
    if (frame.world.objects[object].motion == kDisplaced) {  // two-sided
        normal = faceforward(normal, position - frame.world.eyes[camera].xyz, normal);
    }
    vec3 visibility = vec3(1.0);
    // SHADOWS BEGIN
    vec3 geometric = gnomon_geometric_normal(dFdx(position), dFdy(position), normal);
    GnomonReceiver receiver = gnomon_receiver(position, geometric, gl_FragCoord.xy, camera);
    receiver.smooth_normal = normal;
    // SHADOWS END
    vec3 light = sky_light(normal);
    for (uint i = 0u; i < 3u; i++) {
        visibility[i] = gnomon_visibility(i, receiver);  // SHADOWS
        light += visibility[i] * direct_light(frame.world.lights[i], position, normal);
    }
    vec3 albedo = frame.world.objects[object].colour;
    colour = vec4(frame.world.show_visibility != 0u ? visibility : sqrt(albedo * light), 1.0);
}
