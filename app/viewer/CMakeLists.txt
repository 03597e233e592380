find_package(fmt REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)

gnomon_app_library(gnomon_viewer
  camera.cpp comparison.cpp controls.cpp cpp_text.cpp document.cpp fields.cpp figures.cpp gui.cpp
  handles.cpp lights.cpp panel.cpp screen.cpp session.cpp snapshot.cpp tabs.cpp viewer.cpp
  widgets.cpp window.cpp)
target_compile_definitions(gnomon_viewer PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(gnomon_viewer
  PUBLIC gnomon_reference gnomon_renderer
  PRIVATE fmt::fmt glfw PkgConfig::imgui Threads::Threads)
