// Puts points in the order of a Morton curve, in linear time, and cuts that order into neighbourly
// groups.
#pragma once

#include <bit>

#include "base/geometry.h"

namespace gnomon::detail {

class MortonOrder {
public:
    struct Entry {
        uint32_t key = 0;
        // While sorting, its cell. Then how far it is from the entry before: the size of the least
        // cell that holds both, as a number that only compares.
        uint32_t code = 0;
    };

    void reserve(size_t count) {
        reserve_ahead(entries_, count);
        reserve_ahead(scratch_, count);
    }
    void clear() { entries_.clear(); }
    void add(uint32_t key) { entries_.push_back({key}); }
    size_t size() const { return entries_.size(); }

    template <class PointOf>
    void sort(const PointOf& point_of) {
        sort_cell(entries_, point_of, kMostZooms);
    }

    // Replaces each run of `least` to `most` entries by one, whose key `merge(run)` gives. Runs end
    // where the curve jumps farthest. Only the whole order may be shorter than `least`.
    template <class Merge>
    void group(size_t least, size_t most, const Merge& merge) {
        size_t groups = 0;
        for (size_t first = 0, end = 0; first < size(); first = end) {
            end = size();
            if (end - first > most) {
                end = std::min(first + most, size() - least);
                for (size_t other = end - 1; other >= first + least; --other) {
                    end = entries_[other].code > entries_[end].code ? other : end;
                }
            }
            const uint32_t key = merge(std::span(entries_).subspan(first, end - first));
            entries_[groups++] = {key, entries_[first].code};
        }
        entries_.resize(groups);
    }

private:
    static constexpr uint32_t kMostZooms = 12;
    static constexpr size_t kFewEnough = 16;  // to share a cell

    // One far point squeezes all the others into a few cells, so a crowded cell is sorted again.
    template <class PointOf>
    void sort_cell(std::span<Entry> entries, const PointOf& point_of, uint32_t zooms) {
        Box all;
        for (const Entry& entry : entries) {
            all.add(point_of(entry.key));
        }
        const double scale = kCells / max_component(all.size());
        if (entries.empty() || !std::isfinite(scale)) {
            return;
        }
        for (Entry& entry : entries) {
            entry.code = code_of(uvec3((point_of(entry.key) - all.min) * scale));
        }
        sort_by_code(entries);
        for (size_t first = 0, end = 0, before = 0; first < entries.size(); first = end) {
            const size_t cell = entries[first].code;
            for (; end < entries.size() && entries[end].code == cell; ++end) {
                entries[end].code = 0;
            }
            if (end - first > kFewEnough && zooms > 0) {
                sort_cell(entries.subspan(first, end - first), point_of, zooms - 1);
            }
            entries[first].code = 32 * zooms + static_cast<uint32_t>(std::bit_width(cell ^ before));
            before = cell;
        }
    }

    static constexpr double kCells = 1023.0;  // along each axis

    // Ten bits of each, interleaved.
    static uint32_t code_of(const uvec3& cell) {
        const auto spread = [](uint32_t bits) {
            bits = (bits | bits << 16) & 0x030000FF;
            bits = (bits | bits << 8) & 0x0300F00F;
            bits = (bits | bits << 4) & 0x030C30C3;
            return (bits | bits << 2) & 0x09249249;
        };
        return spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2;
    }
    void sort_by_code(std::span<Entry> entries);

    List<Entry> entries_;
    List<Entry> scratch_;
};

}  // namespace gnomon::detail
