#include "vulkan/rays/pose_refit.h"

#include <cstring>
#include <numeric>

namespace gnomon::vulkan {
namespace {

constexpr uint32_t kTreeRefitCode[] =
#include "tree_refit.spv.inc"
    ;

// Whole rows, so that what follows them is aligned.
using Starts = std::array<uint32_t, detail::rays::GNOMON_TREE_LEVELS / 4 * 4 + 4>;

template <class T>
void append_words(Arena::Words& words, std::span<const T> items) {
    const size_t start = words.size();
    words.resize(start + items.size_bytes() / sizeof(uint32_t));
    std::memcpy(&words[start], items.data(), items.size_bytes());
}

}  // namespace

Status PoseRefit::create() {
    return pipelines_.make_compute(kTreeRefitCode, refit_);
}

Status PoseRefit::store(const detail::rays::MeshTree& source, Tree& tree) {
    const std::span<const detail::rays::Branch> branches = source.branches();
    detail::List<uint32_t> heights(branches.size());
    Starts starts{};
    for (size_t index = branches.size(); index-- > 0;) {
        for (uint32_t child = branches[index].leaves; child < branches[index].count; ++child) {
            heights[index] = std::max(heights[index], heights[branches[index].children[child]] + 1);
        }
        ++starts[heights[index] + 1];
    }
    tree.heights = heights[0] + 1;
    tree.groups = groups_for(starts[1], kRefitThreads);  // no height has more than the lowest
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    detail::List<uint32_t> places(branches.size());
    detail::List<RefitBranch> sorted(branches.size());
    Starts next = starts;
    for (size_t index = branches.size(); index-- > 0;) {
        places[index] = next[heights[index]]++;
        RefitBranch& branch = sorted[places[index]];
        branch.row = source.places()[index].row;
        for (int child = 0; child < branches[index].count; ++child) {
            const uint32_t item = branches[index].children[child];
            branch.children[child] = child < branches[index].leaves ? item : places[item];
        }
    }
    Arena::Words words(starts.begin(), starts.end());
    append_words<RefitBranch>(words, sorted);
    append_words(words, source.quads());
    return arena_.store(std::move(words), tree.block);
}

Status PoseRefit::follow(const detail::PlannerLink& link, uint32_t slot) {
    const detail::Caster& caster = link.world().casters()[slot];
    if (!caster.gpu_posed) {
        if (slot < trees_.size()) {
            arena_.free(trees_[slot].block);
        }
        return {};
    }
    trees_.resize(link.world().casters().size());
    Tree& tree = trees_[slot];
    const detail::rays::Pose& pose = *link.ray_store()->pose_of(slot);
    if (tree.block.size == 0 || tree.serial != pose.serial) {
        tree.serial = pose.serial;
        GNOMON_TRY(store(pose.tree, tree));
    }
    return {};
}

Status PoseRefit::prepare(const detail::PlannerLink& link, const PosedCasters& posed,
                          const Plan& plan, const Buffer& words, Uploads& uploads) {
    // Uploads that hold everything put the trees back at rest.
    const bool all = !settled_ || plan.resized;
    const detail::World& world = link.world();
    jobs_.clear();
    groups_ = heights_ = 0;
    for (const uint32_t slot : world.caster_edits().slots()) {
        if (world.caster_edits().kinds(slot) != detail::kCasterMoved) {
            GNOMON_TRY(follow(link, slot));
        }
    }
    if (trees_.empty()) {
        return {};
    }
    GNOMON_TRY(arena_.prepare(device_, uploads));

    const auto add_job = [&](uint32_t slot) {
        // A hidden caster's positions may be gone.
        if (slot >= trees_.size() || trees_[slot].block.size == 0 ||
            world.casters()[slot].options.layers == 0) {
            return;
        }
        const detail::rays::Pose& pose = *link.ray_store()->pose_of(slot);
        const PosedPositions positions = posed.of(world, slot);
        const Tree& tree = trees_[slot];
        const Address starts = arena_.buffer().address + tree.block.offset * Address{4};
        const Address branches = starts + sizeof(Starts);
        jobs_.push_back({positions.address, branches,
                         branches + pose.tree.branches().size() * sizeof(RefitBranch), starts,
                         words.address + link.ray_store()->root_of(pose) * sizeof(uvec4),
                         positions.stride / 4, pose.tree.leaf_rows(), groups_, tree.heights});
        groups_ += tree.groups;
        heights_ = std::max(heights_, tree.heights);
    };
    for (uint32_t slot = 0; all && slot < trees_.size(); ++slot) {
        add_job(slot);
    }
    for (const uint32_t slot : world.caster_edits().slots()) {
        if (!all && world.caster_edits().kinds(slot) != detail::kCasterMoved) {
            add_job(slot);
        }
    }
    GNOMON_TRY(device_.reserve(jobs_.capacity() * sizeof(RefitJob), job_buffer_, Account::Meshes));
    uploads.add(job_buffer_, 0, std::as_bytes(std::span(jobs_)));
    return {};
}

void PoseRefit::record(VkCommandBuffer commands) const {
    for (uint32_t height = 0; height < heights_; ++height) {
        pipelines_.push(commands, RefitConstants{job_buffer_.address,
                                                 static_cast<uint32_t>(jobs_.size()), height});
        pipelines_.dispatch_rows(commands, refit_, groups_);
        device_.barrier(commands, kCompute, height + 1 < heights_ ? kCompute : kEverything);
    }
}

void PoseRefit::commit(bool drew) {
    settled_ = drew;
    arena_.commit(device_);
}

}  // namespace gnomon::vulkan
