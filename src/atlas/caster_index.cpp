#include "atlas/caster_index.h"

namespace gnomon::detail {
namespace {

// A mover that has been still for this many plans joins the static cache.
constexpr uint8_t kFramesToRest = 30;
// A mover's box in the tree is larger by this share, so that most moves leave the tree alone.
constexpr double kMoverSlack = 0.2;
constexpr uint8_t kMotions = kCasterMoved | kCasterOptions | kCasterPosed | kCasterTouched;

dvec3 slack_of(const IndexedCaster& caster) {
    return dvec3(caster.mover ? kMoverSlack * max_component(caster.box.size()) : 0.0);
}

// Whether any of a translucent surface can stop half of the light, and so cast in maps.
bool can_stop_half(const Geometry& geometry, const World& world) {
    const bool painted =
        world.meshes()[geometry.mesh.index].summary.has_colors != 0 ||
        (geometry.alpha_map && world.alpha_maps()[geometry.alpha_map.index].shape.stride == 4);
    const vec3 tint(geometry.tint[0], geometry.tint[1], geometry.tint[2]);
    const float passed = painted ? 0.0F : dot(tint, vec3(0.2126F, 0.7152F, 0.0722F));
    return (geometry.blended ? geometry.opacity : 1.0F) * (1.0F - passed) > 0.5F;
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
    reserve_ahead(changes_, std::min(2 * size_t{slots}, kChangesAhead));
    reserve_ahead(edited_, slots);
    reserve_ahead(movers_, slots);
    tree_.reserve(slots, slots);
    backlog_.open();
    // Inserting a caster costs about what building costs for four.
    const auto arrivals =
        std::count_if(backlog_.slots().begin(), backlog_.slots().end(),
                      [&](uint32_t slot) { return (backlog_.kinds(slot) & kCasterAdded) != 0; });
    rebuilding_ = static_cast<size_t>(arrivals) > slots / 4;
    follow_backlog(world);
    backlog_.close(true);
    if (rebuilding_) {
        tree_.build(slots, [&](uint32_t slot) { return item_of(slot); });
    }
    rest_movers();
}

void CasterIndex::follow_backlog(const World& world) {
    constexpr size_t kAhead = 8;
    const std::span<const uint32_t> slots = backlog_.slots();
    for (size_t i = 0; i < slots.size(); ++i) {
        const uint32_t later = slots[std::min(i + kAhead, slots.size() - 1)];
        prefetch(casters_[later]);
        if (backlog_.kinds(later) != kCasterTouched) {
            prefetch(world.casters()[later]);
            tree_.expect(later);
        }
        if (world.caster_revision(slots[i]) != casters_[slots[i]].revision) {
            follow(slots[i], backlog_.kinds(slots[i]), world);
        }
    }
}

void CasterIndex::follow(uint32_t slot, uint8_t edits, const World& world) {
    IndexedCaster& caster = casters_[slot];
    caster.revision = world.caster_revision(slot);
    caster.still_plans = 0;
    edited_.push_back(slot);
    if (edits == kCasterTouched && caster.mover) {
        note(caster, true);
        return;
    }
    const Caster& source = world.casters()[slot];
    const IndexedCaster before = caster;
    const dmat4 transform = to_mat(source.options.transform);
    caster.box = source.bounds().mapped(dmat3(transform), dvec3(0.0), dvec3(transform[3]));
    caster.layers = source.options.layers;
    caster.last_cascade = static_cast<uint8_t>(std::min(source.options.last_cascade, 255U));
    caster.generation = world.casters().id(slot).generation;
    caster.mover =
        caster.generation == before.generation && (before.mover || (edits & kMotions) != 0);
    if (caster.mover && !before.mover) {
        movers_.push_back(slot);
    }
    caster.kind = kind_of(source, caster.mover, world);
    if (!rebuilding_) {
        place(slot);
    }
    note_move(before, caster);
}

uint8_t CasterIndex::kind_of(const Caster& source, bool mover, const World& world) const {
    const Geometry& geometry = source.geometry;
    if (geometry.translucent() && (traces_translucent_ || !can_stop_half(geometry, world))) {
        return kOnlyTraced;
    }
    return geometry.mesh ? (mover ? kMeshMover : kMeshStill) : (mover ? kBareMover : kBareStill);
}

GNOMON_FLATTEN BoxTree::Item CasterIndex::item_of(uint32_t slot) const {
    const IndexedCaster& caster = casters_[slot];
    return {caster.box.grown(slack_of(caster)),
            {slot, caster.generation, traits_of(caster.layers, caster.kind, caster.last_cascade)}};
}

void CasterIndex::place(uint32_t slot) {
    const IndexedCaster& caster = casters_[slot];
    if (caster.layers == 0) {
        if (tree_.holds(slot)) {
            tree_.remove(slot);
        }
    } else if (!tree_.holds(slot)) {
        tree_.insert(item_of(slot));
    } else if (const Box& indexed = tree_.box(slot);
               indexed.contains(caster.box) &&
               caster.box.grown(3.0 * slack_of(caster)).contains(indexed)) {
        tree_.retag(item_of(slot).tag);
    } else {
        tree_.move(item_of(slot));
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
    if (caster.layers == 0 || caster.kind == kOnlyTraced) {
        return;
    }
    // When much of a large scene arrives at once, a few boxes say nearly as much as one for each.
    if (rebuilding_ && changes_.size() >= kChangesAhead) {
        for (Change& change : std::span(changes_).subspan(kChangesAhead)) {
            if (change.kind == caster.kind && change.shows == shows) {
                change.box = change.box.joined(caster.box);
                change.layers |= caster.layers;
                change.last_cascade = std::max<uint32_t>(change.last_cascade, caster.last_cascade);
                return;
            }
        }
    }
    changes_.push_back(
        {caster.box, caster.layers, caster.last_cascade, caster.kind, shows, !caster.mover});
}

void CasterIndex::rest_movers() {
    std::erase_if(movers_, [&](uint32_t slot) {
        IndexedCaster& caster = casters_[slot];
        if (caster.mover && caster.still_plans++ >= kFramesToRest) {
            caster.mover = false;
            caster.kind = caster.kind == kBareMover   ? kBareStill
                          : caster.kind == kMeshMover ? kMeshStill
                                                      : caster.kind;
            if (tree_.holds(slot)) {
                tree_.retag(item_of(slot).tag);
            }
            note(caster, false);
            edited_.push_back(slot);
        }
        return !caster.mover;
    });
}

}  // namespace gnomon::detail
