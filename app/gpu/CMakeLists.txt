find_package(Vulkan 1.3 REQUIRED)

gnomon_app_library(gnomon_gpu
  buffer.cpp commands.cpp descriptors.cpp device.cpp image.cpp instance.cpp pipeline.cpp)
target_link_libraries(gnomon_gpu PUBLIC Vulkan::Vulkan gnomon::vulkan)
