find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

foreach(method rays atlas paged)
  add_test(NAME faults_${method} COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/score.py
    faults --quick --maps ${method} --program "'$<TARGET_FILE:gnomon_program>'")
  set_tests_properties(faults_${method} PROPERTIES COST 200)
endforeach()
