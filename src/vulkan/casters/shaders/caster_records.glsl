// Casters are drawn in one batch for each combination of the first two flags.
const uint kAlphaCut = 1u;
const uint kMirrored = 2u;
const uint kBatches = 4u;
const uint kMover = 4u;
const uint kTinted = 8u;  // `alpha_map` is the offset of a tint
const uint kDeforms = 16u;  // it has positions of its own, and clusters to be bounded

const uint kClusterTriangles = 64u;

// Offsets are in words from the arena's start.
struct CasterRecord {
    vec4 rows[3];       // of the transform, about the centre; w is the centre's world position
    vec3 position_low;  // what a float of that position leaves out
    uint layers;        // 0 unless maps hold this caster
    vec3 half_size;
    uint flags;  // with the last cascade << 8, and the positions' stride in words << 16
    vec3 centre;
    uint clusters;  // six floats for each: its least corner, then its greatest
    Address posed;  // the host's positions; 0 to use the arena's
    uint positions;
    uint cutouts;  // u, v and alpha for each vertex
    uint first_index;
    uint index_count;
    uint alpha_map;  // or kNone
    float cutoff;
};
GNOMON_ARRAY(CasterRecords, CasterRecord, 16, readonly restrict);

// The words of a tint: the material of a translucent caster whose colour varies over its surface.
const uint kTintColor = 0u;  // three floats
const uint kTintOpacity = 3u;
const uint kTintCutoff = 4u;
const uint kTintBlended = 5u;
const uint kTintMap = 6u;  // or kNone
const uint kTintCutouts = 7u;
const uint kTintColors = 8u;  // r, g and b for each vertex, or kNone
const uint kTintWords = 9u;

// An alpha map is a word of size, a word of modes, and a byte for each texel. The modes are
// wrap_u | wrap_v << 2, and these.
const uint kMapNearest = 16u;
const uint kMapColored = 32u;  // planes of linear red, green and blue follow the alphas

// What the back end drew in a frame.
struct DrawTotals {
    uint casters;
    uint triangles_low;
    uint triangles_high;
};
GNOMON_ARRAY(Totals, DrawTotals, 4, restrict);
