#include "vtk/glyphs.h"

#include <algorithm>

#include <vtkDataArray.h>
#include <vtkGlyph3DMapper.h>
#include <vtkMath.h>
#include <vtkPolyData.h>
#include <vtkQuaternion.h>
#include <vtkTransform.h>

namespace example {
namespace {

// Names the mapper's protected getters, each of which gives null if its feature is off.
struct GlyphArrays : vtkGlyph3DMapper {
    using vtkGlyph3DMapper::GetMaskArray;
    using vtkGlyph3DMapper::GetOrientationArray;
    using vtkGlyph3DMapper::GetScaleArray;
    using vtkGlyph3DMapper::GetSourceIndexArray;
};

double magnitude(vtkDataArray* array, vtkIdType point) {
    return vtkMath::Norm(array->GetTuple(point), array->GetNumberOfComponents());
}

void orient(vtkTransform* transform, int mode, const double* by) {
    if (mode == vtkGlyph3DMapper::ROTATION) {
        transform->RotateZ(by[2]);
        transform->RotateX(by[0]);
        transform->RotateY(by[1]);
    } else if (mode == vtkGlyph3DMapper::QUATERNION) {
        double axis[3];
        const double angle = vtkQuaterniond(by).GetRotationAngleAndAxis(axis);
        transform->RotateWXYZ(vtkMath::DegreesFromRadians(angle), axis);
    } else if (by[1] != 0.0 || by[2] != 0.0) {
        // Half a turn about the bisector takes +X to the direction.
        transform->RotateWXYZ(180.0, by[0] + vtkMath::Norm(by), by[1], by[2]);
    } else if (by[0] < 0.0) {
        transform->RotateY(180.0);
    }
}

double scale_along(int axis, vtkGlyph3DMapper* mapper, vtkDataArray* scales, vtkIdType point) {
    if (scales == nullptr) return mapper->GetScaleFactor();
    double scale = 1.0;
    if (mapper->GetScaleMode() == vtkGlyph3DMapper::SCALE_BY_MAGNITUDE) {
        scale = magnitude(scales, point);
    } else if (scales->GetNumberOfComponents() == 3) {
        scale = scales->GetComponent(point, axis);
    }
    if (mapper->GetClamping()) {
        const double low = mapper->GetRange()[0];
        const double high = mapper->GetRange()[1];
        scale = high > low ? std::clamp((scale - low) / (high - low), 0.0, 1.0) : 0.0;
    }
    return scale * mapper->GetScaleFactor();
}

}  // namespace

void place_glyphs(vtkGlyph3DMapper* mapper, vtkDataSet* input, std::vector<Placement>& placements) {
    vtkDataArray* mask = (mapper->*&GlyphArrays::GetMaskArray)(input);
    vtkDataArray* indices = (mapper->*&GlyphArrays::GetSourceIndexArray)(input);
    vtkDataArray* turns = (mapper->*&GlyphArrays::GetOrientationArray)(input);
    vtkDataArray* scales = (mapper->*&GlyphArrays::GetScaleArray)(input);
    const int sources = mapper->GetNumberOfInputConnections(1);
    const int mode = mapper->GetOrientationMode();
    const int components = mode == vtkGlyph3DMapper::QUATERNION ? 4 : 3;
    if (sources == 0 || mapper->GetUseSourceTableTree()) return;
    if (turns != nullptr && turns->GetNumberOfComponents() != components) return;  // nor drawn

    vtkNew<vtkTransform> transform;
    for (vtkIdType point = 0; point < input->GetNumberOfPoints(); ++point) {
        if (mask != nullptr && mask->GetComponent(point, 0) == 0.0) continue;
        const double index = indices != nullptr ? magnitude(indices, point) : 0.0;
        Placement placement{mapper->GetSource(int(std::min(sources - 1.0, index)))};
        if (placement.data == nullptr) continue;
        transform->Identity();
        transform->Translate(input->GetPoint(point));
        if (turns != nullptr) orient(transform, mode, turns->GetTuple(point));
        if (mapper->GetScaling()) {
            transform->Scale(scale_along(0, mapper, scales, point),
                             scale_along(1, mapper, scales, point),
                             scale_along(2, mapper, scales, point));
        }
        vtkMatrix4x4::DeepCopy(placement.rows.data(), transform->GetMatrix());
        placements.push_back(placement);
    }
}

}  // namespace example
