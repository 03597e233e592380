// Describes the atlas's lights and views to the receiver shaders.
#pragma once

#include "atlas/schedule.h"
#include "receiver/receiver_data.h"

namespace gnomon::detail {

void write_atlas_records(AtlasLights& lights, const Schedule& schedule, ReceiverData& data);

}  // namespace gnomon::detail
