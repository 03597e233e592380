find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

gnomon_app_library(gnomon_cli
  bench.cpp
  check.cpp
  commands.cpp
  light_edits.cpp
  light_flags.cpp
  outputs.cpp
  report.cpp
  request.cpp
  shader.cpp
  shot.cpp
  shot_options.cpp
  values.cpp)
target_link_libraries(gnomon_cli
  PUBLIC gnomon_reference gnomon_renderer
  PRIVATE gnomon_builtin gnomon_viewer gnomon::shaders CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

add_executable(gnomon_program main.cpp)
gnomon_target(gnomon_program)
set_target_properties(gnomon_program PROPERTIES
  OUTPUT_NAME gnomon RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(gnomon_program PRIVATE gnomon_cli)
