# Install rules, the CMake package, pkg-config files, and a .deb from `cpack`. All can be moved to
# another prefix.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gnomon)

file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH includedir_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH shaders_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_DATADIR}/gnomon/shaders)
file(RELATIVE_PATH libraries_from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})

# All that `cmake --install` needs, and no test.
add_custom_target(gnomon_package)
add_dependencies(gnomon_package gnomon_shader_files)

function(gnomon_install_part part description requires libraries)
  if(BUILD_SHARED_LIBS)
    set_target_properties(gnomon_${part} PROPERTIES INSTALL_RPATH $ORIGIN)
  endif()
  add_dependencies(gnomon_package gnomon_${part})
  install(TARGETS gnomon_${part} EXPORT gnomon-${part})
  install(EXPORT gnomon-${part} NAMESPACE gnomon:: DESTINATION ${package_folder})
  configure_file(cmake/gnomon.pc.in gnomon-${part}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/gnomon-${part}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# Whoever links a static library links its private dependencies too.
set(vulkan_dependencies VulkanHeaders)
if(NOT BUILD_SHARED_LIBS)
  list(APPEND vulkan_dependencies meshoptimizer)
  set(vulkan_libraries -lmeshoptimizer)
  list(TRANSFORM gnomon_cxx_runtime PREPEND -l OUTPUT_VARIABLE c_libraries)
  list(JOIN c_libraries " " c_libraries)
  set(c_requires "gnomon-core = ${PROJECT_VERSION}, gnomon-shaders = ${PROJECT_VERSION}")
  if(GNOMON_VULKAN)
    string(PREPEND c_requires "gnomon-vulkan = ${PROJECT_VERSION}, ")
  endif()
endif()

gnomon_install_part(c "the C API" "${c_requires}" "${c_libraries}")
gnomon_install_part(core "the planner" "" "${c_libraries}")
gnomon_install_part(shaders "GLSL, HLSL and WGSL" "" "${c_libraries}")
if(GNOMON_VULKAN)
  gnomon_install_part(vulkan "the Vulkan back end" "gnomon-core = ${PROJECT_VERSION}" "${vulkan_libraries}")
endif()

if(TARGET gnomon_program)
  if(BUILD_SHARED_LIBS)
    set_target_properties(gnomon_program PROPERTIES INSTALL_RPATH $ORIGIN/${libraries_from_programs})
  endif()
  add_dependencies(gnomon_package gnomon_program)
  install(TARGETS gnomon_program)
endif()

install(DIRECTORY include/gnomon TYPE INCLUDE)
install(DIRECTORY shaders/gnomon DESTINATION ${gnomon_installed_shaders})
install(DIRECTORY docs examples TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

configure_package_config_file(cmake/gnomonConfig.cmake.in gnomonConfig.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS gnomon_installed_shaders)
write_basic_package_version_file(gnomonConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/gnomonConfig.cmake ${PROJECT_BINARY_DIR}/gnomonConfigVersion.cmake
  cmake/FindVulkanHeaders.cmake DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The gnomon authors")
  set(CPACK_PACKAGE_DESCRIPTION "A C and C++ library that adds shadows to a renderer on any graphics API.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  if(GNOMON_VULKAN)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "libvulkan-dev, libmeshoptimizer-dev, glslc, mesa-vulkan-drivers | vulkan-icd")
  endif()
  include(CPack)
endif()
