// Every light, indexed in space so that a change finds the few views that it touches.
#pragma once

#include "world/casters.h"
#include "world/light_state.h"

namespace gnomon::detail {

class Lights {
public:
    LightId add(const LightOptions& options, Atlas& atlas);
    void set(LightId id, const LightOptions& options, Atlas& atlas);
    void remove(LightId id, Atlas& atlas);

    // Marks the part of each view that the change touches.
    void apply(const Change& change);

    Slots<LightId, Light>& slots() { return slots_; }
    const Slots<LightId, Light>& slots() const { return slots_; }
    uint32_t suns() const { return suns_; }
    size_t view_count() const { return view_count_; }

private:
    void attach(uint32_t index, Atlas& atlas, const LightOptions& options);
    void detach(uint32_t index);
    void drop_views(Light& light, Atlas& atlas);

    Slots<LightId, Light> slots_;
    BoxTree tree_;
    List<uint32_t> unbounded_;  // lights that no box holds
    uint32_t suns_ = 0;
    size_t view_count_ = 0;
};

// Has every view redrawn in full. Their old pictures still serve while an update budget delays it.
void outdate(Light& light);

}  // namespace gnomon::detail
