// The host's buffer, as blocks of rows that are each kept in one piece here, and what of them the
// host has yet to be sent.
#pragma once

#include "base/range_allocator.h"
#include "base/slots.h"
#include "rays/rows.h"

namespace gnomon::detail::rays {

using BlockId = Handle<struct BlockTag>;

constexpr Status kBufferFull{
    Error::LimitExceeded,
    "rays would outgrow their buffer; remove meshes, alpha maps or casters, or raise "
    "PlannerOptions::max_buffer_size if the device allows"};

class Buffer {
public:
    Buffer(uint64_t most_bytes, bool host_copies);

    // Gives the block room for `rows`, or makes it if it is null. It keeps its contents, but may
    // move. If there is no room, nothing changes.
    Status reserve(BlockId& block, uint64_t rows);
    // The same for a block that grows: if it must, it takes `ample` rows unless there is room only
    // for `rows`. Writing them then allocates nothing.
    Status reserve_amply(BlockId& block, uint64_t rows, uint64_t ample);
    void release(BlockId& block);

    uint32_t row_of(BlockId block) const { return blocks_[block.index].range.offset; }
    uint32_t capacity(BlockId block) const { return block ? blocks_[block.index].range.size : 0; }
    // At most `capacity` of them. Report each change.
    List<Row>& rows(BlockId block) { return blocks_[block.index].rows; }
    void changed(BlockId block);
    void changed(BlockId block, Range rows);
    // Replaces the rows from `first` on, which may add to them, and reports those that differ.
    void write(BlockId block, uint32_t first, std::span<const Row> rows);

    void prefer_small_uploads() { gap_ = 1; }

    // Fills in the plan's uploads and sizes.
    void plan(Plan& plan);
    // The host may have taken any part of the last plan, or none.
    void abandon();
    // The host has no buffer.
    void start_over();

private:
    struct Block {
        Range range;
        List<Row> rows;
        List<uint64_t> stale;  // a bit for each kGrain rows
        bool listed = false;
    };

    void change_all();
    void list_uploads(Block& block);
    void add_upload(uint32_t offset, std::span<const Row> rows);

    RangeAllocator ranges_;
    Slots<BlockId, Block> blocks_;
    List<uint32_t> stale_blocks_;
    List<Upload> uploads_;
    uint32_t most_rows_;
    uint32_t size_ = 0;  // rows, of the host's buffer
    // Changes this many grains apart go as one upload: a call to the host's API costs as much.
    uint32_t gap_ = 64;
    bool host_copies_;
    bool resized_ = false;  // by the last plan
    bool remake_ = false;
};

}  // namespace gnomon::detail::rays
