file(GLOB_RECURSE glsl_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/gnomon/*.glsl)
add_custom_command(
  OUTPUT sources.inc
  COMMAND ${CMAKE_COMMAND} "-DFILES=${glsl_files}" -DROOT=${PROJECT_SOURCE_DIR}/shaders/gnomon
          -DOUTPUT=sources.inc -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${glsl_files} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  COMMENT "Embedding the shader sources"
  VERBATIM)

gnomon_library(shaders accessors.cpp calls.cpp declarations.cpp expressions.cpp preprocess.cpp prune.cpp
  reader.cpp shaders.cpp spelling.cpp statements.cpp text.cpp translate.cpp sources.inc)
target_include_directories(gnomon_shaders SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_executable(gnomon_write_shaders EXCLUDE_FROM_ALL write_files.cpp)
gnomon_target(gnomon_write_shaders)
target_link_libraries(gnomon_write_shaders PRIVATE gnomon::shaders)
