// Every caster, indexed in space, and what has changed among them since the last plan.
#pragma once

#include "base/box_tree.h"
#include "base/slots.h"

namespace gnomon::detail {

struct Caster {
    CasterOptions options;
    Box box;  // in the world
    BoxTree::Leaf leaf = BoxTree::kNone;
    uint64_t last_change = 0;
    uint32_t departure = 0;  // while edited: the first change noted since, as a rule its own
    bool mover = false;      // kept out of the static cache
    bool claimed = false;    // a back end draws it, so plans need not list it
    bool edited = false;     // since the last plan
    bool planned = false;    // some plan has seen it
};

// Somewhere that a caster was, or now is.
struct Change {
    Box box;
    uint32_t layers = 0;
    uint32_t last_cascade = 0;
    bool in_atlas = false;
    bool in_cache = false;
    bool by_mover = false;
};

enum class CasterGroup : uint8_t { All, Still, Movers };

// A group's kinds in the tree of casters. Claimed casters are of a kind of their own.
constexpr uint32_t unclaimed_kinds(CasterGroup group) {
    return group == CasterGroup::All ? 3 : group == CasterGroup::Still ? 1 : 2;
}

class Casters {
public:
    CasterId add(const CasterOptions& options);
    void set(CasterId id, const CasterOptions& options);
    void remove(CasterId id);
    void claim(CasterId id, bool claimed);

    // Ends a round of edits. The two lists hold until the next edit.
    void settle(uint64_t frame);
    std::span<const Change> changes() const { return changes_; }
    std::span<const uint32_t> edited_slots() const { return edited_; }

    const Slots<CasterId, Caster>& slots() const { return slots_; }
    const BoxTree& tree() const { return tree_; }
    bool any_unclaimed() const { return claimed_ < slots_.count(); }
    bool any_capped() const { return capped_ > 0; }

private:
    void begin_edit(uint32_t index);
    void start_round();
    void index_caster(uint32_t index);
    void classify(const Caster& caster);
    void note(const Caster& caster, bool in_atlas, bool in_cache);
    void note_arrival(const Caster& caster);

    Slots<CasterId, Caster> slots_;
    BoxTree tree_;
    List<Change> changes_;
    List<uint32_t> edited_;
    List<uint32_t> movers_;
    uint32_t claimed_ = 0;
    uint32_t capped_ = 0;
    bool settled_ = false;
};

}  // namespace gnomon::detail
