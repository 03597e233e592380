gnomon_test(shader_text_tests text_test.cpp translation_test.cpp)
target_include_directories(shader_text_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(shader_text_tests PRIVATE gnomon::core gnomon::shaders)

find_package(OpenGL COMPONENTS OpenGL EGL)
if(TARGET example_webgpu_device AND OpenGL_EGL_FOUND)
  find_program(GNOMON_GLSLANG glslangValidator REQUIRED)
  gnomon_test(shader_language_tests languages_test.cpp rays_test.cpp subset_test.cpp runners.cpp
    opengl_runner.cpp vulkan_runner.cpp webgpu_runner.cpp ${PROJECT_SOURCE_DIR}/examples/opengl/context.cpp)
  target_include_directories(shader_language_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(shader_language_tests PRIVATE
    example_webgpu_device gnomon_gpu gnomon::core gnomon::shaders OpenGL::OpenGL OpenGL::EGL)
  target_compile_definitions(shader_language_tests PRIVATE
    GNOMON_GLSLANG="${GNOMON_GLSLANG}" GNOMON_WORK_DIR="${CMAKE_CURRENT_BINARY_DIR}")
endif()

find_file(GNOMON_RADV NAMES radeon_icd.${CMAKE_SYSTEM_PROCESSOR}.json radeon_icd.json
  PATHS /usr/share/vulkan/icd.d)
if(TARGET gnomon_gpu AND GNOMON_RADV)
  gnomon_test(amd_tests amd_test.cpp)
  target_link_libraries(amd_tests PRIVATE gnomon_gpu)
  target_compile_definitions(amd_tests PRIVATE GNOMON_RADV="${GNOMON_RADV}")
  gnomon_spirv(amd_tests host_vertex host.glsl -fshader-stage=vertex -DVERTEX)
  gnomon_spirv(amd_tests host_fragment host.glsl -fshader-stage=fragment)
  gnomon_spirv(amd_tests host_compute host.glsl -fshader-stage=compute -DCOMPUTE)
  add_custom_command(OUTPUT printed.glsl DEPENDS gnomon_program
    COMMAND gnomon_program shader --lang glsl --maps rays,atlas > printed.glsl)
  set(printed -DPRINTED -I${CMAKE_CURRENT_BINARY_DIR})
  gnomon_spirv(amd_tests printed_fragment host.glsl -fshader-stage=fragment ${printed})
  gnomon_spirv(amd_tests printed_compute host.glsl -fshader-stage=compute -DCOMPUTE ${printed})
  foreach(stage fragment compute)
    add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/spirv/printed_${stage}.spv.inc APPEND
      DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/printed.glsl)
  endforeach()
endif()
