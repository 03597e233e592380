// gnomon's shadows in a stock vtkRenderer, for as long as the object lives:
//
//     example::VtkShadows shadows(renderer);
//     window->Render();
#pragma once

#include <functional>

#include <gnomon/light.h>
#include <vtkSmartPointer.h>

class vtkLight;
class vtkRenderer;

namespace example {

class VtkShadows {
public:
    // Called for each light in each frame, to set what a vtkLight cannot say, such as a size.
    using AdjustLight = std::function<void(vtkLight*, gnomon::LightOptions&)>;

    explicit VtkShadows(vtkRenderer* renderer, AdjustLight adjust = {});
    VtkShadows(const VtkShadows&) = delete;
    VtkShadows& operator=(const VtkShadows&) = delete;
    ~VtkShadows();

    // What the latest frame sent to the GPU: nothing, unless the scene or the camera changed.
    uint64_t bytes_uploaded() const;

private:
    class Pass;
    vtkSmartPointer<Pass> pass_;
};

}  // namespace example
