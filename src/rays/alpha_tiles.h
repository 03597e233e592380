// Packs an alpha map as gnomon/rays/layout.glsl describes it.
#pragma once

#include "rays/rows.h"

namespace gnomon::detail::rays {

uint64_t rows_for(const AlphaMapData& map);
void write_tiles(const AlphaMapData& map, List<Row>& rows);

}  // namespace gnomon::detail::rays
