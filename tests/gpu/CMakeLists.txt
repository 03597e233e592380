gnomon_test(gpu_tests
  faulty_loader.cpp group_needs.cpp host.cpp least_device.cpp limits.cpp prober.cpp support.cpp
  accuracy_test.cpp
  bias_test.cpp
  caching_test.cpp
  cameras_test.cpp
  cases_test.cpp
  casters_test.cpp
  conventions_test.cpp
  crawl_test.cpp
  devices_test.cpp
  esm_test.cpp
  failure_test.cpp
  fit_test.cpp
  kernels_test.cpp
  lights_test.cpp
  methods_test.cpp
  misuse_test.cpp
  pages_test.cpp
  pcss_test.cpp
  presets_test.cpp
  rays_test.cpp
  receivers_test.cpp
  renderer_test.cpp
  shading_test.cpp
  soak_test.cpp
  soft_test.cpp
  stale_test.cpp
  surfaces_test.cpp
  traced_test.cpp
  validation_test.cpp)
target_link_libraries(gpu_tests PRIVATE gnomon_builtin gnomon_reference gnomon_renderer)
target_compile_definitions(gpu_tests PRIVATE GNOMON_LIMITS="${CMAKE_CURRENT_SOURCE_DIR}/limits.tsv")
gnomon_spirv(gpu_tests body shaders/body.vert)
gnomon_spirv(gpu_tests probe shaders/probe.comp)

# In three parts, which ctest runs side by side, and first.
set(paged_part */Paged:Pages.*)
set(rays_part */Rays:Rays.*:Traced*:MeasuredRays.*:Choosing.*)
set_tests_properties(gpu_tests PROPERTIES ENVIRONMENT GTEST_FILTER=-${paged_part}:${rays_part})
add_test(NAME gpu_paged_tests COMMAND gpu_tests --gtest_filter=${paged_part})
add_test(NAME gpu_rays_tests COMMAND gpu_tests --gtest_filter=${rays_part})
set_tests_properties(gpu_tests gpu_paged_tests gpu_rays_tests PROPERTIES COST 300)
# On lavapipe, GPU memory then starts as rubbish, so a shader that reads it before writing fails.
set_property(TEST gpu_tests gpu_paged_tests gpu_rays_tests APPEND PROPERTY ENVIRONMENT MALLOC_PERTURB_=165)
