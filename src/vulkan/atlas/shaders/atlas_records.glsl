// One Draw command, as culling sees it.
struct JobRecord {
    vec4 axes[3];  // w: near, far, range
    vec3 anchor_high;
    uint layers;
    vec3 anchor_low;
    uint cascade;
    vec4 window;  // the scissor: least and most (x, y), over z in perspective
    uint perspective;
    uint flag_mask;  // a caster belongs if flags & flag_mask == flag_value
    uint flag_value;
    uint unused;
};
GNOMON_ARRAY(JobRecords, JobRecord, 16, readonly restrict);

// VkDrawIndexedIndirectCommand.
struct DrawRecord {
    uint index_count;
    uint instance_count;
    uint first_index;
    int vertex_offset;
    uint first_instance;
};
GNOMON_ARRAY(DrawRecords, DrawRecord, 4, writeonly restrict);

struct CullConstants {
    CasterRecords casters;
    JobRecords jobs;
    DrawRecords draws;
    Counters counts;  // kBatches for each job
    uvec4 batch_starts;
    Totals totals;
    uint caster_count;
    uint draws_per_job;
};

struct DrawConstants {
    mat4 clip_from_anchor;
    vec4 anchor_high;
    vec4 anchor_low;
    CasterRecords casters;
    Address arena;
};
