gnomon_test(shader_text_tests text_test.cpp)
target_include_directories(shader_text_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(shader_text_tests PRIVATE gnomon::core gnomon::shaders)

if(TARGET example_webgpu_device)
  find_program(GNOMON_GLSLANG glslangValidator REQUIRED)
  gnomon_test(shader_language_tests languages_test.cpp runners.cpp)
  target_include_directories(shader_language_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(shader_language_tests PRIVATE
    example_webgpu_device gnomon_gpu gnomon::core gnomon::shaders)
  target_compile_definitions(shader_language_tests PRIVATE
    GNOMON_GLSLANG="${GNOMON_GLSLANG}" GNOMON_WORK_DIR="${CMAKE_CURRENT_BINARY_DIR}")
endif()
