#include "rays/builder.h"

namespace gnomon::detail::rays {
namespace {

constexpr int kMostBins = 16;

// Some items that lie side by side.
struct Run {
    std::span<Item> items;
    Aabb bounds;
    Aabb sums;  // of each item's low + high: its centre, doubled

    void take(const Aabb& box) {
        bounds.add(box);
        sums.add(box.low + box.high);
    }
};

using RunPair = std::pair<Run, Run>;

Run run_of(std::span<Item> items) {
    Run run{items};
    for (const Item& item : items) {
        run.take(item.box);
    }
    return run;
}

RunPair split_at_median(const Run& run) {
    const Float4 spread = run.sums.size();
    const float widest = largest_of_three(spread);
    const int axis = spread[0] == widest ? 0 : spread[1] == widest ? 1 : 2;
    const size_t half = run.items.size() / 2;
    if (widest > 0.0F) {
        std::nth_element(run.items.begin(), run.items.begin() + static_cast<ptrdiff_t>(half),
                         run.items.end(), [axis](const Item& a, const Item& b) {
                             return a.box.low[axis] + a.box.high[axis] <
                                    b.box.low[axis] + b.box.high[axis];
                         });
    }
    return {run_of(run.items.first(half)), run_of(run.items.subspan(half))};
}

// Sorts a run's items into bins along each axis, and splits it at the cheapest wall between two.
class Binner {
public:
    RunPair split(const Run& run) {
        if (run.items.size() == 2) {
            return {run_of(run.items.first(1)), run_of(run.items.last(1))};
        }
        fill(run);
        const Wall wall = cheapest_wall(static_cast<uint32_t>(run.items.size()));
        return wall.bin == 0 ? split_at_median(run) : partition(run, wall);
    }

private:
    struct Wall {
        int axis = 0;
        int bin = 0;  // the first on its far side; 0 if no wall parts the items
    };

    Float4 place_of(const Item& item) const {
        return (item.box.low + item.box.high - start_) * scale_;
    }

    void fill(const Run& run) {
        bins_ = static_cast<int>(std::min<size_t>(kMostBins, 3 + run.items.size() / 4));
        start_ = run.sums.low;
        scale_ =
            splat(static_cast<float>(bins_) * 0.999F) / greater(run.sums.size(), splat(1e-30F));
        scale_[3] = 0.0F;
        for (int axis = 0; axis < 3; ++axis) {
            std::fill_n(boxes_[axis].begin(), bins_, Aabb{});
            counts_[axis] = {};
        }
        for (const Item& item : run.items) {
            const Float4 place = place_of(item);
            const auto drop = [&](int axis) {
                const auto bin = static_cast<int>(place[axis]);
                boxes_[axis][bin].add(item.box);
                ++counts_[axis][bin];
            };
            drop(0);
            drop(1);
            drop(2);
        }
    }

    Wall cheapest_wall(uint32_t total) const {
        Wall best;
        float least = kUnlimited;
        for (int axis = 0; axis < 3; ++axis) {
            std::array<float, kMostBins> far_areas;
            Aabb box;
            for (int bin = bins_ - 1; bin > 0; --bin) {
                box.add(boxes_[axis][bin]);
                far_areas[bin] = box.area();
            }
            box = {};
            uint32_t before = 0;
            for (int bin = 1; bin < bins_; ++bin) {
                box.add(boxes_[axis][bin - 1]);
                before += counts_[axis][bin - 1];
                const float cost = box.area() * static_cast<float>(before) +
                                   far_areas[bin] * static_cast<float>(total - before);
                if (before > 0 && before < total && cost < least) {
                    least = cost;
                    best = {axis, bin};
                }
            }
        }
        return best;
    }

    RunPair partition(const Run& run, const Wall& wall) const {
        // Every item is swapped, whichever side it is on: a branch here could not be predicted.
        const auto limit = static_cast<float>(wall.bin);
        size_t before = 0;
        for (Item& item : run.items) {
            const bool near_side = place_of(item)[wall.axis] < limit;
            std::swap(item, run.items[before]);
            before += near_side ? 1 : 0;
        }
        return {run_of(run.items.first(before)), run_of(run.items.subspan(before))};
    }

    std::array<std::array<Aabb, kMostBins>, 3> boxes_;
    std::array<std::array<uint32_t, kMostBins>, 3> counts_{};
    Float4 start_{};
    Float4 scale_{};
    int bins_ = 0;
};

class TreeBuilder {
public:
    TreeBuilder(uint32_t levels, List<Branch>& branches) : levels_(levels), branches_(branches) {}

    // Returns the new branch.
    uint32_t grow(const Run& whole, uint32_t level) {
        const auto index = static_cast<uint32_t>(branches_.size());
        branches_.emplace_back();
        area += whole.bounds.area();
        std::array<Run, kBranching> runs;
        const uint32_t count = divide(whole, level, runs);
        // A shadow ray may stop at any hit, so the likeliest child goes first.
        for (uint32_t sorted = 1; sorted < count; ++sorted) {
            for (uint32_t at = sorted; at > 0 && precedes(runs[at], runs[at - 1]); --at) {
                std::swap(runs[at], runs[at - 1]);
            }
        }
        Branch branch{.count = static_cast<uint8_t>(count), .level = static_cast<uint8_t>(level)};
        for (uint32_t child = 0; child < count; ++child) {
            const Run& run = runs[child];
            const bool leaf = run.items.size() == 1;
            branch.children[child] = leaf ? run.items[0].number() : grow(run, level + 1);
            branch.leaves += leaf ? 1 : 0;
        }
        branches_[index] = branch;
        return index;
    }

    float area = 0.0F;

private:
    static bool precedes(const Run& a, const Run& b) {
        const bool leaf = a.items.size() == 1;
        return leaf != (b.items.size() == 1) ? leaf : a.bounds.area() > b.bounds.area();
    }

    uint32_t divide(const Run& whole, uint32_t level, std::array<Run, kBranching>& runs) {
        if (whole.items.size() <= kBranching) {
            for (size_t child = 0; child < whole.items.size(); ++child) {
                runs[child] = {whole.items.subspan(child, 1), whole.items[child].box};
            }
            return static_cast<uint32_t>(whole.items.size());
        }
        // If one child could be left with more than its levels hold, share the items evenly.
        const bool evenly = whole.items.size() > uint64_t{1} << 2 * (levels_ - level - 1);
        const auto urge = [evenly](const Run& run) {
            return run.items.size() == 1 ? -1.0F
                   : evenly              ? static_cast<float>(run.items.size())
                                         : run.bounds.area();
        };
        runs[0] = whole;
        for (uint32_t count = 1; count < kBranching; ++count) {
            Run& next =
                *std::max_element(runs.begin(), runs.begin() + count,
                                  [&](const Run& a, const Run& b) { return urge(a) < urge(b); });
            std::tie(next, runs[count]) = evenly ? split_at_median(next) : binner_.split(next);
        }
        return kBranching;
    }

    uint32_t levels_;
    List<Branch>& branches_;
    Binner binner_;
};

}  // namespace

float build_tree(std::span<Item> items, uint32_t levels, List<Branch>& branches) {
    branches.clear();
    branches.reserve(most_branches(static_cast<uint32_t>(items.size())));
    TreeBuilder builder(levels, branches);
    builder.grow(run_of(items), 0);
    return builder.area;
}

}  // namespace gnomon::detail::rays
