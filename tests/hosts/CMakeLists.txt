gnomon_test(guide_tests guide_test.cpp)
target_compile_definitions(guide_tests PRIVATE GNOMON_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

find_package(OpenGL COMPONENTS OpenGL EGL)
if(OpenGL_EGL_FOUND)
  gnomon_test(recipe_tests recipes_test.cpp ${PROJECT_SOURCE_DIR}/examples/opengl/context.cpp)
  target_link_libraries(recipe_tests PRIVATE example_common gnomon::core gnomon::shaders OpenGL::OpenGL OpenGL::EGL)
  gnomon_test(gl33_atlas_tests gl33_atlas_test.cpp ${PROJECT_SOURCE_DIR}/examples/c/gl.c)
  target_link_libraries(gl33_atlas_tests PRIVATE example_common gnomon::core gnomon::shaders OpenGL::OpenGL OpenGL::EGL)
endif()

if(GNOMON_INSTALL)
  set(work ${CMAKE_CURRENT_BINARY_DIR}/installed)
  add_test(NAME hosts_build
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build_hosts.sh ${PROJECT_BINARY_DIR} ${work} ${WGPU_ROOT})
  set_tests_properties(hosts_build PROPERTIES FIXTURES_SETUP hosts)

  gnomon_test(host_tests c_host_test.cpp hosts_test.cpp yard.cpp)
  target_link_libraries(host_tests PRIVATE example_common gnomon_reference)
  target_compile_definitions(host_tests PRIVATE GNOMON_INSTALLED_DIR="${work}")
  # The two scenes have names in common.
  set_source_files_properties(c_host_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_dependencies(host_tests example_spirv)
  set_tests_properties(host_tests PROPERTIES FIXTURES_REQUIRED hosts)
endif()

add_executable(package_consumer EXCLUDE_FROM_ALL consumer/main.cpp)
target_link_libraries(package_consumer PRIVATE gnomon::shaders gnomon::vulkan)

# tools/platforms builds and runs this, with the host under Wine.
add_executable(d3d11_tests EXCLUDE_FROM_ALL d3d11_test.cpp yard.cpp)
gnomon_test_code(d3d11_tests)
target_include_directories(d3d11_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(d3d11_tests PRIVATE example_common gnomon_reference GTest::gtest_main)
target_compile_definitions(d3d11_tests PRIVATE GNOMON_INSTALLED_DIR="${PROJECT_SOURCE_DIR}/build-platforms/scored")
