// The renderer's shaders, compiled from shaders/ at build time.
#pragma once

#include <array>

#include "gpu/pipeline.h"

namespace gnomon::renderer::spirv {

extern const gpu::Spirv kMesh, kMeshPosition, kClassic, kClassicPosition, kScreen;
extern const gpu::Spirv kCutOut, kCutOutVast, kGbuffer, kGbufferVast, kSky, kTransmittance;
extern const gpu::Spirv kDeform, kExposure, kFogBlend, kToneMap, kAntialias;
extern const gpu::Spirv kDebug, kDebugGnomon, kDebugMaps;

struct Shading {
    gpu::Spirv forward;
    gpu::Spirv deferred_fragment;
    gpu::Spirv deferred_compute;
    gpu::Spirv fog;
};

extern const std::array<Shading, 3> kShading;  // by ShadowMode

}  // namespace gnomon::renderer::spirv
