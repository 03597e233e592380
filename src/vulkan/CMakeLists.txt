list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(VulkanHeaders MODULE REQUIRED)
find_package(meshoptimizer REQUIRED)

gnomon_library(vulkan
  casters/arena.cpp
  backend.cpp
  casters/caster_store.cpp
  casters/clusters.cpp
  pages/coarse_regions.cpp
  device.cpp
  device_open.cpp
  atlas/draw_pass.cpp
  feedback.cpp
  atlas/maps.cpp
  casters/packing.cpp
  pages/page_lights.cpp
  pages/page_pass.cpp
  pages/page_pool.cpp
  pages/page_report.cpp
  pages/part_list.cpp
  pipelines.cpp
  screen_pass.cpp
  uploads.cpp)
target_link_libraries(gnomon_vulkan
  PUBLIC gnomon::core Vulkan::Headers
  PRIVATE meshoptimizer::meshoptimizer)

gnomon_spirv(gnomon_vulkan scatter casters/shaders/scatter.comp)
gnomon_spirv(gnomon_vulkan cull atlas/shaders/cull.comp)
gnomon_spirv(gnomon_vulkan opaque_vertex atlas/shaders/depth.vert)
gnomon_spirv(gnomon_vulkan alpha_cut_vertex atlas/shaders/depth.vert -DALPHA_CUT)
gnomon_spirv(gnomon_vulkan alpha_cut atlas/shaders/alpha_cut.frag)
gnomon_spirv(gnomon_vulkan cover atlas/shaders/cover.vert)
gnomon_spirv(gnomon_vulkan blur atlas/shaders/blur.frag)
gnomon_spirv(gnomon_vulkan mark shaders/mark.comp)
gnomon_spirv(gnomon_vulkan resolve shaders/resolve.comp)
foreach(kernel ask invalidate coarse pose refit budget keep assign bin sift raster)
  gnomon_spirv(gnomon_vulkan page_${kernel} pages/shaders/${kernel}.comp)
endforeach()
gnomon_spirv(gnomon_vulkan page_raster_cut pages/shaders/raster.comp -DALPHA_CUT)
gnomon_spirv(gnomon_vulkan page_vertex pages/shaders/raster.vert)
gnomon_spirv(gnomon_vulkan page_fragment pages/shaders/raster.frag)
