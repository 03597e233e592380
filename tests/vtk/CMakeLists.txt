if(NOT TARGET example_vtk)
  return()
endif()

# Debian's VTK draws through X, even off screen. A server that resets between windows refuses some.
add_executable(vtk_tests cases_test.cpp following_test.cpp)
gnomon_test_code(vtk_tests)
target_include_directories(vtk_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(vtk_tests PRIVATE example_vtk gnomon_reference GTest::gtest_main)
target_compile_definitions(vtk_tests PRIVATE
  GNOMON_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data" GNOMON_PROGRAM_PATH="$<TARGET_FILE:gnomon_program>")
add_dependencies(vtk_tests gnomon_program vtk_host)
add_test(NAME vtk_tests COMMAND xvfb-run -a -s -noreset $<TARGET_FILE:vtk_tests>)
add_test(NAME vtk_host COMMAND xvfb-run -a -s -noreset $<TARGET_FILE:vtk_host> vtk.png)
set_tests_properties(vtk_tests vtk_host PROPERTIES FAIL_REGULAR_EXPRESSION "ERR\\|;WARN\\|" RESOURCE_LOCK xvfb)
