// Hands out ranges of a buffer that grows at its end, in units of the owner's choosing.
#pragma once

#include <optional>
#include <set>

#include "base/list.h"

namespace gnomon::detail {

struct Range {
    uint32_t offset = 0;
    uint32_t size = 0;

    bool operator==(const Range&) const = default;
};

// Best fit, with freed neighbours merged. Each call takes time logarithmic in the number of gaps.
class RangeAllocator {
public:
    // No range ends past `limit`.
    explicit RangeAllocator(uint32_t limit = 0xFFFFFFFF) : limit_(limit) {}

    // None, and nothing changes, if neither a gap nor the room before the limit holds `size`.
    std::optional<Range> allocate(uint64_t size);
    // Takes a range that `allocate` gave, or an empty one.
    void free(Range range);

    uint32_t end() const { return end_; }  // of the last range in use
    uint32_t used() const { return used_; }

private:
    using Gap = std::pair<uint32_t, uint32_t>;  // size, offset

    void add_gap(Range gap);
    void remove_gap(Range gap);

    Map<uint32_t, uint32_t> sizes_;  // of the gaps, by offset
    std::set<Gap, std::less<>, HostAllocator<Gap>> by_size_;
    uint32_t limit_;
    uint32_t end_ = 0;
    uint32_t used_ = 0;
};

}  // namespace gnomon::detail
