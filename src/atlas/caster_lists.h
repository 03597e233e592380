// The casters that each of a plan's commands must draw.
#pragma once

#include "atlas/caster_index.h"
#include "atlas/view_volume.h"
#include "base/vicinity.h"

namespace gnomon::detail {

class CasterLists {
public:
    // Ends all lists, and makes room for this many casters in the next.
    void begin(size_t room);
    // The next lists need no caster that lies outside this box.
    void keep_to(const CasterIndex& casters, const Box& reach) {
        nearby_.gather(casters.tree(), reach);
    }
    // The list stays where it is until the next `begin`.
    std::span<const CasterId> find(const CasterIndex& casters, const ViewVolume& volume,
                                   const BoxTraits& wanted);

private:
    CasterId* room_for(size_t count);

    Vicinity nearby_;
    List<List<CasterId>> blocks_;  // each is larger than the last, and none ever moves
    size_t block_ = 0;
    size_t used_ = 0;  // of that block
};

}  // namespace gnomon::detail
