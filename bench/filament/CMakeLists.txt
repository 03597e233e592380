find_package(filament QUIET)
if(NOT filament_FOUND)
  return()
endif()
find_package(fmt REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL GLX)
find_package(X11 REQUIRED)

add_executable(filament_bench EXCLUDE_FROM_ALL device_name.cpp main.cpp peer.cpp upload.cpp)
gnomon_target(filament_bench)
target_link_libraries(filament_bench PRIVATE
  gnomon_reference gnomon_scene filament::filament filament::filamat filament::geometry
  fmt::fmt OpenGL::GLX OpenGL::OpenGL X11::X11)
# Xlib's macros, such as None, must not reach the other files.
set_source_files_properties(device_name.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
