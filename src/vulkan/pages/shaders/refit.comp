// Bounds each part and each group of parts in the world.
#version 460
#include "kernel.glsl"
#include "clusters.glsl"

layout(local_size_x = 64) in;

shared BoxRecord boxes[kGroupParts];

// A float of a world position is coarse far from zero, so the box allows for its rounding.
BoxRecord box_around(vec3 centre, vec3 half_size, uint layers) {
    return BoxRecord(centre, layers, half_size * 1.00001 + abs(centre) * 3e-7, 0u);
}

BoxRecord part_box(uint index) {
    if (index >= frame.part_count || frame.parts.at[index].caster == kNone) {
        return BoxRecord(vec3(0.0), 0u, vec3(0.0), 0u);
    }
    Part part = frame.parts.at[index];
    CasterRecord caster = frame.casters.at[part.caster];
    vec3 low = vec3(1e30);
    vec3 high = vec3(-1e30);
    for (uint i = 0u; i < clusters_in(caster, part.first_cluster); i++) {
        mat2x3 box = cluster_box(caster, part.first_cluster + i);
        low = min(low, box[0]);
        high = max(high, box[1]);
    }
    vec3 centre = place_point(caster, 0.5 * (low + high), vec3(0.0), vec3(0.0));
    return box_around(centre, reach_of(linear_part(caster), 0.5 * (high - low)), caster.layers);
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint index = GROUP_INDEX * kGroupParts + thread;
    if (index - thread >= frame.part_count) {
        return;
    }
    boxes[thread] = part_box(index);
    frame.part_boxes.at[index] = boxes[thread];
    barrier();

    if (thread == 0u) {
        vec3 low = vec3(1e30);
        vec3 high = vec3(-1e30);
        uint layers = 0u;
        for (uint i = 0u; i < kGroupParts; i++) {
            if (boxes[i].layers != 0u) {
                low = min(low, boxes[i].centre - boxes[i].half_size);
                high = max(high, boxes[i].centre + boxes[i].half_size);
                layers |= boxes[i].layers;
            }
        }
        frame.group_boxes.at[GROUP_INDEX] = box_around(0.5 * (low + high), 0.5 * (high - low), layers);
    }
}
