// The back end's shaders, compiled by the build.
#pragma once

#include <cstdint>

namespace gnomon::vulkan {

inline constexpr uint32_t kCullCode[] =
#include "cull.spv.inc"
    ;
inline constexpr uint32_t kOpaqueVertexCode[] =
#include "opaque_vertex.spv.inc"
    ;
inline constexpr uint32_t kAlphaCutVertexCode[] =
#include "alpha_cut_vertex.spv.inc"
    ;
inline constexpr uint32_t kAlphaCutCode[] =
#include "alpha_cut.spv.inc"
    ;
inline constexpr uint32_t kCoverCode[] =
#include "cover.spv.inc"
    ;
inline constexpr uint32_t kBlurCode[] =
#include "blur.spv.inc"
    ;
inline constexpr uint32_t kMarkCode[] =
#include "mark.spv.inc"
    ;
inline constexpr uint32_t kResolveCode[] =
#include "resolve.spv.inc"
    ;
inline constexpr uint32_t kPageAskCode[] =
#include "page_ask.spv.inc"
    ;
inline constexpr uint32_t kPageInvalidateCode[] =
#include "page_invalidate.spv.inc"
    ;
inline constexpr uint32_t kPageCoarseCode[] =
#include "page_coarse.spv.inc"
    ;
inline constexpr uint32_t kPagePoseCode[] =
#include "page_pose.spv.inc"
    ;
inline constexpr uint32_t kPageRefitCode[] =
#include "page_refit.spv.inc"
    ;
inline constexpr uint32_t kPageBudgetCode[] =
#include "page_budget.spv.inc"
    ;
inline constexpr uint32_t kPageKeepCode[] =
#include "page_keep.spv.inc"
    ;
inline constexpr uint32_t kPageAssignCode[] =
#include "page_assign.spv.inc"
    ;
inline constexpr uint32_t kPageBinCode[] =
#include "page_bin.spv.inc"
    ;
inline constexpr uint32_t kPageSiftCode[] =
#include "page_sift.spv.inc"
    ;
inline constexpr uint32_t kPageRasterCode[] =
#include "page_raster.spv.inc"
    ;
inline constexpr uint32_t kPageRasterCutCode[] =
#include "page_raster_cut.spv.inc"
    ;
inline constexpr uint32_t kScatterCode[] =
#include "scatter.spv.inc"
    ;
inline constexpr uint32_t kPageVertexCode[] =
#include "page_vertex.spv.inc"
    ;
inline constexpr uint32_t kPageFragmentCode[] =
#include "page_fragment.spv.inc"
    ;

}  // namespace gnomon::vulkan
