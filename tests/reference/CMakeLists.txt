gnomon_test(reference_tests agreement_test.cpp region_test.cpp score_test.cpp shape_test.cpp
  tracer_test.cpp translucency_test.cpp)
target_link_libraries(reference_tests PRIVATE gnomon_builtin gnomon_reference)
