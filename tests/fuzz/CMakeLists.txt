option(GNOMON_FUZZ "Build the libFuzzer target (see docs/scenes.md)" OFF)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(gnomon_fuzzing STATIC exercise.cpp mutate.cpp seeds.cpp)
gnomon_test_code(gnomon_fuzzing)
target_include_directories(gnomon_fuzzing PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gnomon_fuzzing
  PUBLIC gnomon_scene
  PRIVATE draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::image_codecs)

gnomon_test(fuzz_tests fuzz_test.cpp)
target_link_libraries(fuzz_tests PRIVATE gnomon_fuzzing)

add_executable(load_fuzzer EXCLUDE_FROM_ALL load_fuzzer.cpp)
gnomon_target(load_fuzzer)
target_link_libraries(load_fuzzer PRIVATE gnomon_fuzzing)
target_link_options(load_fuzzer PRIVATE -fsanitize=fuzzer)
if(GNOMON_FUZZ)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(gnomon_scene PUBLIC ${sanitizers} -D_GLIBCXX_ASSERTIONS PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(gnomon_scene PUBLIC ${sanitizers})
endif()
