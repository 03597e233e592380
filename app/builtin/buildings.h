// City buildings: a frame of slabs, piers and balconies round a glass core.
#pragma once

#include "builtin/random.h"

namespace gnomon::builtin {

// Stands on the origin.
struct Building {
    Shape frame;  // painted
    Shape glass;
    double height = 0.0;  // of the flat roof
};

// A square building that, balconies and all, is at most `plot` metres wide.
Building building(Random& random, double plot, int floors);

}  // namespace gnomon::builtin
