const uint kRunsInGroup = 4u;
const uint kRunWords = 128u;  // at most

struct ScatterRun {
    Address to;
    uint from;  // in words, from the staging buffer's start
    uint words;
};
GNOMON_ARRAY(ScatterRuns, ScatterRun, 16, readonly restrict);

struct ScatterConstants {
    Words staging;
    ScatterRuns runs;
    uint count;
    uint unused;
};
