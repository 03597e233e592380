find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

gnomon_test(scene_tests compression_test.cpp exported_test.cpp files_test.cpp images_test.cpp
  load_test.cpp pose_test.cpp refusal_test.cpp round_trip_test.cpp
  sky_test.cpp)
# The codecs pack the files that the loader then unpacks.
target_link_libraries(scene_tests PRIVATE
  gnomon_builtin gnomon_scene draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::image_codecs)
