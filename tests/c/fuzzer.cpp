// libFuzzer's entry point. docs/c.md gives the command.
#include "c/calls.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    gnomon::test::CallTally tally;
    gnomon::test::make_calls({bytes, size}, tally);
    return 0;
}
