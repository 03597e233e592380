# The language level and warnings of every target in the project.
function(gnomon_target name)
  target_compile_features(${name} PUBLIC cxx_std_20)
  set_target_properties(${name} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${GNOMON_WERROR})
  if(NOT MSVC)
    # Designated initialisers leave fields at their defaults on purpose.
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  endif()
endfunction()

# What a C compiler leaves out when it links C++ code.
set(gnomon_cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM gnomon_cxx_runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES} gcc_s)

# One part of the library, gnomon::PART, static or shared as BUILD_SHARED_LIBS says.
function(gnomon_library part)
  add_library(gnomon_${part} ${ARGN})
  add_library(gnomon::${part} ALIAS gnomon_${part})
  gnomon_target(gnomon_${part})
  target_include_directories(gnomon_${part}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders)
  set_target_properties(gnomon_${part} PROPERTIES
    EXPORT_NAME ${part}
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Or position-independent code could not inline one of its own functions into another.
    target_compile_options(gnomon_${part} PRIVATE -fno-semantic-interposition)
  endif()
  if(BUILD_SHARED_LIBS)
    gnomon_export_api_alone(${part})
  else()
    # A C program must be told of the C++ runtime, and after each part that needs it.
    target_link_libraries(gnomon_${part} INTERFACE $<$<LINK_LANGUAGE:C>:${gnomon_cxx_runtime}>)
  endif()
endfunction()

# A shared part shows only what GNOMON_API marks. Those that need the rest, the Vulkan back end and
# the tests, link a private copy of its objects, gnomon_PART_internals.
function(gnomon_export_api_alone part)
  target_compile_definitions(gnomon_${part} PUBLIC GNOMON_SHARED PRIVATE GNOMON_BUILDING)
  add_library(gnomon_${part}_internals STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:gnomon_${part}>)
  set_target_properties(gnomon_${part}_internals PROPERTIES LINKER_LANGUAGE CXX)
  add_dependencies(gnomon_${part}_internals gnomon_${part})
  if(part STREQUAL vulkan)
    target_link_libraries(gnomon_vulkan PRIVATE gnomon_core_internals)
  endif()
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_link_options(gnomon_${part} PRIVATE
      LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map LINKER:--exclude-libs=ALL)
  endif()
endfunction()

# One part of the program, included as "PART/file.h".
function(gnomon_app_library name)
  add_library(${name} STATIC ${ARGN})
  gnomon_target(${name})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/app)
  target_link_libraries(${name} PUBLIC glm::glm)
endfunction()

# Test code takes longer to optimise than to run. JSON's templates are the worst of it.
function(gnomon_test_code name)
  gnomon_target(${name})
  set(json "$<IN_LIST:nlohmann_json::nlohmann_json,$<TARGET_PROPERTY:${name},LINK_LIBRARIES>>")
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:$<IF:${json},-O0,-Og>>)
endfunction()

# One GoogleTest program. GNOMON_SHARED_DIR holds other people's scenes, and may be absent.
function(gnomon_test name)
  add_executable(${name} ${ARGN})
  gnomon_test_code(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main
    $<TARGET_NAME_IF_EXISTS:gnomon_core_internals> $<TARGET_NAME_IF_EXISTS:gnomon_shaders_internals>)
  target_compile_definitions(${name} PRIVATE
    GNOMON_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data" GNOMON_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
  add_test(NAME ${name} COMMAND ${name})
endfunction()
