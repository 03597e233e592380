# The C API as WebAssembly, with no JavaScript of Emscripten's: `whole`, and for the engines `rays`,
# which has neither shadow maps nor the shaders' translator. scripts/wasm.js configures this, and
# writes layout_checks.c and each module's exports into the build folder.
cmake_minimum_required(VERSION 3.25)
project(gnomon_wasm LANGUAGES C CXX)

set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-Os -DNDEBUG -flto -msimd128 -fno-exceptions -fno-rtti)
set(GNOMON_VULKAN OFF)
add_subdirectory(../.. gnomon EXCLUDE_FROM_ALL)
target_compile_options(gnomon_shaders PRIVATE -Oz)  # it runs once

get_target_property(core_sources gnomon_core SOURCES)
list(TRANSFORM core_sources PREPEND ${gnomon_SOURCE_DIR}/src/)
add_library(gnomon_rays_core STATIC ${core_sources})
gnomon_target(gnomon_rays_core)
target_include_directories(gnomon_rays_core PRIVATE $<TARGET_PROPERTY:gnomon_core,INCLUDE_DIRECTORIES>)
target_compile_definitions(gnomon_rays_core PRIVATE GNOMON_RAYS_ONLY)

set(whole_core gnomon::core)
set(rays_core gnomon_rays_core)
# With no -flto here, the linker still optimises the whole, but takes Emscripten's ready-built libc.
foreach(module whole rays)
  set(exports ${PROJECT_BINARY_DIR}/${module}.txt)
  add_executable(${module} ${PROJECT_BINARY_DIR}/layout_checks.c $<TARGET_OBJECTS:gnomon_c>)
  target_link_libraries(${module} PRIVATE ${${module}_core} gnomon::shaders)
  set_target_properties(${module} PROPERTIES SUFFIX .wasm LINKER_LANGUAGE CXX LINK_DEPENDS ${exports})
  target_link_options(${module} PRIVATE
    -Os -msimd128 -fno-exceptions --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH
    -sINITIAL_MEMORY=2MB -sSTACK_SIZE=512KB -sEXPORTED_FUNCTIONS=@${exports})
endforeach()
