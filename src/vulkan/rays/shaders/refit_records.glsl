const uint kRefitThreads = 64u;

// A node of a posed caster's tree. The caster's quads follow its branches, as four vertex indices each.
struct RefitBranch {
    uvec4 children;  // the quads first, then branches
    vec3 low;        // these two bound what the latest refit found
    uint parent;     // or kNone
    vec3 high;
    uint arrivals;   // of its child branches, during a refit; otherwise 0
    uint row;        // these two count from the tree's root
    uint child_row;
    uint quad_count;
    uint child_count;
};
GNOMON_ARRAY(RefitBranches, RefitBranch, 16, coherent);

// One caster to refit.
struct RefitJob {
    Floats positions;
    RefitBranches branches;
    Rows quads;
    Rows tree;
    uint stride;  // of the positions, in words
    uint leaf_rows;
    uint branch_count;
    uint first_group;
};
GNOMON_ARRAY(RefitJobs, RefitJob, 16, readonly restrict);

struct RefitConstants {
    RefitJobs jobs;
    uint job_count;
    uint unused;
};
