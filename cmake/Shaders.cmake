# Compiles a GLSL file to SPIR-V at build time, so that no shader compiler is needed at run time.
#
#   gnomon_spirv(TARGET NAME SOURCE [-DMACRO...])
#
# TARGET's sources then embed it:  constexpr uint32_t kCode[] =
#                                  #include "NAME.spv.inc"
#                                      ;
function(gnomon_spirv target name source)
  find_program(GNOMON_GLSLC glslc REQUIRED)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/spirv)
  set(output ${folder}/${name}.spv.inc)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${GNOMON_GLSLC} --target-env=vulkan1.2 -O -Werror -mfmt=c -I ${PROJECT_SOURCE_DIR}/shaders
            ${ARGN} -MD -MF ${output}.d -o ${output} ${CMAKE_CURRENT_SOURCE_DIR}/${source}
    DEPENDS ${source}
    DEPFILE ${output}.d
    COMMENT "Compiling shader ${name}")
  target_sources(${target} PRIVATE ${output})
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
