gnomon_test(gpu_tests
  host.cpp prober.cpp support.cpp
  accuracy_test.cpp
  bias_test.cpp
  esm_test.cpp
  fit_test.cpp
  kernels_test.cpp
  pcss_test.cpp
  validation_test.cpp)
target_link_libraries(gpu_tests PRIVATE gnomon_builtin gnomon_reference gnomon_renderer)
gnomon_spirv(gpu_tests body shaders/body.vert)
gnomon_spirv(gpu_tests probe shaders/probe.comp)
