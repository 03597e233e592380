const uint kNone = 0xFFFFFFFFu;
// A device may allow only 65,535 groups along an axis, so long dispatches go in rows of this many.
const uint kGroupsInRow = 256u;

GNOMON_ARRAY(Floats, float, 4, readonly restrict);
GNOMON_ARRAY(Words, uint, 4, readonly restrict);
GNOMON_ARRAY(Counters, uint, 4, restrict);
GNOMON_ARRAY(Rows, uvec4, 16, restrict);
