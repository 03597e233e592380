#include "base/range_allocator.h"

namespace gnomon::detail {

std::optional<Range> RangeAllocator::allocate(uint64_t size) {
    if (size == 0 || size > limit_) {
        return size == 0 ? std::optional(Range{}) : std::nullopt;
    }
    Range range{end_, static_cast<uint32_t>(size)};
    if (const auto best = by_size_.lower_bound(Gap{range.size, 0}); best != by_size_.end()) {
        const Range gap{best->second, best->first};
        remove_gap(gap);
        range.offset = gap.offset;
        if (gap.size > range.size) {
            add_gap({gap.offset + range.size, gap.size - range.size});
        }
    } else if (range.size <= limit_ - end_) {
        end_ += range.size;
    } else {
        return std::nullopt;
    }
    used_ += range.size;
    return range;
}

void RangeAllocator::free(Range range) {
    if (range.size == 0) {
        return;
    }
    used_ -= range.size;
    if (const auto after = sizes_.find(range.offset + range.size); after != sizes_.end()) {
        range.size += after->second;
        remove_gap({after->first, after->second});
    }
    if (const auto next = sizes_.lower_bound(range.offset); next != sizes_.begin()) {
        const Range before{std::prev(next)->first, std::prev(next)->second};
        if (before.offset + before.size == range.offset) {
            range = {before.offset, before.size + range.size};
            remove_gap(before);
        }
    }
    if (range.offset + range.size == end_) {
        end_ = range.offset;
    } else {
        add_gap(range);
    }
}

void RangeAllocator::add_gap(Range gap) {
    sizes_.emplace(gap.offset, gap.size);
    by_size_.emplace(gap.size, gap.offset);
}

void RangeAllocator::remove_gap(Range gap) {
    sizes_.erase(gap.offset);
    by_size_.erase(Gap{gap.size, gap.offset});
}

}  // namespace gnomon::detail
