// Calls gnomon_visibility as a material would, for a list of receivers. prober.h is the other side.
#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 64) in;
layout(constant_id = 0) const uint kFilters = 0u;
layout(constant_id = 1) const bool kSoft = false;
layout(constant_id = 2) const bool kPages = false;
layout(constant_id = 3) const bool kRays = false;

#define GNOMON_SET 0
#define GNOMON_FILTERS kFilters
#define GNOMON_SOFT_LIGHTS kSoft
#define GNOMON_PAGES kPages
#define GNOMON_RAYS kRays
#include "gnomon/vulkan.glsl"

struct Probe {
    vec3 position;
    uint camera;
    vec3 normal;
    uint opaque;
    vec2 pixel;
    float footprint;
    float visibility;
    vec3 smooth_normal;
    uint thin;
    float tolerance;
};

layout(buffer_reference, std430) buffer Probes {
    Probe at[];
};

layout(push_constant) uniform Constants {
    Probes probes;
    uint count;
    uint light;
};

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= count) {
        return;
    }
    Probe probe = probes.at[index];
    GnomonReceiver receiver = gnomon_receiver(probe.position, probe.normal, probe.pixel, probe.camera);
    if (probe.opaque == 0u) {
        receiver = gnomon_transparent_receiver(probe.position, probe.normal, probe.pixel, probe.camera);
    }
    receiver.footprint = probe.footprint;
    receiver.smooth_normal = probe.smooth_normal;
    receiver.thin = probe.thin != 0u;
    receiver.tolerance = probe.tolerance;
    probes.at[index].visibility = gnomon_visibility(light, receiver);
}
