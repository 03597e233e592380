#include "vulkan/pages/part_list.h"

namespace gnomon::vulkan {
namespace {

constexpr uint32_t kPartIndices = 3 * kClusterTriangles * kPartClusters;
constexpr int kMortonBits = 20;

// Cells are cubes, so that a flat scene is not sorted by its slight differences of height.
uint64_t morton_code(const detail::dvec3& point, const detail::Box& scene) {
    const double side = std::max(detail::max_component(scene.size()), 1e-300);
    const detail::dvec3 share = detail::clamp((point - scene.min) / side, 0.0, 0.999999);
    uint64_t code = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const auto cell = static_cast<uint64_t>(share[axis] * (1 << kMortonBits));
        for (int bit = 0; bit < kMortonBits; ++bit) {
            code |= (cell >> bit & 1) << (3 * bit + axis);
        }
    }
    return code;
}

}  // namespace

bool PartList::follow(const detail::CasterIndex& casters, const CasterStore& store) {
    runs_.resize(casters.all().size());
    bool changed = false;
    bool posed_changed = false;
    for (const uint32_t slot : store.edited()) {
        const CasterRecord& record = store.record(slot);
        const Run wanted{.generation = casters.id(slot).generation,
                         .count = (record.index_count + kPartIndices - 1) / kPartIndices,
                         .posed = (record.flags & kDeforms) != 0,
                         .loose = casters.all()[slot].mover};
        Run& run = runs_[slot];
        if (run.generation != wanted.generation || run.count != wanted.count ||
            run.posed != wanted.posed || (wanted.loose && !run.loose)) {
            std::fill_n(parts_.begin() + run.first, run.count, Part{kNone, 0});
            disorder_ += run.count + wanted.count;
            changed = true;
            posed_changed = posed_changed || run.posed || wanted.posed;
            run = wanted;
            append(slot);
        }
    }
    detail::reserve_ahead(order_, runs_.size());
    if (disorder_ > kGroupParts + parts_.size() / 8) {
        sort(casters);
    }
    detail::reserve_ahead(parts_, parts_.size() * 5 / 4 + kGroupParts);
    if (posed_changed) {
        posed_.clear();
        std::copy_if(
            parts_.begin(), parts_.end(), std::back_inserter(posed_),
            [&](const Part& part) { return part.caster != kNone && runs_[part.caster].posed; });
    }
    return changed;
}

void PartList::append(uint32_t slot) {
    Run& run = runs_[slot];
    run.first = run.count == 0 ? 0 : static_cast<uint32_t>(parts_.size());
    for (uint32_t part = 0; part < run.count; ++part) {
        parts_.push_back({slot, part * kPartClusters});
    }
}

void PartList::sort(const detail::CasterIndex& casters) {
    order_.clear();
    const detail::Box scene = casters.tree().bounds();
    for (uint32_t slot = 0; slot < runs_.size(); ++slot) {
        const detail::IndexedCaster& caster = casters.all()[slot];
        if (runs_[slot].count != 0) {
            runs_[slot].loose = caster.mover;
            const uint64_t code = scene.empty() ? 0 : morton_code(caster.box.centre(), scene);
            order_.emplace_back(code | uint64_t{caster.mover} << (3 * kMortonBits), slot);
        }
    }
    std::sort(order_.begin(), order_.end());
    parts_.clear();
    for (const auto& [code, slot] : order_) {
        append(slot);
    }
    disorder_ = 0;
}

}  // namespace gnomon::vulkan
