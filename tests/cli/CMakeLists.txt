find_package(nlohmann_json REQUIRED)

gnomon_test(cli_tests failure_test.cpp flags_test.cpp program.cpp render_test.cpp report_test.cpp usage_test.cpp)
add_dependencies(cli_tests gnomon_program)
target_link_libraries(cli_tests PRIVATE gnomon_cli gnomon::shaders nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE
  GNOMON_PROGRAM="$<TARGET_FILE:gnomon_program>" GNOMON_MANUAL="${PROJECT_SOURCE_DIR}/docs/command-line.md")
