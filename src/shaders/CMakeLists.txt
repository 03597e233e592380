file(GLOB_RECURSE glsl_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/gnomon/*.glsl)
add_custom_command(
  OUTPUT sources.inc
  COMMAND ${CMAKE_COMMAND} "-DFILES=${glsl_files}" -DROOT=${PROJECT_SOURCE_DIR}/shaders/gnomon
          -DOUTPUT=sources.inc -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${glsl_files} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  COMMENT "Embedding the shader sources"
  VERBATIM)

gnomon_library(shaders prune.cpp shaders.cpp source.cpp text.cpp translate.cpp sources.inc)
target_include_directories(gnomon_shaders SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(GNOMON_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  add_executable(gnomon_write_shaders write_files.cpp)
  gnomon_target(gnomon_write_shaders)
  target_link_libraries(gnomon_write_shaders PRIVATE gnomon::shaders)
  add_custom_command(
    OUTPUT text/wgsl/blur.wgsl
    COMMAND gnomon_write_shaders text
    DEPENDS gnomon_write_shaders
    COMMENT "Writing the shaders in each language")
  add_custom_target(gnomon_shader_files ALL DEPENDS text/wgsl/blur.wgsl)
  install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/text/ DESTINATION ${gnomon_installed_shaders})
endif()
