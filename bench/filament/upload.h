// A scene's materials and primitives as Filament objects, which the engine owns.
#pragma once

#include <filament/Engine.h>

#include "scene/scene.h"

namespace gnomon::bench {

// One primitive, shared by all its instances.
struct Drawable {
    filament::VertexBuffer* vertices = nullptr;
    filament::IndexBuffer* indices = nullptr;
    filament::MaterialInstance* material = nullptr;
};

// One for each of the scene's primitives.
std::vector<Drawable> upload(filament::Engine& engine, const scene::Scene& scene);

}  // namespace gnomon::bench
