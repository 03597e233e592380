#include <algorithm>

#include "fuzz/fuzzing.h"

extern "C" {

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t capacity);

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    gnomon::fuzz::exercise({data, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t capacity, unsigned seed) {
    // A few blind edits still try the container and the parser.
    if (seed % 16 == 0) return LLVMFuzzerMutate(data, size, capacity);
    const gnomon::fuzz::File file = gnomon::fuzz::mutate({data, size}, seed);
    if (file.size() > capacity) return size;
    std::ranges::copy(file, data);
    return file.size();
}
}
