const uint kPartClusters = 8u;
const uint kGroupParts = 64u;
// Clusters in a batch. Alpha-cut ones' texels cost far more.
const uint kOpaqueBatch = 32u;
const uint kCutBatch = 8u;
// A page that the batches have no room for is shared out among this many groups.
const uint kSpillGroups = 16u;
// A light's step is how much it gives up. Each graded step is a quarter of a level. At the floor a lamp
// has one page for each face, and at the bare floor only the faces that pixels asked for.
const uint kFloor = 27u;
const uint kBareFloor = 28u;
const uint kSteps = 29u;
const uint kDropped = kSteps;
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
GNOMON_ARRAY(PageLightArray, PageLight, 16, restrict);

// For each step, how many pages a light would need.
struct Demand {
    uint pages[kSteps];
    uint spoiled;  // bits: the steps whose pages did not all fit in the table
    uint rank;     // the finest wish of any pixel, or 0 if none asked
    uint unused;
};
GNOMON_ARRAY(Demands, Demand, 16, restrict);

// How a light fared.
struct Outcome {
    uint step;
    uint pages;
    uvec2 unused;
};
GNOMON_ARRAY(Outcomes, Outcome, 16, restrict);

// One place in the pool.
struct Page {
    uvec2 key;
    uint epoch;
    uint last_used;
    uvec2 dirty;  // along x and y, a bit for each two texels; what both name must be drawn again
    uvec2 drawing;  // the same, for the frame that draws it
};
GNOMON_ARRAY(Pages, Page, 16, restrict);

struct BoxRecord {
    vec3 centre;  // in the world
    uint layers;
    vec3 half_size;
    uint unused;
};
GNOMON_ARRAY(BoxRecords, BoxRecord, 16, restrict);

// Coarse pages that are asked for whatever the pixels see.
struct Region {
    ivec2 first;
    ivec2 count;
    int level;
    uint view;
};
GNOMON_ARRAY(Regions, Region, 8, restrict);

// Up to kPartClusters clusters of one caster.
struct Part {
    uint caster;  // or kNone
    uint first_cluster;
};
GNOMON_ARRAY(Parts, Part, 8, restrict);

// Clusters to draw in one page.
struct Batch {
    uvec2 key;
    uvec2 dirty;
    uint page;
    uint count;
    uint only;  // the page's one opaque batch, which therefore also clears it
    uint unused;
};
GNOMON_ARRAY(Batches, Batch, 16, restrict);

struct BatchEntry {
    uvec2 cluster;    // the caster, and which of its clusters
    uvec2 triangles;  // a bit for each that may show
};
GNOMON_ARRAY(BatchEntries, BatchEntry, 16, restrict);

GNOMON_ARRAY(ReceiverRows, vec4, 16, restrict);

// Each uvec4 in these two holds an indirect command's arguments, unless it says otherwise. Vectors
// stand in for short arrays: spirv-opt gives a shared array the layout of any block's array of the
// same size, which is invalid.
struct RoundTally {
    uvec4 sift_groups[2];  // opaque, then alpha-cut
    uvec4 raster_groups[2];
    uvec4 raster_draw;
    uvec4 spill_groups;  // x counts the pages
    uvec2 batches;       // asked for, of each kind
    uvec2 unused;
};

struct Tally {
    RoundTally round;
    uvec4 assign_groups;
    uvec4 bin_groups;      // x counts the dirty pages
    uvec4 spare;           // pages, for each age
    uvec2 wanted_batches;  // over all rounds
    uint entries;
    uint taken;
};
GNOMON_ARRAY(Tallies, Tally, 16, restrict);

struct PageFrame {
    Tallies tallies;  // only one
    Rows table;
    Counters entries;  // the slots in use
    Pages pages;
    Counters spare;  // pages that this frame does not need, in a list for each age, oldest first
    Counters dirty;
    Counters spilled;
    PageLightArray lights;
    Counters seen_lights;
    Demands demands;
    Outcomes outcomes;
    BoxRecords changes;
    Regions regions;
    Parts parts;
    Parts posed_parts;
    BoxRecords part_boxes;
    BoxRecords group_boxes;
    Batches batches;  // the opaque ones, then the alpha-cut
    BatchEntries batch_entries;
    CasterRecords casters;
    Address arena;
    ReceiverRows rows;
    Totals totals;
    uvec2 batch_capacity;
    uvec2 table_slots;  // for the graded steps, and after them for the floors; powers of two
    uint number;
    uint page_count;
    uint columns;
    uint seen_count;
    uint change_count;
    uint region_count;
    uint part_count;
    uint posed_count;
    uint light_allowance;  // pages
    uint hardware;
    uint rounds;  // among which the dirty pages are shared out
};
