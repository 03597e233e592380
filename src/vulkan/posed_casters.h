// Where the host keeps the positions of casters that it poses on the GPU.
#pragma once

#include "planner/back_end.h"
#include "vulkan/device.h"
#include "world/validate.h"

namespace gnomon::vulkan {

class PosedCasters {
public:
    Status set_geometry(detail::PlannerLink& link, CasterId caster, const Geometry& geometry,
                        const PosedPositions& posed) {
        const detail::World& world = link.world();
        if (!world.casters().holds(caster)) {
            return detail::kStaleCaster;
        }
        GNOMON_TRY(detail::require({{posed.address % 4 == 0 && posed.stride % 4 == 0 &&
                                         posed.stride >= 12 && posed.stride <= 65536,
                                     "posed positions and their stride must be multiples of 4 "
                                     "bytes, the stride from 12 to 65,536"}}));
        if (geometry.mesh && geometry == world.casters()[caster.index].geometry &&
            posed == of(world, caster.index)) {
            return {};
        }
        GNOMON_TRY(link.set_geometry(caster, geometry, posed.address != 0));
        if (posed.address != 0) {
            positions_.resize(world.casters().size());
            positions_[caster.index] = posed;
        }
        return {};
    }

    PosedPositions of(const detail::World& world, uint32_t slot) const {
        return world.casters()[slot].gpu_posed ? positions_[slot] : PosedPositions{};
    }

private:
    detail::List<PosedPositions> positions_;  // by the casters' slots
};

}  // namespace gnomon::vulkan
