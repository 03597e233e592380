// VTK's own shadows, to compare with.
#pragma once

#include <vtkCameraPass.h>
#include <vtkRenderPassCollection.h>
#include <vtkRenderer.h>
#include <vtkSequencePass.h>
#include <vtkShadowMapBakerPass.h>
#include <vtkShadowMapPass.h>

namespace example {

inline void use_shadow_maps(vtkRenderer* renderer) {
    vtkNew<vtkShadowMapPass> maps;
    maps->GetShadowMapBakerPass()->SetResolution(4096);
    vtkNew<vtkRenderPassCollection> passes;
    passes->AddItem(maps->GetShadowMapBakerPass());
    passes->AddItem(maps);
    vtkNew<vtkSequencePass> sequence;
    sequence->SetPasses(passes);
    vtkNew<vtkCameraPass> camera;
    camera->SetDelegatePass(sequence);
    renderer->SetPass(camera);
}

}  // namespace example
