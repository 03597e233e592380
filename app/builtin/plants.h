// Trees and shrubs: wood, and cards for a leaf material. Each stands on the origin.
#pragma once

#include "builtin/random.h"

namespace gnomon::builtin {

struct Plant {
    Shape wood;
    Shape leaves;
};

struct Foliage {
    int sprigs = 0;
    double sprig_size = 0.0;  // metres
};

// Sprigs that fill an ellipsoid round the origin, and point mostly outwards.
Shape leaf_cloud(Random& random, const glm::dvec3& radii, const Foliage& foliage);

Plant broadleaf(Random& random, double height, const Foliage& foliage);
Plant cypress(Random& random, double height, const Foliage& foliage);

}  // namespace gnomon::builtin
