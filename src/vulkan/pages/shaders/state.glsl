// What the paging kernels share. page_records.h is the other side.
#include "../../casters/shaders/records.glsl"

const uint kClusterTriangles = 64u;
const uint kPartClusters = 8u;
const uint kGroupParts = 64u;
// Opaque clusters, and alpha-cut ones, whose texels cost far more.
const uvec2 kBatchClusters = uvec2(32u, 8u);
const uint kSiftClusters = 4u;
const uint kSteps = 28u;
const uint kAges = 4u;

const uint kLamp = 1u;
const uint kFollowsChanges = 2u;
const uint kFresh = 4u;  // the last frame says nothing about its step

struct PageLight {
    vec4 axes[3];  // of the face that looks along +Z
    vec3 anchor_high;
    uint epoch;  // pages drawn under another are void
    vec3 anchor_low;
    uint layers;
    float range;
    uint flags;
    uint record;  // its row in the receiver bytes; 0 if no camera sees it
    uint unused;
};

// For each step, how many pages a light would need.
struct Demand {
    uint pages[kSteps];
    uint spoiled;  // bits: the steps whose pages did not all fit in the table
    uint unused[3];
};

// How a light fared.
struct Outcome {
    uint step;
    uint pages;
    uint lost;
    uint unused;
};

// One place in the pool.
struct Page {
    uvec2 key;
    uint epoch;
    uint last_used;
    uvec2 dirty;  // along x and y, a bit for each two texels; what both name must be drawn again
    uint slot;    // in this frame's table
    uint unused;
};

struct Box {
    vec3 centre;  // in the world
    uint layers;
    vec3 half_size;
    uint unused;
};

// Coarse pages that are asked for whatever the pixels see.
struct Region {
    ivec2 first;
    ivec2 count;
    int level;
    uint view;
};

// Clusters to draw in one page.
struct Batch {
    uvec2 key;
    uvec2 dirty;
    uint page;
    uint count;
    uint only;  // the page's one opaque batch, which therefore also clears it
    uint unused;
    uvec4 clusters[kBatchClusters.x];  // caster, cluster, then a bit for each triangle that may show
};

#define ARRAY(Name, Type, alignment) \
    layout(buffer_reference, std430, buffer_reference_align = alignment) restrict buffer Name { Type at[]; }

ARRAY(PageLights, PageLight, 16);
ARRAY(Demands, Demand, 16);
ARRAY(Outcomes, Outcome, 16);
ARRAY(Pages, Page, 16);
ARRAY(Boxes, Box, 16);
ARRAY(Regions, Region, 8);
ARRAY(Batches, Batch, 16);
ARRAY(Pairs, uvec2, 8);
ARRAY(Slots, uvec4, 16);
ARRAY(Rows, vec4, 16);

// Set anew each frame. Vectors stand in for short arrays: spirv-opt gives a shared array the layout of
// any block's array of the same size, which is invalid.
layout(buffer_reference, std430, buffer_reference_align = 16) restrict buffer Tally {
    uvec4 assign_groups;  // indirect dispatches, and a draw
    uvec4 bin_groups;
    uvec4 sift_groups[2];
    uvec4 raster_groups[2];
    uvec4 raster_draw;
    uvec2 batches;
    uint entries;
    uint taken;
    uvec4 spare;  // for each age
    uint wanted_batches;  // the most of one kind that a round had no room for
};

layout(set = 2, binding = 0, std140) uniform Frame {
    Tally tally;
    Slots table;
    Counters entries;  // the slots in use
    Pages pages;
    Counters spare;  // pages that this frame does not need, in a list for each age, oldest first
    Counters dirty;
    PageLights lights;
    Counters seen_lights;
    Demands demands;
    Outcomes outcomes;
    Boxes changes;
    Regions regions;
    Pairs parts;  // caster or kNone, first cluster
    Pairs posed_parts;
    Boxes part_boxes;
    Boxes group_boxes;
    Batches batches;  // batch_capacity opaque ones, then as many alpha-cut
    Casters casters;
    uvec2 arena;
    Rows rows;
    Counters totals;
    uint number;
    uint last_slot;
    uint page_count;
    uint columns;
    uint seen_count;
    uint change_count;
    uint region_count;
    uint part_count;
    uint posed_count;
    uint batch_capacity;
    uint light_allowance;  // pages
    uint hardware;
} frame;

layout(set = 2, binding = 1, r32i) uniform restrict iimage2D pool;

// A dispatch of many groups is laid out in rows of this many.
const uint kGroupsInRow = 256u;
#define GROUP_INDEX (gl_WorkGroupID.y * kGroupsInRow + gl_WorkGroupID.x)

ivec2 corner_of(uint page) {
    return ivec2(page % frame.columns, page / frame.columns) * 64;
}
