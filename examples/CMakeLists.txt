# Small renderers that use gnomon. This folder builds by itself, against an installed package.
# A host whose graphics API is not found is left out.
cmake_minimum_required(VERSION 3.25)
project(gnomon_examples LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_INCLUDE_CURRENT_DIR ON)
if(NOT TARGET gnomon::core)
  find_package(gnomon 0.2 REQUIRED)
endif()
find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_library(example_common STATIC common/scene.cpp common/settings.cpp)
target_include_directories(example_common PUBLIC .)
target_link_libraries(example_common PUBLIC glm::glm PkgConfig::stb)

# Lets a target's sources #include "NAME.inc", each file's text as a string.
function(embed_text target)
  foreach(path IN LISTS ARGN)
    get_filename_component(name ${path} NAME)
    file(READ ${path} text)
    file(CONFIGURE OUTPUT ${target}.text/${name}.inc CONTENT "R\"text(@text@)text\"" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.text)
endfunction()

find_package(Vulkan COMPONENTS glslc)
if(Vulkan_FOUND AND TARGET gnomon::vulkan)
  foreach(shader mesh.vert mesh.frag skin.comp)
    add_custom_command(
      OUTPUT ${shader}.spv.inc
      COMMAND Vulkan::glslc --target-env=vulkan1.2 -O -mfmt=c -I ${gnomon_SHADER_DIR}
              -MD -MF ${shader}.d -o ${shader}.spv.inc ${PROJECT_SOURCE_DIR}/vulkan/${shader}
      DEPFILE ${shader}.d)
    list(APPEND spirv ${shader}.spv.inc)
  endforeach()
  add_custom_target(example_spirv DEPENDS ${spirv})
  add_executable(vulkan_host vulkan/device.cpp vulkan/heap.cpp vulkan/main.cpp vulkan/pipelines.cpp)
  add_dependencies(vulkan_host example_spirv)
  target_link_libraries(vulkan_host PRIVATE example_common Vulkan::Vulkan gnomon::vulkan)
endif()

find_package(OpenGL COMPONENTS OpenGL EGL)
if(OpenGL_EGL_FOUND)
  add_executable(opengl_host opengl/context.cpp opengl/main.cpp)
  embed_text(opengl_host common/world.glsl opengl/mesh.vert opengl/mesh.frag)
  target_link_libraries(opengl_host PRIVATE example_common OpenGL::OpenGL OpenGL::EGL gnomon::core gnomon::shaders)

  add_executable(c99_host c/gl.c c/main.c)
  set_target_properties(c99_host PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_link_libraries(c99_host PRIVATE OpenGL::OpenGL OpenGL::EGL PkgConfig::stb m gnomon::c)
endif()

# wgpu-native has no CMake package. Name its prefix in WGPU_ROOT.
find_path(WGPU_INCLUDE_DIR wgpu.h HINTS ${WGPU_ROOT}/include PATH_SUFFIXES webgpu)
find_library(WGPU_LIBRARY wgpu_native HINTS ${WGPU_ROOT}/lib)
if(WGPU_INCLUDE_DIR AND WGPU_LIBRARY)
  add_library(example_webgpu_device STATIC webgpu/device.cpp)
  target_include_directories(example_webgpu_device SYSTEM PUBLIC ${WGPU_INCLUDE_DIR})
  target_link_libraries(example_webgpu_device PUBLIC example_common ${WGPU_LIBRARY})
  add_executable(webgpu_host webgpu/main.cpp)
  embed_text(webgpu_host webgpu/mesh.wgsl webgpu/materials.wgsl)
  target_link_libraries(webgpu_host PRIVATE example_webgpu_device gnomon::core gnomon::shaders)
else()
  message(STATUS "No wgpu-native, so no WebGPU host; set WGPU_ROOT")
endif()

# Debian's CMake package for VTK needs MPI, Java and much more. Its headers and libraries are enough.
find_path(VTK_INCLUDE_DIR vtkOpenGLRenderPass.h HINTS ${VTK_ROOT}/include PATH_SUFFIXES vtk-9.1)
if(VTK_INCLUDE_DIR AND OpenGL_OpenGL_FOUND)
  add_library(example_vtk STATIC vtk/casters.cpp vtk/glyphs.cpp vtk/shader_edits.cpp vtk/shadows.cpp)
  target_include_directories(example_vtk PUBLIC .)
  target_include_directories(example_vtk SYSTEM PUBLIC ${VTK_INCLUDE_DIR})
  target_link_libraries(example_vtk PUBLIC gnomon::core PRIVATE gnomon::shaders OpenGL::OpenGL)
  foreach(module CommonCore CommonDataModel CommonExecutionModel CommonMath CommonTransforms
      FiltersCore FiltersGeometry FiltersSources IOImage RenderingCore RenderingOpenGL2 sys)
    find_library(VTK_${module} NAMES vtk${module}-9.1 libvtk${module}-9.1.so.1 REQUIRED)
    target_link_libraries(example_vtk PUBLIC ${VTK_${module}})
  endforeach()
  add_executable(vtk_host vtk/main.cpp)
  target_link_libraries(vtk_host PRIVATE example_vtk)
else()
  message(STATUS "No VTK 9.1, so no VTK host; set VTK_ROOT")
endif()

if(WIN32)
  add_executable(d3d11_host d3d11/device.cpp d3d11/main.cpp)
  embed_text(d3d11_host d3d11/mesh.hlsl d3d11/shade.hlsl)
  target_link_libraries(d3d11_host PRIVATE example_common gnomon::core gnomon::shaders d3d11 d3dcompiler)
endif()
