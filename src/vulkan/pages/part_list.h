// Every caster's clusters, eight to a part, in an order that keeps neighbours together. The GPU
// bounds each run of 64 parts, and so has a hierarchy to search that costs nothing to keep.
#pragma once

#include "vulkan/casters/caster_store.h"
#include "vulkan/pages/page_records.h"

namespace gnomon::vulkan {

class PartList {
public:
    // After the store has taken in the same edits. Returns whether the lists changed.
    bool follow(const detail::CasterIndex& casters, const CasterStore& store);

    std::span<const Part> parts() const { return parts_; }
    std::span<const Part> posed() const { return posed_; }  // those that deform
    // Has room for casters to be listed again as they start to move.
    size_t capacity() const { return parts_.capacity(); }

private:
    struct Run {
        uint32_t generation = 0;
        uint32_t first = 0;
        uint32_t count = 0;
        bool posed = false;
        bool loose = false;  // among the movers, whose groups are not expected to be tight
    };

    void append(uint32_t slot);
    void sort(const detail::CasterIndex& casters);

    detail::List<Run> runs_;  // by caster
    detail::List<Part> parts_;
    detail::List<Part> posed_;
    detail::List<std::pair<uint64_t, uint32_t>> order_;
    size_t disorder_ = 0;  // parts taken out or added at the end since the last sort
};

}  // namespace gnomon::vulkan
