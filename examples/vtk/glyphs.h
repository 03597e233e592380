// Where a vtkGlyph3DMapper draws its sources. It keeps its own list private.
#pragma once

#include <array>
#include <vector>

class vtkDataSet;
class vtkGlyph3DMapper;

namespace example {

// One copy of a data set.
struct Placement {
    vtkDataSet* data = nullptr;
    std::array<double, 16> rows{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};  // to actor space
};

// Appends a glyph for each point of `input` that is not masked.
void place_glyphs(vtkGlyph3DMapper* mapper, vtkDataSet* input, std::vector<Placement>& placements);

}  // namespace example
