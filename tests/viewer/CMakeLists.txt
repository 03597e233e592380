find_package(X11 REQUIRED)

gnomon_test(viewer_tests camera_test.cpp renderer_test.cpp settings_test.cpp)
target_link_libraries(viewer_tests PRIVATE gnomon_builtin gnomon_viewer)
target_compile_definitions(viewer_tests PRIVATE
  GNOMON_CXX="${CMAKE_CXX_COMPILER}" GNOMON_INCLUDE_DIR="${PROJECT_SOURCE_DIR}/include")

gnomon_test(window_tests desktop.cpp window_test.cpp)
target_link_libraries(window_tests PRIVATE gnomon_builtin gnomon_scene X11::X11)
target_compile_definitions(window_tests PRIVATE GNOMON_PROGRAM="$<TARGET_FILE:gnomon_program>")
add_dependencies(window_tests gnomon_program)
set_target_properties(window_tests PROPERTIES UNITY_BUILD OFF)  # Xlib's macros break GoogleTest
