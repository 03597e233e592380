cmake_minimum_required(VERSION 3.25)
project(gnomon VERSION 0.1.0 DESCRIPTION "Drop-in real-time shadows" LANGUAGES CXX)

option(GNOMON_VULKAN "Build the Vulkan back end" ON)
option(GNOMON_PROGRAM "Build the renderer and the command line" ${PROJECT_IS_TOP_LEVEL})
option(GNOMON_TESTS "Build the tests" OFF)
option(GNOMON_WERROR "Treat warnings as errors" OFF)

if((GNOMON_PROGRAM AND NOT GNOMON_VULKAN) OR (GNOMON_TESTS AND NOT GNOMON_PROGRAM))
  message(FATAL_ERROR "GNOMON_TESTS needs GNOMON_PROGRAM, which needs GNOMON_VULKAN")
endif()

include(cmake/Targets.cmake)
include(cmake/Shaders.cmake)
find_package(glm REQUIRED)
if(GNOMON_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
endif()

foreach(part src/core src/vulkan app/scene app/builtin app/reference app/gpu app/renderer app/cli
    tests/core tests/scene tests/builtin tests/reference tests/gpu tests/cli)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()
