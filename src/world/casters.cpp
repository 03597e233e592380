#include "world/casters.h"

#include <utility>

namespace gnomon::detail {
namespace {

// A mover that has been still for this many plans joins the static cache.
constexpr uint64_t kFramesToRest = 30;
// A mover's box in the tree is larger by this share, so that most moves leave the tree alone.
constexpr double kMoverSlack = 0.2;

uint32_t is_capped(const CasterOptions& options) {
    return options.last_cascade < CasterOptions{}.last_cascade ? 1 : 0;
}

uint32_t kind_of(const Caster& caster) {
    return caster.claimed
               ? ~unclaimed_kinds(CasterGroup::All)
               : unclaimed_kinds(caster.mover ? CasterGroup::Movers : CasterGroup::Still);
}

}  // namespace

CasterId Casters::add(const CasterOptions& options) {
    const CasterId id = slots_.add();
    reserve_ahead(changes_, 2 * size_t{slots_.size()});
    reserve_ahead(edited_, slots_.size());
    reserve_ahead(movers_, slots_.size());
    Caster& caster = slots_[id.index];
    // The slot may still be on the lists of edits and movers.
    caster = {.options = options, .mover = caster.mover, .edited = caster.edited};
    begin_edit(id.index);
    capped_ += is_capped(options);
    index_caster(id.index);
    return id;
}

void Casters::set(CasterId id, const CasterOptions& options) {
    begin_edit(id.index);
    Caster& caster = slots_[id.index];
    capped_ += is_capped(options) - is_capped(caster.options);
    caster.options = options;
    if (caster.planned && !caster.mover) {
        caster.mover = true;
        movers_.push_back(id.index);
    }
    index_caster(id.index);
}

void Casters::remove(CasterId id) {
    claim(id, false);
    Caster& caster = slots_[id.index];
    capped_ -= is_capped(caster.options);
    caster.options.layers = 0;
    index_caster(id.index);
    slots_.remove(id);
}

void Casters::claim(CasterId id, bool claimed) {
    begin_edit(id.index);
    Caster& caster = slots_[id.index];
    claimed_ += static_cast<uint32_t>(claimed) - static_cast<uint32_t>(caster.claimed);
    caster.claimed = claimed;
    classify(caster);
}

void Casters::settle(uint64_t frame) {
    start_round();
    std::erase_if(movers_, [&](uint32_t index) {
        Caster& caster = slots_[index];
        if (caster.edited ? caster.planned && slots_.live(index)
                          : frame - caster.last_change < kFramesToRest) {
            return false;
        }
        caster.mover = false;
        classify(caster);
        if (!caster.edited) {
            // Coming to rest changes no picture, so only the cache hears of it.
            note(caster, false, true);
            edited_.push_back(index);
        }
        return true;
    });
    for (const uint32_t index : edited_) {
        Caster& caster = slots_[index];
        if (caster.edited) {
            note_arrival(caster);
            caster.edited = false;
            caster.planned = true;
            caster.last_change = frame;
        }
    }
    settled_ = true;
}

// The first edit of a round records where the caster was drawn; settle records where it ends up.
void Casters::begin_edit(uint32_t index) {
    start_round();
    Caster& caster = slots_[index];
    if (!caster.edited) {
        caster.edited = true;
        caster.departure = static_cast<uint32_t>(changes_.size());
        edited_.push_back(index);
        if (caster.planned) {
            note(caster, true, !caster.mover);
        }
    }
}

void Casters::start_round() {
    if (settled_) {
        changes_.clear();
        edited_.clear();
        settled_ = false;
    }
}

void Casters::index_caster(uint32_t index) {
    Caster& caster = slots_[index];
    const dmat4 transform = to_mat(caster.options.transform);
    caster.box =
        to_box(caster.options.bounds).mapped(dmat3(transform), dvec3(0.0), dvec3(transform[3]));
    const dvec3 slack(caster.mover ? kMoverSlack * max_component(caster.box.size()) : 0.0);
    if (caster.options.layers == 0) {
        if (caster.leaf != BoxTree::kNone) {
            tree_.remove(std::exchange(caster.leaf, BoxTree::kNone));
        }
    } else if (caster.leaf == BoxTree::kNone) {
        caster.leaf = tree_.insert(caster.box.grown(slack), index, kind_of(caster));
    } else {
        const Box& indexed = tree_.box(caster.leaf);
        if (!indexed.contains(caster.box) || !caster.box.grown(3.0 * slack).contains(indexed)) {
            caster.leaf = tree_.move(caster.leaf, caster.box.grown(slack));
        }
        classify(caster);
    }
}

void Casters::classify(const Caster& caster) {
    if (caster.leaf != BoxTree::kNone) {
        tree_.set_kinds(caster.leaf, kind_of(caster));
    }
}

void Casters::note(const Caster& caster, bool in_atlas, bool in_cache) {
    if (caster.options.layers != 0) {
        changes_.push_back({caster.box, caster.options.layers, caster.options.last_cascade,
                            in_atlas, in_cache, caster.mover});
    }
}

// Most movers move a little. Then one change covers both places, and lights are searched only once.
void Casters::note_arrival(const Caster& caster) {
    if (caster.mover && caster.departure < changes_.size()) {
        Change& old = changes_[caster.departure];
        const Box near = caster.box.grown(dvec3(kMoverSlack * max_component(caster.box.size())));
        if (old.by_mover && old.layers == caster.options.layers &&
            old.last_cascade == caster.options.last_cascade && near.contains(old.box)) {
            old.box = old.box.joined(caster.box);
            return;
        }
    }
    note(caster, true, !caster.mover);
}

}  // namespace gnomon::detail
