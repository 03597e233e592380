find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

add_library(c_calls STATIC calls.cpp)
gnomon_test_code(c_calls)
target_include_directories(c_calls PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(c_calls PUBLIC gnomon::c)

gnomon_test(c_tests calls_test.cpp misuse_test.cpp twin_test.cpp)
target_link_libraries(c_tests PRIVATE c_calls gnomon::core gnomon::shaders)

# See docs/c.md.
add_executable(c_fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
gnomon_target(c_fuzzer)
target_link_libraries(c_fuzzer PRIVATE c_calls)
target_link_options(c_fuzzer PRIVATE -fsanitize=fuzzer)

add_executable(c_host host.c)
set_target_properties(c_host PROPERTIES
  C_STANDARD 99 C_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${GNOMON_WERROR})
target_compile_options(c_host PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
target_link_libraries(c_host PRIVATE gnomon::c)
add_test(NAME c_host COMMAND c_host)

function(script_test name script)
  add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${ARGN}")
endfunction()

if(GNOMON_PROGRAM)
  gnomon_test(c_vulkan_tests vulkan_test.cpp)
  target_link_libraries(c_vulkan_tests PRIVATE gnomon::c gnomon_gpu)
  script_test(c_parity parity_test.py)
  script_test(system_headers system_headers_test.py)
  script_test(amalgamation amalgamation_test.py)
endif()
if(BUILD_SHARED_LIBS AND NOT CMAKE_CROSSCOMPILING)
  script_test(c_ctypes ctypes_test.py GNOMON_LIBRARY=$<TARGET_FILE:gnomon_c>)
  script_test(exports exports_test.py GNOMON_BUILD=${PROJECT_BINARY_DIR})
endif()
if(GNOMON_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME c_package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh ${PROJECT_BINARY_DIR})
endif()
