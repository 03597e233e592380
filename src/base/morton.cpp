#include "base/morton.h"

namespace gnomon::detail {

// A radix sort, a byte at a time. Four passes leave the result where it began.
void MortonOrder::sort_by_code(std::span<Entry> entries) {
    scratch_.resize(entries.size());
    std::span<Entry> other(scratch_);
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        std::array<uint32_t, 256> starts{};
        for (const Entry& entry : entries) {
            ++starts[entry.code >> shift & 0xFF];
        }
        uint32_t sum = 0;
        for (uint32_t& start : starts) {
            const uint32_t count = std::exchange(start, sum);
            sum += count;
        }
        for (const Entry& entry : entries) {
            other[starts[entry.code >> shift & 0xFF]++] = entry;
        }
        std::swap(entries, other);
    }
}

}  // namespace gnomon::detail
