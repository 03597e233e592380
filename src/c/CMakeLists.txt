gnomon_library(c frames.cpp matrices.cpp meshes.cpp options.cpp shader_text.cpp world.cpp)
target_link_libraries(gnomon_c PRIVATE gnomon::core gnomon::shaders)
# Its users may have no C++ compiler enabled.
set_target_properties(gnomon_c PROPERTIES INTERFACE_COMPILE_FEATURES c_std_99)

if(GNOMON_VULKAN)
  # An object of its own, so that a static link needs the back end only if the host calls it.
  target_sources(gnomon_c PRIVATE vulkan.cpp)
  set_source_files_properties(vulkan.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(gnomon_c PRIVATE $<BUILD_INTERFACE:gnomon::vulkan>)
endif()
