#include "renderer/spirv.h"

namespace gnomon::renderer::spirv {
namespace {

constexpr uint32_t kMeshCode[] =
#include "mesh.spv.inc"
    ;
constexpr uint32_t kMeshPositionCode[] =
#include "mesh_position.spv.inc"
    ;
constexpr uint32_t kClassicCode[] =
#include "classic.spv.inc"
    ;
constexpr uint32_t kClassicPositionCode[] =
#include "classic_position.spv.inc"
    ;
constexpr uint32_t kScreenCode[] =
#include "screen.spv.inc"
    ;
constexpr uint32_t kCutOutCode[] =
#include "cut_out.spv.inc"
    ;
constexpr uint32_t kGbufferCode[] =
#include "gbuffer.spv.inc"
    ;
constexpr uint32_t kCutOutVastCode[] =
#include "cut_out_vast.spv.inc"
    ;
constexpr uint32_t kGbufferVastCode[] =
#include "gbuffer_vast.spv.inc"
    ;
constexpr uint32_t kSkyCode[] =
#include "sky.spv.inc"
    ;
constexpr uint32_t kDeformCode[] =
#include "deform.spv.inc"
    ;
constexpr uint32_t kExposureCode[] =
#include "exposure.spv.inc"
    ;
constexpr uint32_t kToneMapCode[] =
#include "tone_map.spv.inc"
    ;
constexpr uint32_t kAntialiasCode[] =
#include "antialias.spv.inc"
    ;
constexpr uint32_t kDebugCode[] =
#include "debug.spv.inc"
    ;
constexpr uint32_t kDebugGnomonCode[] =
#include "debug_gnomon.spv.inc"
    ;
constexpr uint32_t kDebugMapsCode[] =
#include "debug_maps.spv.inc"
    ;
constexpr uint32_t kForwardNoneCode[] =
#include "forward_none.spv.inc"
    ;
constexpr uint32_t kDeferredFragmentNoneCode[] =
#include "deferred_fragment_none.spv.inc"
    ;
constexpr uint32_t kDeferredComputeNoneCode[] =
#include "deferred_compute_none.spv.inc"
    ;
constexpr uint32_t kForwardGnomonCode[] =
#include "forward_gnomon.spv.inc"
    ;
constexpr uint32_t kDeferredFragmentGnomonCode[] =
#include "deferred_fragment_gnomon.spv.inc"
    ;
constexpr uint32_t kDeferredComputeGnomonCode[] =
#include "deferred_compute_gnomon.spv.inc"
    ;
constexpr uint32_t kForwardClassicCode[] =
#include "forward_classic.spv.inc"
    ;
constexpr uint32_t kDeferredFragmentClassicCode[] =
#include "deferred_fragment_classic.spv.inc"
    ;
constexpr uint32_t kDeferredComputeClassicCode[] =
#include "deferred_compute_classic.spv.inc"
    ;
constexpr uint32_t kTransmittanceCode[] =
#include "transmittance.spv.inc"
    ;
constexpr uint32_t kFogBlendCode[] =
#include "fog_blend.spv.inc"
    ;
constexpr uint32_t kFogNoneCode[] =
#include "fog_none.spv.inc"
    ;
constexpr uint32_t kFogGnomonCode[] =
#include "fog_gnomon.spv.inc"
    ;
constexpr uint32_t kFogClassicCode[] =
#include "fog_classic.spv.inc"
    ;

}  // namespace

constexpr gpu::Spirv kMesh = kMeshCode;
constexpr gpu::Spirv kMeshPosition = kMeshPositionCode;
constexpr gpu::Spirv kClassic = kClassicCode;
constexpr gpu::Spirv kClassicPosition = kClassicPositionCode;
constexpr gpu::Spirv kScreen = kScreenCode;
constexpr gpu::Spirv kCutOut = kCutOutCode;
constexpr gpu::Spirv kGbuffer = kGbufferCode;
constexpr gpu::Spirv kCutOutVast = kCutOutVastCode;
constexpr gpu::Spirv kGbufferVast = kGbufferVastCode;
constexpr gpu::Spirv kTransmittance = kTransmittanceCode;
constexpr gpu::Spirv kFogBlend = kFogBlendCode;
constexpr gpu::Spirv kSky = kSkyCode;
constexpr gpu::Spirv kDeform = kDeformCode;
constexpr gpu::Spirv kExposure = kExposureCode;
constexpr gpu::Spirv kToneMap = kToneMapCode;
constexpr gpu::Spirv kAntialias = kAntialiasCode;
constexpr gpu::Spirv kDebug = kDebugCode;
constexpr gpu::Spirv kDebugGnomon = kDebugGnomonCode;
constexpr gpu::Spirv kDebugMaps = kDebugMapsCode;

constexpr std::array<Shading, 3> kShading{{
    {kForwardNoneCode, kDeferredFragmentNoneCode, kDeferredComputeNoneCode, kFogNoneCode},
    {kForwardGnomonCode, kDeferredFragmentGnomonCode, kDeferredComputeGnomonCode, kFogGnomonCode},
    {kForwardClassicCode, kDeferredFragmentClassicCode, kDeferredComputeClassicCode,
     kFogClassicCode},
}};

}  // namespace gnomon::renderer::spirv
