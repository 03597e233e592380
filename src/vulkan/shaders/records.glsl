// What the culling and drawing shaders read. records.h is the other side.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

const uint kAlphaCut = 1u;  // these two bits number the batch
const uint kMirrored = 2u;
const uint kMover = 4u;
const uint kNone = 0xFFFFFFFFu;

struct Caster {
    vec4 rows[3];  // of the transform, about the centre; w is the centre's world position
    vec3 position_low;  // what a float of that position leaves out
    uint layers;
    vec3 half_size;
    uint flags;  // last cascade << 8
    vec3 centre;
    uint stride;  // in words, as are the offsets into the arena below
    uvec2 posed;  // the host's positions; 0 to use the mesh's
    uint positions;
    uint cutouts;  // u, v and alpha for each vertex
    uint first_index;
    uint index_count;
    uint alpha_map;
    float cutoff;
};

layout(buffer_reference, std430, buffer_reference_align = 16) readonly restrict buffer Casters {
    Caster at[];
};
layout(buffer_reference, std430, buffer_reference_align = 4) readonly restrict buffer Floats {
    float at[];
};
layout(buffer_reference, std430, buffer_reference_align = 4) readonly restrict buffer Words {
    uint at[];
};

// Where a caster is from a view's anchor. Each position is a pair of floats, so this is exact far
// from zero and does not depend on the host's origin, which would disturb cached depth.
vec3 from_anchor(vec3 high, vec3 low, vec3 anchor_high, vec3 anchor_low) {
    precise vec3 offset = (high - anchor_high) + (low - anchor_low);
    return offset;
}
