// What shadow maps know of the casters: where each is, which of them move, and where the world has
// changed since the last plan. The atlas and a back end's pages share it.
#pragma once

#include "base/box_tree.h"
#include "world/world.h"

namespace gnomon::detail {

// A caster's kind is one of these bits, by which searches pass over whole branches of the tree.
constexpr uint8_t kBareStill = 1;  // with no geometry, so only the host can draw it
constexpr uint8_t kBareMover = 2;
constexpr uint8_t kMeshStill = 4;
constexpr uint8_t kMeshMover = 8;
constexpr uint8_t kOnlyTraced = 16;  // it is in no map, but receives their shadows
constexpr uint32_t kBareKinds = kBareStill | kBareMover;
constexpr uint32_t kMeshKinds = kMeshStill | kMeshMover;
constexpr uint32_t kMoverKinds = kBareMover | kMeshMover;

enum class CasterGroup : uint8_t { All, Still, Movers };

constexpr uint32_t kinds_in(CasterGroup group) {
    return group == CasterGroup::All     ? ~0U
           : group == CasterGroup::Still ? ~kMoverKinds
                                         : kMoverKinds;
}

// It is as small as a line of a processor's cache.
struct IndexedCaster {
    Box box;                  // in the world
    uint32_t layers = 0;      // 0 in a free slot
    uint32_t generation = 0;  // of its handle
    uint32_t revision = 0;
    uint8_t last_cascade = 0;
    uint8_t kind = 0;
    uint8_t still_plans = 0;  // of a mover: since it last changed
    bool mover = false;       // kept out of the static cache
};

// Somewhere that a caster was, or now is.
struct Change {
    Box box;
    uint32_t layers = 0;
    uint32_t last_cascade = 0;
    uint32_t kind = 0;
    bool shows = false;     // false if the caster only came to rest, which changes no picture
    bool in_cache = false;  // among still casters
};

// Room for this many changes is made ahead. A busier frame allocates, if none was as busy before.
constexpr size_t kChangesAhead = 2048;

inline BoxTraits traits_of(uint32_t layers, uint32_t kinds, uint32_t cascade) {
    return {layers, static_cast<uint16_t>(kinds), static_cast<uint8_t>(std::min(cascade, 255U))};
}

class CasterIndex {
public:
    explicit CasterIndex(bool traces_translucent) : traces_translucent_(traces_translucent) {}

    // Once in each plan. A plan in which no light has maps may leave the work to a later one.
    void update(const World& world, bool needed);

    bool current() const { return current_; }  // the latest update did the work
    // Both hold until the next update, and are not repeated after an abandoned plan.
    std::span<const Change> changes() const { return changes_; }
    std::span<const uint32_t> edited_slots() const { return edited_; }  // or come to rest

    // By the casters' slots.
    std::span<const IndexedCaster> all() const { return casters_; }
    CasterId id(uint32_t slot) const { return {slot, casters_[slot].generation}; }
    // Keys are slots, payloads generations, and levels last cascades. Movers' boxes are a bit
    // large.
    const BoxTree& tree() const { return tree_; }

private:
    void follow_backlog(const World& world);
    void follow(uint32_t slot, uint8_t edits, const World& world);
    uint8_t kind_of(const Caster& source, bool mover, const World& world) const;
    BoxTree::Item item_of(uint32_t slot) const;
    void place(uint32_t slot);
    void note_move(const IndexedCaster& before, const IndexedCaster& after);
    void note(const IndexedCaster& caster, bool shows);
    void rest_movers();

    bool traces_translucent_;
    bool rebuilding_ = false;  // the tree, once this plan's edits are all in
    bool current_ = false;
    List<IndexedCaster> casters_;
    BoxTree tree_;
    EditLog backlog_;
    List<Change> changes_;
    List<uint32_t> edited_;
    List<uint32_t> movers_;
};

}  // namespace gnomon::detail
