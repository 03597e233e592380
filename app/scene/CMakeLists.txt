find_package(draco REQUIRED)
find_package(fmt REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(image_codecs REQUIRED IMPORTED_TARGET GLOBAL stb libjpeg libpng libwebp)

gnomon_app_library(gnomon_scene
  animation.cpp
  deform.cpp
  envelope.cpp
  files.cpp
  hierarchy.cpp
  images.cpp
  jpeg.cpp
  png.cpp
  pose.cpp
  sky.cpp
  staging.cpp
  gltf/accessor.cpp
  gltf/blob.cpp
  gltf/document.cpp
  gltf/draco.cpp
  gltf/encode.cpp
  gltf/glb_builder.cpp
  gltf/json.cpp
  gltf/json_tree.cpp
  gltf/load.cpp
  gltf/meshopt.cpp
  gltf/primitive.cpp
  gltf/read_animations.cpp
  gltf/read_lights.cpp
  gltf/read_materials.cpp
  gltf/read_meshes.cpp
  gltf/read_nodes.cpp
  gltf/repair.cpp
  gltf/uri.cpp)
target_link_libraries(gnomon_scene PRIVATE
  draco::draco fmt::fmt meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
  PkgConfig::image_codecs)
