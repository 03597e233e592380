# The language level and warnings of every target in the project.
function(gnomon_target name)
  target_compile_features(${name} PUBLIC cxx_std_20)
  set_target_properties(${name} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${GNOMON_WERROR})
  if(NOT MSVC)
    # Designated initialisers leave fields at their defaults on purpose.
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  endif()
endfunction()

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
    WINDOWS_EXPORT_ALL_SYMBOLS ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Or position-independent code could not inline one of its own functions into another.
    target_compile_options(gnomon_${part} PRIVATE -fno-semantic-interposition)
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
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE
    GNOMON_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data" GNOMON_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
  add_test(NAME ${name} COMMAND ${name})
endfunction()
