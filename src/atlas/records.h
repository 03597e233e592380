// Describes the atlas's lights and views to the receiver shaders.
#pragma once

#include "atlas/lights.h"
#include "receiver/receiver_data.h"

namespace gnomon::detail {

// `frame` is the number of the plan.
void write_atlas_records(const AtlasLights& lights, uint64_t frame, ReceiverData& data);

}  // namespace gnomon::detail
