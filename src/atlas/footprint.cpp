// Every shadow lies within its caster's outline as the sun sees it. A flat floor adds nothing to
// those outlines: it cannot shadow itself, and any caster that it shadows has an outline of its
// own.
#include "atlas/footprint.h"

namespace gnomon::detail {
namespace {

constexpr double kFlatness = 1e-6;  // thickness over width
// Of the footprint's size. A coarse cascade's blur then ends within a fine one's rim.
constexpr double kFootprintMargin = 0.02;
// A branch of the tree that is this small beside the footprint so far is not searched.
constexpr double kTakenWhole = 1.0 / 8.0;

// Flat, with the cameras and the host's other receivers all on its sunlit side.
bool is_floor(const Box& box, const dvec3& direction, const FitContext& context) {
    const double tolerance = kFlatness * max_component(box.size());
    for (int axis = 0; axis < 3; ++axis) {
        const auto sunlit = [&](const dvec3& point) {
            return (box.min[axis] - point[axis]) * std::copysign(1.0, direction[axis]) >=
                   -tolerance;
        };
        const Box& others = context.hint;
        if (box.size()[axis] <= tolerance && direction[axis] != 0.0 && sunlit(others.min) &&
            sunlit(others.max) &&
            std::all_of(context.eyes.begin(), context.eyes.end(),
                        [&](const Eye& eye) { return sunlit(eye.position); })) {
            return true;
        }
    }
    return false;
}

// The widest, unless it is too small to matter.
const IndexedCaster* find_floor(const dvec3& direction, const FitContext& context) {
    const IndexedCaster* floor = nullptr;
    double width = 0.5 * max_component(context.receivers.known.size());
    const auto wider = [&](const Box& box) { return max_component(box.size()) > width; };
    context.casters.tree().query(wider, [&](uint32_t index) {
        const IndexedCaster& caster = context.casters.all()[index];
        if (wider(caster.box) && is_floor(caster.box, direction, context)) {
            floor = &caster;
            width = max_component(caster.box.size());
        }
    });
    return floor;
}

}  // namespace

Box shadow_footprint(const dvec3& direction, const dmat3& rotation, const FitContext& context) {
    const IndexedCaster* floor = context.receivers.open ? nullptr : find_floor(direction, context);
    const auto outline = [&](const Box& box) {
        Box flattened = box.mapped(rotation, dvec3(0.0), dvec3(0.0));
        flattened.min.z = flattened.max.z = 0.0;
        return flattened;
    };
    Box footprint;
    const auto worth_opening = [&](const Box& box) {
        const Box branch = outline(box);
        if (max_component(branch.size()) < kTakenWhole * max_component(footprint.size())) {
            footprint = footprint.joined(branch);
        }
        return !footprint.contains(branch);
    };
    context.casters.tree().query(worth_opening, [&](uint32_t index) {
        const IndexedCaster& caster = context.casters.all()[index];
        if (&caster != floor) {
            footprint = footprint.joined(outline(caster.box));
        }
    });
    return footprint.empty()
               ? footprint
               : footprint.grown(dvec3(kFootprintMargin * max_component(footprint.size())));
}

double top_over(const Box& region, const dmat3& rotation, double free, const FitContext& context) {
    const double width = max_component(region.size());
    const double whole_scene =
        region.min.z - context.receivers.known.mapped(rotation, dvec3(0.0), dvec3(0.0)).min.z;
    double height = free * width;
    if (whole_scene <= height) {
        return region.min.z - std::max(whole_scene, 0.0);
    }
    // How far the region, with a margin, can slide towards the sun and still touch a box.
    const Box slider = region.grown(dvec3(width)).mapped(transpose(rotation), {}, {});
    const dvec3 up = -transpose(rotation)[2];
    const auto last_touch = [&](const Box& box) {
        double first = -kInfinity;
        double last = kInfinity;
        for (int axis = 0; axis < 3; ++axis) {
            const double step = up[axis] != 0.0 ? up[axis] : std::numeric_limits<double>::min();
            const double a = (box.min[axis] - slider.max[axis]) / step;
            const double b = (box.max[axis] - slider.min[axis]) / step;
            first = std::max(first, std::min(a, b));
            last = std::min(last, std::max(a, b));
        }
        return first <= last ? last : -kInfinity;
    };
    const BoxTree& tree = context.casters.tree();
    tree.query([&](const Box& box) { return last_touch(box) > height; },
               [&](uint32_t slot) { height = last_touch(tree.box(slot)); });
    return region.min.z - std::min(height, whole_scene);
}

}  // namespace gnomon::detail
