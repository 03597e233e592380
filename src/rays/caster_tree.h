// The tree over casters, kept good by small edits so that no frame pays for rebuilding it.
//
// A moved caster's boxes are refitted. One that strays far is taken out and put back, where a full
// node splits as an R-tree's does (Guttman 1984). Each edit also earns a little rebuilding, which
// is spent on treelets above the edits (Karras and Aila 2013).
#pragma once

#include "base/hints.h"
#include "rays/buffer.h"
#include "rays/builder.h"
#include "rays/instance.h"

namespace gnomon::detail::rays {

class CasterTree {
public:
    CasterTree(Buffer& buffer, uint32_t leaf_rows) : buffer_(buffer), leaf_rows_(leaf_rows) {}

    // Makes room for this many casters, in slots below `slots`, so that nothing below can fail.
    Status reserve(uint32_t casters, uint32_t slots);

    // A hint that the caster will soon be set.
    GNOMON_PREFETCHES void expect(uint32_t caster) const {
        if (caster < leaves_.size() && leaves_[caster].parent < kArriving) {
            const uint32_t node = leaves_[caster].parent;
            prefetch(nodes_[node]);
            prefetch(buffer_.rows(block_).data() + children_row(node),
                     sizeof(Row) * kBranching * leaf_rows_);
        }
    }
    // Adds the caster in this slot, or changes it.
    void set(uint32_t caster, const Instance& instance);
    void remove(uint32_t caster);
    // Once a frame, after the edits: mends the tree, and writes what changed.
    void update();

    uint32_t size() const { return size_; }
    uint32_t root_row() const { return size_ > 0 ? buffer_.row_of(block_) : 0; }

private:
    static constexpr uint32_t kNone = 0xFFFFFFFF;
    static constexpr uint32_t kArriving = kNone - 1;
    static constexpr uint8_t kAllStale = 0xFF;   // its children have changed places
    static constexpr uint32_t kLeaf = 1U << 28;  // in a child: the rest is a caster's slot

    struct Leaf {
        Instance instance;
        Float4 home{};        // its centre when it was placed
        float leash = -1.0F;  // how far it may go from there; negative until that is known
        uint32_t parent = kNone;
        bool queued = false;  // in arrivals_
        bool strayed = false;
    };

    struct Node {
        std::array<Aabb, kBranching> boxes;
        std::array<uint32_t, kBranching> children{};  // leaves first
        uint32_t parent = kNone;
        uint8_t count = 0;
        uint8_t leaves = 0;
        uint8_t height = 0;  // in levels of nodes, this one included
        uint8_t stale = 0;   // a bit for each child that has changed; then so has each node above

        uint32_t place_of(uint32_t child) const;
        Aabb bounds() const;
    };

    uint32_t new_node(uint32_t parent);
    void mark(uint32_t index, uint8_t children);
    void attach(uint32_t node, uint32_t child, const Aabb& box);
    void detach(uint32_t node, uint32_t child);

    void insert(uint32_t caster);
    void add_child(uint32_t node, uint32_t child, const Aabb& box);
    void take_out(uint32_t caster);
    bool has_spare_nodes() const;
    bool place_arrivals();
    bool place_strays();

    void rebuild_all();
    void rebuild_treelets();
    float open_treelet(uint32_t top);
    uint32_t height_of(uint32_t index) const;
    void adopt(uint32_t node, uint32_t index);

    void flush(uint32_t index);
    void write_leaf(const Leaf& leaf, uint32_t row);
    Aabb write_rows(uint32_t index, uint32_t row);
    uint32_t children_row(uint32_t node) const {
        return GNOMON_NODE_ROWS + node * kBranching * leaf_rows_;
    }

    Buffer& buffer_;
    BlockId block_;
    uint32_t leaf_rows_;
    uint32_t size_ = 0;
    uint32_t most_nodes_ = 0;

    List<Leaf> leaves_;  // by the casters' slots
    List<Node> nodes_;   // the root is the first
    List<uint32_t> free_nodes_;

    List<uint32_t> arrivals_;
    List<uint32_t> strays_;
    List<uint32_t> edited_;  // in this frame
    uint32_t new_strays_ = 0;
    float credit_ = 0.0F;  // entries of treelets that may be rebuilt
    uint32_t treelets_ = 0;

    // For rebuilding.
    List<Item> items_;
    List<Branch> branches_;
    List<uint32_t> opened_;
};

}  // namespace gnomon::detail::rays
