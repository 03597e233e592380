// The samples over a light, and the tables that say which of them an edge may cover.
#pragma once

#include "rays/rows.h"

namespace gnomon::detail::rays {

// The disc's GNOMON_PATTERN_ROWS rows, then the square's.
void append_patterns(List<Row>& rows);

}  // namespace gnomon::detail::rays
