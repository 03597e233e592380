#include "rays/buffer.h"

namespace gnomon::detail::rays {
namespace {

constexpr uint32_t kGrain = 4;  // rows

// Calls `visit(first, end)` for each run of set bits, joining those at most `gap` apart.
template <class Visit>
void for_each_run(std::span<const uint64_t> words, uint32_t gap, const Visit& visit) {
    uint32_t first = 0;
    uint32_t end = 0;
    for (uint32_t word = 0; word < words.size(); ++word) {
        for (uint64_t bits = words[word]; bits != 0;) {
            const int skipped = std::countr_zero(bits);
            const uint32_t at = word * 64 + skipped;
            if (end == 0 || at - end > gap) {
                if (end != 0) {
                    visit(first, end);
                }
                first = at;
            }
            end = at + std::countr_one(bits >> skipped);
            bits &= bits + (uint64_t{1} << skipped);
        }
    }
    if (end != 0) {
        visit(first, end);
    }
}

uint32_t whole_lines(uint64_t rows) {
    return static_cast<uint32_t>(std::min<uint64_t>(rows, 1U << 30) / kDataTextureWidth *
                                 kDataTextureWidth);
}

}  // namespace

Buffer::Buffer(uint64_t most_bytes, bool host_copies)
    : ranges_(whole_lines(most_bytes / sizeof(Row))),
      most_rows_(whole_lines(most_bytes / sizeof(Row))),
      host_copies_(host_copies) {}

Status Buffer::reserve(BlockId& block, uint64_t rows) {
    if (rows <= capacity(block)) {
        return {};
    }
    const std::optional<Range> range = ranges_.allocate(rows);
    if (!range) {
        return kBufferFull;
    }
    block = block ? block : blocks_.add();
    Block& kept = blocks_[block.index];
    // Now that there is sure to be room, the old range may be part of it, so growth leaves no hole.
    ranges_.free(*range);
    ranges_.free(kept.range);
    kept.range = *ranges_.allocate(rows);
    kept.stale.resize(kept.range.size / (64 * kGrain) + 1);
    reserve_ahead(stale_blocks_, blocks_.size());
    // Each block may take three rectangles of a texture.
    reserve_ahead(uploads_, 3 * blocks_.size() + 256);
    changed(block);
    return {};
}

Status Buffer::reserve_amply(BlockId& block, uint64_t rows, uint64_t ample) {
    const Status status =
        rows <= capacity(block) || reserve(block, ample) ? Status{} : reserve(block, rows);
    if (status) {
        blocks_[block.index].rows.reserve(capacity(block));
    }
    return status;
}

void Buffer::release(BlockId& block) {
    if (block) {
        Block& kept = blocks_[block.index];
        ranges_.free(kept.range);
        kept = {.listed = kept.listed};
        blocks_.remove(std::exchange(block, {}));
    }
}

void Buffer::changed(BlockId block) {
    changed(block, {0, static_cast<uint32_t>(rows(block).size())});
}

void Buffer::changed(BlockId block, Range rows) {
    Block& kept = blocks_[block.index];
    const uint32_t end = (rows.offset + rows.size + kGrain - 1) / kGrain;
    for (uint32_t bit = rows.offset / kGrain; bit < end;) {
        const uint32_t count = std::min(end - bit, 64 - bit % 64);
        kept.stale[bit / 64] |= ~uint64_t{0} >> (64 - count) << bit % 64;
        bit += count;
    }
    if (!std::exchange(kept.listed, true)) {
        stale_blocks_.push_back(block.index);
    }
}

void Buffer::write(BlockId block, uint32_t first, std::span<const Row> rows) {
    List<Row>& kept = blocks_[block.index].rows;
    const Range range{first, static_cast<uint32_t>(rows.size())};
    if (kept.size() < first + rows.size()) {
        const auto before = static_cast<uint32_t>(kept.size());
        kept.resize(first + rows.size());
        changed(block, {before, first + range.size - before});
    }
    using Halves = std::array<uint64_t, 2>;
    uint64_t differences = 0;
    Row* next = kept.data() + first;
    for (const Row& row : rows) {
        const auto was = std::bit_cast<Halves>(*next);
        const auto now = std::bit_cast<Halves>(row);
        differences |= (was[0] ^ now[0]) | (was[1] ^ now[1]);
        *next++ = row;
    }
    if (differences != 0) {
        changed(block, range);
    }
}

void Buffer::plan(Plan& plan) {
    resized_ = std::exchange(remake_, false) || ranges_.end() > size_;
    if (ranges_.end() > size_) {
        // Growing in proportion bounds the bytes that are sent again.
        const uint64_t wanted = std::max<uint64_t>(ranges_.end(), uint64_t{size_} * 3 / 2);
        size_ = std::min(whole_lines(wanted + kDataTextureWidth - 1), most_rows_);
        if (!host_copies_) {
            change_all();
        }
    }
    uploads_.clear();
    for (const uint32_t slot : stale_blocks_) {
        list_uploads(blocks_[slot]);
    }
    stale_blocks_.clear();
    plan.uploads = uploads_;
    plan.buffer_size = uint64_t{size_} * sizeof(Row);
    plan.texture_height = size_ / kDataTextureWidth;
    plan.resized = resized_;
}

void Buffer::abandon() {
    remake_ = remake_ || resized_;
    change_all();
}

void Buffer::start_over() {
    remake_ = true;
    change_all();
}

void Buffer::change_all() {
    for (uint32_t slot = 0; slot < blocks_.size(); ++slot) {
        if (blocks_.live(slot)) {
            changed(blocks_.id(slot));
        }
    }
}

void Buffer::list_uploads(Block& block) {
    for_each_run(block.stale, gap_, [&](uint32_t first, uint32_t end) {
        const size_t from = std::min<size_t>(first * kGrain, block.rows.size());
        const size_t to = std::min<size_t>(end * kGrain, block.rows.size());
        add_upload(block.range.offset + first * kGrain,
                   std::span(block.rows).subspan(from, to - from));
    });
    std::fill(block.stale.begin(), block.stale.end(), 0);
    block.listed = false;
}

// In pieces that are each a rectangle of the texture.
void Buffer::add_upload(uint32_t offset, std::span<const Row> rows) {
    while (!rows.empty()) {
        const auto left = static_cast<uint32_t>(rows.size());
        Rect texels{offset % kDataTextureWidth, offset / kDataTextureWidth, 0, 1};
        texels.width = std::min(left, kDataTextureWidth - texels.x);
        if (texels.width == kDataTextureWidth) {
            texels.height = left / kDataTextureWidth;
        }
        const uint32_t count = texels.width * texels.height;
        uploads_.push_back(
            {uint64_t{offset} * sizeof(Row), std::as_bytes(rows.first(count)), texels});
        offset += count;
        rows = rows.subspan(count);
    }
}

}  // namespace gnomon::detail::rays
