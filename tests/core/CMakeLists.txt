gnomon_test(core_tests
  caching_test.cpp
  cascades_test.cpp
  coverage_test.cpp
  errors_test.cpp
  extent_test.cpp
  extremes_test.cpp
  memory_test.cpp
  meshes_test.cpp
  methods_test.cpp
  parity_test.cpp
  projections_test.cpp
  sharing_test.cpp
  stale_test.cpp
  structures_test.cpp
  trees_test.cpp)
target_include_directories(core_tests PRIVATE ${PROJECT_SOURCE_DIR}/src ${gnomon_SHADER_DIR})
target_link_libraries(core_tests PRIVATE gnomon::core glm::glm)

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
add_test(NAME layers COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)

add_library(lean_host OBJECT lean_host.cpp)
gnomon_target(lean_host)
target_compile_options(lean_host PRIVATE -fno-exceptions -fno-rtti)
target_link_libraries(lean_host PRIVATE gnomon::shaders gnomon::vulkan)
