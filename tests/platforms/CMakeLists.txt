# Only for Windows. It needs dxcompiler.dll and d3dcompiler_47.dll, which tools/platforms fetches.
gnomon_test(hlsl_tests hlsl_test.cpp)
target_link_libraries(hlsl_tests PRIVATE gnomon::shaders d3dcompiler)
