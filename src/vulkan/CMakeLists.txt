list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(VulkanHeaders MODULE REQUIRED)
find_package(meshoptimizer REQUIRED)

gnomon_library(vulkan
  arena.cpp
  backend.cpp
  device.cpp
  frame_runner.cpp
  offer.cpp
  phase_timer.cpp
  pipelines.cpp
  readback.cpp
  receiver_set.cpp
  setup.cpp
  uploads.cpp
  atlas/draw_pass.cpp
  atlas/maps.cpp
  casters/caster_store.cpp
  casters/clusters.cpp
  casters/mesh_store.cpp
  casters/packing.cpp
  pages/coarse_regions.cpp
  pages/page_kernels.cpp
  pages/page_lights.cpp
  pages/page_pass.cpp
  pages/page_pool.cpp
  pages/page_report.cpp
  pages/part_list.cpp
  rays/pose_refit.cpp
  screen/depth_meter.cpp
  screen/masks.cpp
  screen/resolvers.cpp
  screen/screens.cpp)
target_link_libraries(gnomon_vulkan
  PUBLIC gnomon::core Vulkan::Headers
  PRIVATE meshoptimizer::meshoptimizer)

gnomon_spirv(gnomon_vulkan scatter shaders/scatter.comp)
gnomon_spirv(gnomon_vulkan cull atlas/shaders/cull.comp)
gnomon_spirv(gnomon_vulkan opaque_vertex atlas/shaders/depth.vert)
gnomon_spirv(gnomon_vulkan alpha_cut_vertex atlas/shaders/depth.vert -DALPHA_CUT)
gnomon_spirv(gnomon_vulkan alpha_cut atlas/shaders/alpha_cut.frag)
gnomon_spirv(gnomon_vulkan cover atlas/shaders/cover.vert)
gnomon_spirv(gnomon_vulkan blur atlas/shaders/blur.frag)
gnomon_spirv(gnomon_vulkan tree_refit rays/shaders/refit.comp)
gnomon_spirv(gnomon_vulkan mark screen/shaders/mark.comp)
gnomon_spirv(gnomon_vulkan resolve screen/shaders/resolve.comp)
gnomon_spirv(gnomon_vulkan upsample screen/shaders/upsample.comp)
foreach(kernel invalidate coarse pose refit budget keep assign bin spill sift raster)
  gnomon_spirv(gnomon_vulkan page_${kernel} pages/shaders/${kernel}.comp)
endforeach()
gnomon_spirv(gnomon_vulkan page_ask pages/shaders/ask.comp -DSUBGROUPS)
gnomon_spirv(gnomon_vulkan page_plain_ask pages/shaders/ask.comp)
gnomon_spirv(gnomon_vulkan page_raster_cut pages/shaders/raster.comp -DALPHA_CUT)
gnomon_spirv(gnomon_vulkan page_vertex pages/shaders/raster.vert)
gnomon_spirv(gnomon_vulkan page_fragment pages/shaders/raster.frag)
