const uint kRefitThreads = 64u;

// A node of a posed caster's tree. They lie in order of height, counted from the lowest.
struct RefitBranch {
    uvec4 children;  // quads, then branches
    vec3 low;        // these two bound what the latest refit found
    uint row;        // from the tree's root; its link says the rest
    vec3 high;
    uint unused;
};
GNOMON_ARRAY(RefitBranches, RefitBranch, 16, restrict);

// One caster to refit.
struct RefitJob {
    Address positions;
    RefitBranches branches;
    Rows quads;  // the indices of their vertices
    Address starts;  // the first branch of each height, and then their count
    Rows tree;
    uint stride;  // of the positions, in words
    uint leaf_rows;
    uint first_group;
    uint heights;
};
GNOMON_ARRAY(RefitJobs, RefitJob, 8, readonly restrict);

struct RefitConstants {
    RefitJobs jobs;
    uint job_count;
    uint height;
};
