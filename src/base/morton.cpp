#include "base/morton.h"

#include <numeric>

namespace gnomon::detail {

// A radix sort, ten bits at a time. Keys come in order, so both ways give the same result.
void MortonOrder::sort_by_code(std::span<Entry> entries) {
    constexpr uint32_t kBits = 10;
    constexpr uint32_t kDigits = 1U << kBits;
    if (entries.size() < kDigits / 8) {
        std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
            return (uint64_t{a.code} << 32 | a.key) < (uint64_t{b.code} << 32 | b.key);
        });
        return;
    }
    const auto digit = [](const Entry& entry, uint32_t pass) {
        return entry.code >> pass * kBits & (kDigits - 1);
    };
    scratch_.assign(entries.begin(), entries.end());
    std::array<std::array<uint32_t, kDigits>, 3> starts{};
    for (const Entry& entry : entries) {
        ++starts[0][digit(entry, 0)];
        ++starts[1][digit(entry, 1)];
        ++starts[2][digit(entry, 2)];
    }
    std::span<Entry> from(scratch_);
    for (uint32_t pass = 0; pass < starts.size(); ++pass) {
        std::exclusive_scan(starts[pass].begin(), starts[pass].end(), starts[pass].begin(), 0U);
        for (const Entry& entry : from) {
            entries[starts[pass][digit(entry, pass)]++] = entry;
        }
        std::swap(entries, from);
    }
}

}  // namespace gnomon::detail
