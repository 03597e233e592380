add_library(gnomon_core
  atlas.cpp
  box_tree.cpp
  cascades.cpp
  casters.cpp
  engine.cpp
  eye.cpp
  lamps.cpp
  lights.cpp
  manual_cascades.cpp
  planner.cpp
  presets.cpp
  projection.cpp
  quadtree.cpp
  receiver_data.cpp
  schedule.cpp
  slicing.cpp
  validate.cpp)
add_library(gnomon::core ALIAS gnomon_core)
gnomon_target(gnomon_core)
target_include_directories(gnomon_core
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders)
target_link_libraries(gnomon_core PRIVATE $<BUILD_INTERFACE:glm::glm>)
