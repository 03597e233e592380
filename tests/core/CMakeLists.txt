gnomon_test(core_tests sharing_test.cpp stale_test.cpp structures_test.cpp)
target_include_directories(core_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(core_tests PRIVATE gnomon::core glm::glm)
