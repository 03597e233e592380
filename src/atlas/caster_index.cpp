#include "atlas/caster_index.h"

namespace gnomon::detail {
namespace {

// A mover that has been still for this many plans joins the static cache.
constexpr uint32_t kFramesToRest = 30;
// A mover's box in the tree is larger by this share, so that most moves leave the tree alone.
constexpr double kMoverSlack = 0.2;
constexpr uint8_t kMotions = kCasterMoved | kCasterOptions | kCasterPosed | kCasterTouched;

dvec3 slack_of(const IndexedCaster& caster) {
    return dvec3(caster.mover ? kMoverSlack * max_component(caster.box.size()) : 0.0);
}

}  // namespace

void CasterIndex::update(const World& world, bool needed) {
    const uint32_t slots = world.casters().size();
    casters_.resize(slots);
    backlog_.cover(slots);
    for (const uint32_t slot : world.caster_edits().slots()) {
        backlog_.mark(slot, world.caster_edits().kinds(slot));
    }
    changes_.clear();
    edited_.clear();
    current_ = needed;
    if (!needed) {
        return;
    }
    reserve_ahead(changes_, 2 * size_t{slots});
    reserve_ahead(edited_, slots);
    reserve_ahead(movers_, slots);
    ++plans_;
    backlog_.open();
    for (const uint32_t slot : backlog_.slots()) {
        if (world.casters()[slot].revision != casters_[slot].revision) {
            follow(slot, backlog_.kinds(slot), world);
        }
    }
    backlog_.close(true);
    rest_movers();
}

void CasterIndex::follow(uint32_t slot, uint8_t edits, const World& world) {
    const Caster& source = world.casters()[slot];
    IndexedCaster& caster = casters_[slot];
    const IndexedCaster before = caster;
    const dmat4 transform = to_mat(source.options.transform);
    caster.box = source.bounds().mapped(dmat3(transform), dvec3(0.0), dvec3(transform[3]));
    caster.layers = source.options.layers;
    caster.last_cascade = source.options.last_cascade;
    caster.generation = world.casters().id(slot).generation;
    caster.revision = source.revision;
    caster.last_change = plans_;
    caster.mover =
        caster.generation == before.generation && (before.mover || (edits & kMotions) != 0);
    if (caster.mover && !before.mover) {
        movers_.push_back(slot);
    }
    caster.kind = traces_translucent_ && source.geometry.translucent()
                      ? kOnlyTraced
                      : (source.geometry.mesh ? kMeshKinds : kBareKinds) &
                            kinds_in(caster.mover ? CasterGroup::Movers : CasterGroup::Still);
    place(slot);
    note_move(before, caster);
    edited_.push_back(slot);
}

void CasterIndex::place(uint32_t slot) {
    IndexedCaster& caster = casters_[slot];
    const dvec3 slack = slack_of(caster);
    if (caster.layers == 0) {
        if (caster.leaf != BoxTree::kNone) {
            tree_.remove(std::exchange(caster.leaf, BoxTree::kNone));
        }
    } else if (caster.leaf == BoxTree::kNone) {
        caster.leaf = tree_.insert(caster.box.grown(slack), slot, caster.kind);
    } else {
        const Box& indexed = tree_.box(caster.leaf);
        if (!indexed.contains(caster.box) || !caster.box.grown(3.0 * slack).contains(indexed)) {
            caster.leaf = tree_.move(caster.leaf, caster.box.grown(slack));
        }
        tree_.set_kinds(caster.leaf, caster.kind);
    }
}

// Most movers move a little. Then one change covers both places, and lights are searched only once.
void CasterIndex::note_move(const IndexedCaster& before, const IndexedCaster& after) {
    if (before.mover && before.kind == after.kind && before.layers == after.layers &&
        before.last_cascade == after.last_cascade &&
        after.box.grown(slack_of(after)).contains(before.box)) {
        IndexedCaster both = after;
        both.box = both.box.joined(before.box);
        note(both, true);
    } else {
        note(before, true);
        note(after, true);
    }
}

void CasterIndex::note(const IndexedCaster& caster, bool shows) {
    if (caster.layers != 0 && caster.kind != kOnlyTraced) {
        changes_.push_back(
            {caster.box, caster.layers, caster.last_cascade, caster.kind, shows, !caster.mover});
    }
}

void CasterIndex::rest_movers() {
    std::erase_if(movers_, [&](uint32_t slot) {
        IndexedCaster& caster = casters_[slot];
        if (caster.mover && plans_ - caster.last_change >= kFramesToRest) {
            caster.mover = false;
            caster.kind = caster.kind == kBareMover   ? kBareStill
                          : caster.kind == kMeshMover ? kMeshStill
                                                      : caster.kind;
            if (caster.leaf != BoxTree::kNone) {
                tree_.set_kinds(caster.leaf, caster.kind);
            }
            note(caster, false);
            edited_.push_back(slot);
        }
        return !caster.mover;
    });
}

}  // namespace gnomon::detail
