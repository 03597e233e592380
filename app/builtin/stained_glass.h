// Leaded windows painted by code, as transmissive materials for a quad.
#pragma once

#include "builtin/builder.h"

namespace gnomon::builtin {

// Medallions on a trellis, for a pane `aspect` times as tall as wide. `turn` shifts the colours.
int lancet_material(Builder& builder, double aspect, int turn);
// Twelve petals in a circle that fills a square pane.
int rose_material(Builder& builder);

}  // namespace gnomon::builtin
