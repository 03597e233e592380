find_package(Vulkan REQUIRED)
find_package(meshoptimizer REQUIRED)

gnomon_library(vulkan
  arena.cpp
  backend.cpp
  caster_store.cpp
  clusters.cpp
  coarse_regions.cpp
  device.cpp
  device_open.cpp
  draw_pass.cpp
  feedback.cpp
  maps.cpp
  packing.cpp
  page_lights.cpp
  page_pass.cpp
  page_pool.cpp
  page_report.cpp
  part_list.cpp
  pipelines.cpp
  screen_pass.cpp
  uploads.cpp)
target_link_libraries(gnomon_vulkan
  PUBLIC gnomon::core Vulkan::Headers
  PRIVATE meshoptimizer::meshoptimizer $<BUILD_INTERFACE:glm::glm>)

gnomon_spirv(gnomon_vulkan scatter shaders/scatter.comp)
gnomon_spirv(gnomon_vulkan cull shaders/cull.comp)
gnomon_spirv(gnomon_vulkan opaque_vertex shaders/depth.vert)
gnomon_spirv(gnomon_vulkan alpha_cut_vertex shaders/depth.vert -DALPHA_CUT)
gnomon_spirv(gnomon_vulkan alpha_cut shaders/alpha_cut.frag)
gnomon_spirv(gnomon_vulkan cover shaders/cover.vert)
gnomon_spirv(gnomon_vulkan blur shaders/blur.frag)
gnomon_spirv(gnomon_vulkan mark shaders/mark.comp)
gnomon_spirv(gnomon_vulkan resolve shaders/resolve.comp)
foreach(kernel ask invalidate coarse pose refit budget keep assign bin sift raster)
  gnomon_spirv(gnomon_vulkan page_${kernel} shaders/pages/${kernel}.comp)
endforeach()
gnomon_spirv(gnomon_vulkan page_raster_cut shaders/pages/raster.comp -DALPHA_CUT)
gnomon_spirv(gnomon_vulkan page_vertex shaders/pages/raster.vert)
gnomon_spirv(gnomon_vulkan page_fragment shaders/pages/raster.frag)
