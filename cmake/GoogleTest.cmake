# An installed GoogleTest serves only the platform and the standard library that it was built for.
set(GNOMON_GOOGLETEST_SOURCE "" CACHE PATH "Build GoogleTest from this folder, such as /usr/src/googletest")
if(GNOMON_GOOGLETEST_SOURCE)
  set(INSTALL_GTEST OFF)
  add_subdirectory(${GNOMON_GOOGLETEST_SOURCE} googletest EXCLUDE_FROM_ALL SYSTEM)
  foreach(library gtest gtest_main gmock)
    target_compile_options(${library} PRIVATE -O0)  # it takes longer to optimise than to run
  endforeach()
else()
  find_package(GTest REQUIRED)
endif()
