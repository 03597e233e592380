// The rows of a light and of a camera, relative to the frame's origin.
#pragma once

#include "rays/rows.h"
#include "world/eye.h"
#include "world/world.h"

namespace gnomon::detail::rays {

// `traces` is GNOMON_TRACES_OPAQUE, GNOMON_TRACES_TRANSLUCENT, both or neither.
std::array<Row, GNOMON_SOURCE_ROWS> source_rows(const Light& light, uint32_t traces, Effort effort,
                                                const Conventions& conventions,
                                                const dvec3& origin);

std::array<Row, GNOMON_EYE_ROWS> eye_rows(const Eye& eye, const Conventions& conventions,
                                          const dvec3& origin);

// For a plan with no camera, whose receivers may not all bring their own view.
std::array<Row, GNOMON_EYE_ROWS> stand_in_eye_rows();

}  // namespace gnomon::detail::rays
