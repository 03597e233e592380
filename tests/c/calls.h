// Turns any bytes into a sequence of C calls, sound and unsound, and checks the header's promises.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace gnomon::test {

struct CallTally {
    std::array<uint32_t, 8> outcomes{};  // by gnomon_error
    uint32_t uploads = 0;
    uint32_t draws = 0;
};

// Adds to the tally. Throws std::logic_error at the first broken promise.
void make_calls(std::span<const uint8_t> script, CallTally& tally);

}  // namespace gnomon::test
