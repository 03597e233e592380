#include "atlas/invalidation.h"

#include "atlas/view_volume.h"

namespace gnomon::detail {
namespace {

// A change's kinds in the tree: its caster's kind, once if it shows and again, shifted, if it is in
// the static cache.
constexpr uint32_t kShowing = kBareKinds | kMeshKinds;
constexpr uint32_t kCachedShift = 8;
// A doubt that is never settled, so that every box is tested for itself.
constexpr Doubts kNewsBit = 1 << 8;

bool can_go_stale(const View& view) {
    return view.drawn && !view.outdated;
}

GNOMON_FLATTEN void mark_view(View& view, const Vicinity& changes, const BoxTraits& wanted) {
    const ViewVolume volume(view.held, {0, 0, view.held.size.x, view.held.size.y});
    Rect touched;  // by the box last tested
    const auto is_news = [&](const Box& box, const BoxTraits& traits, Doubts above) {
        const Doubts doubts = volume.test(box, above);
        const std::optional<Rect> rect = doubts != kOutside ? view.held.cover(box) : std::nullopt;
        const uint32_t kinds = traits.kinds & wanted.kinds;
        touched = rect.value_or(Rect{});
        return rect && (((kinds & kMoverKinds) != 0 && !view.mover_seen) ||
                        ((kinds & kShowing) != 0 && !view.stale.holds(touched)) ||
                        (kinds >> kCachedShift != 0 && !view.cache_stale.holds(touched)))
                   ? doubts | kNewsBit
                   : kOutside;
    };
    changes.search(wanted, is_news, [&](const BoxTree::Tag& change, Doubts) {
        if ((change.traits.kinds & kShowing) != 0) {
            view.stale.add(touched);
        }
        if (change.traits.kinds >> kCachedShift != 0) {
            view.cache_stale.add(touched);
        }
        view.mover_seen = view.mover_seen || (change.traits.kinds & kMoverKinds) != 0;
    });
}

}  // namespace

void Invalidation::apply(std::span<const Change> changes, std::span<AtlasLight> lights) {
    if (changes.empty()) {
        return;
    }
    reserve(changes.size());
    changes_.build(static_cast<uint32_t>(changes.size()), [&](uint32_t index) {
        const Change& change = changes[index];
        const uint32_t kinds =
            (change.shows ? change.kind : 0) | (change.in_cache ? change.kind << kCachedShift : 0);
        return BoxTree::Item{change.box,
                             {index, 0, traits_of(change.layers, kinds, change.last_cascade)}};
    });
    for (AtlasLight& light : lights) {
        if (light.views_used == 0 || light.options.update != Update::OnChange) {
            continue;
        }
        nearby_.gather(changes_, reach_of(light));
        if (nearby_.empty()) {
            continue;
        }
        const uint32_t kinds = light.kinds | light.kinds << kCachedShift;
        for (View& view : std::span(light.views).first(light.views_used)) {
            if (can_go_stale(view)) {
                mark_view(view, nearby_, traits_of(light.options.layers, kinds, view.cascade));
            }
        }
    }
}

}  // namespace gnomon::detail
