#include "fuzz/meshes.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    gnomon::fuzz::exercise_mesh({data, size});
    return 0;
}
