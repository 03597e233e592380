// vtk_host PICTURE.png: one scene twice, with VTK's shadow maps on the left and gnomon on the
// right.
#include <cmath>
#include <cstdio>

#include <vtkActor.h>
#include <vtkArrowSource.h>
#include <vtkAutoInit.h>
#include <vtkCamera.h>
#include <vtkCubeSource.h>
#include <vtkFloatArray.h>
#include <vtkGlyph3DMapper.h>
#include <vtkLight.h>
#include <vtkPNGWriter.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkSuperquadricSource.h>
#include <vtkWindowToImageFilter.h>

#include "vtk/shadow_maps.h"
#include "vtk/shadows.h"

VTK_MODULE_INIT(vtkRenderingOpenGL2)

namespace {

vtkActor* add_actor(vtkRenderer* renderer, vtkMapper* mapper, std::array<double, 3> colour) {
    vtkNew<vtkActor> actor;
    actor->SetMapper(mapper);
    actor->GetProperty()->SetColor(colour.data());
    actor->GetProperty()->SetAmbient(0.3);
    actor->GetProperty()->SetDiffuse(0.85);
    renderer->AddActor(actor);
    return actor;
}

vtkSmartPointer<vtkMapper> mapper_of(vtkAlgorithm* source) {
    vtkNew<vtkPolyDataMapper> mapper;
    mapper->SetInputConnection(source->GetOutputPort());
    return mapper.Get();
}

// Arrows that swirl just above the floor.
vtkSmartPointer<vtkMapper> vortex() {
    vtkNew<vtkPoints> points;
    vtkNew<vtkFloatArray> flow;
    flow->SetNumberOfComponents(3);
    for (int i = 0; i < 160; ++i) {
        const double angle = 2.39996 * i;
        const double radius = std::sqrt(2.0 + 0.07 * i);
        points->InsertNextPoint(radius * std::cos(angle), 0.04, radius * std::sin(angle));
        flow->InsertNextTuple3(-std::sin(angle), 1.5 / radius, std::cos(angle));
    }
    vtkNew<vtkPolyData> field;
    field->SetPoints(points);
    field->GetPointData()->SetVectors(flow);
    vtkNew<vtkArrowSource> arrow;
    vtkNew<vtkGlyph3DMapper> glyphs;
    glyphs->SetInputData(field);
    glyphs->SetSourceConnection(arrow->GetOutputPort());
    glyphs->SetScaleFactor(0.55);
    return glyphs.Get();
}

void fill(vtkRenderer* renderer) {
    vtkNew<vtkCubeSource> floor;
    floor->SetBounds(-12.0, 12.0, -0.2, 0.0, -12.0, 12.0);
    add_actor(renderer, mapper_of(floor), {0.85, 0.84, 0.8});
    add_actor(renderer, vortex(), {0.2, 0.45, 0.85});

    vtkNew<vtkSuperquadricSource> ring;
    ring->ToroidalOn();
    ring->SetSize(1.0);
    ring->SetThetaResolution(64);
    ring->SetPhiResolution(32);
    vtkActor* standing = add_actor(renderer, mapper_of(ring), {0.9, 0.45, 0.2});
    standing->SetOrientation(90.0, -20.0, 0.0);
    standing->SetPosition(0.0, 1.0, 0.0);

    vtkNew<vtkLight> sun;
    sun->SetPosition(-5.0, 5.5, 2.0);
    renderer->AddLight(sun);
    renderer->GetActiveCamera()->SetPosition(1.5, 5.5, 7.0);
    renderer->GetActiveCamera()->SetFocalPoint(0.3, 0.4, 0.0);
    renderer->ResetCameraClippingRange();
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 2) {
        std::fputs("usage: vtk_host PICTURE.png\n", stderr);
        return 2;
    }
    vtkNew<vtkRenderer> left;
    vtkNew<vtkRenderer> right;
    left->SetViewport(0.0, 0.0, 0.498, 1.0);
    right->SetViewport(0.502, 0.0, 1.0, 1.0);
    vtkNew<vtkRenderWindow> window;
    window->SetSize(1400, 520);
    window->OffScreenRenderingOn();
    for (vtkRenderer* renderer : {left.Get(), right.Get()}) {
        fill(renderer);
        window->AddRenderer(renderer);
    }

    example::use_shadow_maps(left);
    const example::VtkShadows shadows(right);

    vtkNew<vtkWindowToImageFilter> picture;
    picture->SetInput(window);
    picture->ReadFrontBufferOff();
    vtkNew<vtkPNGWriter> writer;
    writer->SetInputConnection(picture->GetOutputPort());
    writer->SetFileName(arguments[1]);
    writer->Write();
    return writer->GetErrorCode() == 0 ? 0 : 1;
}
