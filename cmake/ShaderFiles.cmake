# Writes the shader text in every language, and installs it for hosts that compile shaders ahead.
set(text_folder ${PROJECT_BINARY_DIR}/shader-text)

if(CMAKE_CROSSCOMPILING)
  # The writer has to run here, so it comes from a second, native build.
  set(GNOMON_NATIVE_CXX c++ CACHE STRING "A C++20 compiler for the machine that builds")
  set(GNOMON_NATIVE_CC cc CACHE STRING "A C compiler for the machine that builds")
  set(native ${PROJECT_BINARY_DIR}/native)
  include(ExternalProject)
  ExternalProject_Add(gnomon_native
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    BINARY_DIR ${native}
    CMAKE_ARGS -DCMAKE_C_COMPILER=${GNOMON_NATIVE_CC} -DCMAKE_CXX_COMPILER=${GNOMON_NATIVE_CXX}
               -DCMAKE_C_FLAGS= -DCMAKE_CXX_FLAGS= -DCMAKE_TOOLCHAIN_FILE= -DCMAKE_UNITY_BUILD=ON
               -DGNOMON_VULKAN=OFF -DGNOMON_PROGRAM=OFF --log-level=WARNING
    BUILD_COMMAND ${CMAKE_COMMAND} --build . --target gnomon_shader_files
    BUILD_ALWAYS ON
    INSTALL_COMMAND "")
  add_custom_target(gnomon_shader_files ALL DEPENDS gnomon_native)
  set(text_folder ${native}/shader-text)
else()
  add_custom_command(
    OUTPUT shader-text.stamp
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${text_folder}
    COMMAND gnomon_write_shaders ${text_folder}
    COMMAND ${CMAKE_COMMAND} -E touch shader-text.stamp
    DEPENDS gnomon_write_shaders
    COMMENT "Writing the shaders in each language")
  add_custom_target(gnomon_shader_files ALL DEPENDS shader-text.stamp)
endif()
install(DIRECTORY ${text_folder}/ DESTINATION ${gnomon_installed_shaders})
