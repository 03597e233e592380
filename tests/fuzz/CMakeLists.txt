option(GNOMON_FUZZ "Build the libFuzzer targets (see docs/scenes.md)" OFF)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(gnomon_fuzzing STATIC exercise.cpp mutate.cpp seeds.cpp)
gnomon_test_code(gnomon_fuzzing)
target_include_directories(gnomon_fuzzing PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gnomon_fuzzing
  PUBLIC gnomon_scene
  PRIVATE draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::image_codecs)

add_library(gnomon_mesh_fuzzing STATIC meshes.cpp)
gnomon_test_code(gnomon_mesh_fuzzing)
target_include_directories(gnomon_mesh_fuzzing PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gnomon_mesh_fuzzing PUBLIC gnomon::core)

gnomon_test(fuzz_tests fuzz_test.cpp)
target_link_libraries(fuzz_tests PRIVATE gnomon_fuzzing gnomon_mesh_fuzzing)

function(fuzzer name library)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  gnomon_target(${name})
  target_link_libraries(${name} PRIVATE ${library})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endfunction()
fuzzer(load_fuzzer gnomon_fuzzing)
fuzzer(mesh_fuzzer gnomon_mesh_fuzzing)

if(GNOMON_FUZZ)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  foreach(library gnomon_core gnomon_scene)
    target_compile_options(${library} PUBLIC ${sanitizers} -D_GLIBCXX_ASSERTIONS PRIVATE -fsanitize=fuzzer-no-link)
    target_link_options(${library} PUBLIC ${sanitizers})
  endforeach()
endif()
