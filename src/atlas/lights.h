// The lights that are in the atlas, kept in step with the world's.
#pragma once

#include "atlas/light_state.h"
#include "world/world.h"

namespace gnomon::detail {

class AtlasLights {
public:
    // Catches up with the world. `kinds` has, for each of its light slots, the kinds of caster that
    // the atlas holds for that light; a light with none is not in the atlas.
    void follow(const World& world, std::span<const uint32_t> kinds, Atlas& atlas);

    // By the lights' slots.
    std::span<AtlasLight> all() { return lights_; }
    std::span<const AtlasLight> all() const { return lights_; }
    size_t view_count() const { return view_count_; }

private:
    void take_options(AtlasLight& light, const Light& source, Atlas& atlas);
    void drop_views(AtlasLight& light, Atlas& atlas);

    List<AtlasLight> lights_;
    size_t view_count_ = 0;
};

}  // namespace gnomon::detail
