find_package(embree REQUIRED)
find_package(Threads REQUIRED)

gnomon_app_library(gnomon_reference
  geometry.cpp
  light_view.cpp
  material.cpp
  rays.cpp
  receiver.cpp
  score.cpp
  tracer.cpp)
target_link_libraries(gnomon_reference PUBLIC gnomon_scene PRIVATE embree Threads::Threads)
target_compile_definitions(gnomon_reference PRIVATE GNOMON_EMBREE=${embree_VERSION_MAJOR})
