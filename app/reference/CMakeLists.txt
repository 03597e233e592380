find_package(embree 3 REQUIRED)
find_package(Threads REQUIRED)

gnomon_app_library(gnomon_reference
  alpha.cpp
  geometry.cpp
  light_view.cpp
  rays.cpp
  score.cpp
  tracer.cpp)
target_link_libraries(gnomon_reference PUBLIC gnomon_scene PRIVATE embree Threads::Threads)
