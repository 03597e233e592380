// A VTK window whose picture is one white light's visibility.
#pragma once

#include <vector>

#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkLight.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkShaderProperty.h>
#include <vtkUnsignedCharArray.h>

namespace gnomon::test {

struct VtkStage {
    VtkStage(int width, int height) {
        window->SetSize(width, height);
        window->SetMultiSamples(0);
        window->OffScreenRenderingOn();
        window->AddRenderer(renderer);
        renderer->AddLight(light);
        renderer->SetBackground(1.0, 1.0, 1.0);
    }

    // A user's replacement takes out the cosine and the falloff, so each test shows that it
    // survives.
    static vtkSmartPointer<vtkActor> actor_of(vtkMapper* mapper) {
        vtkNew<vtkActor> actor;
        actor->SetMapper(mapper);
        actor->GetShaderProperty()->AddFragmentShaderReplacement("diffuse += (df * ", false,
                                                                 "diffuse += (", true);
        return actor.Get();
    }

    vtkActor* add(vtkMapper* mapper) {
        const vtkSmartPointer<vtkActor> actor = actor_of(mapper);
        renderer->AddActor(actor);
        return actor;
    }

    // The red channel, with rows from the top.
    std::vector<uint8_t> draw() {
        window->Render();
        const int width = window->GetSize()[0];
        const int height = window->GetSize()[1];
        vtkNew<vtkUnsignedCharArray> pixels;
        window->GetPixelData(0, 0, width - 1, height - 1, 1, pixels);
        std::vector<uint8_t> mask;
        for (int y = height - 1; y >= 0; --y) {
            for (int x = 0; x < width; ++x) mask.push_back(pixels->GetValue(3 * (y * width + x)));
        }
        return mask;
    }

    vtkNew<vtkRenderWindow> window;
    vtkNew<vtkRenderer> renderer;
    vtkNew<vtkLight> light;
};

}  // namespace gnomon::test
