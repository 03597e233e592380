#include "vulkan/rays/pose_refit.h"

#include <cstring>

#include "rays/store.h"

namespace gnomon::vulkan {
namespace {

constexpr uint32_t kTreeRefitCode[] =
#include "tree_refit.spv.inc"
    ;

Arena::Words describe(const detail::rays::MeshTree& tree) {
    const std::span<const detail::rays::Branch> source = tree.branches();
    detail::List<RefitBranch> branches(source.size(), {.parent = kNone});
    for (uint32_t index = 0; index < source.size(); ++index) {
        RefitBranch& branch = branches[index];
        branch.row = tree.places()[index].row;
        branch.child_row = tree.places()[index].children;
        branch.quad_count = source[index].leaves;
        branch.child_count = source[index].count;
        for (uint32_t child = 0; child < branch.child_count; ++child) {
            branch.children[static_cast<int>(child)] = source[index].children[child];
            if (child >= branch.quad_count) {
                branches[source[index].children[child]].parent = index;
            }
        }
    }
    const size_t branch_bytes = branches.size() * sizeof(RefitBranch);
    Arena::Words words((branch_bytes + tree.quads().size_bytes()) / sizeof(uint32_t));
    std::memcpy(words.data(), branches.data(), branch_bytes);
    std::memcpy(&words[branch_bytes / sizeof(uint32_t)], tree.quads().data(),
                tree.quads().size_bytes());
    return words;
}

}  // namespace

Status PoseRefit::create() {
    return pipelines_.make_compute(kTreeRefitCode, refit_);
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
        GNOMON_TRY(arena_.store(describe(pose.tree), tree.block));
    }
    return {};
}

Status PoseRefit::prepare(const detail::PlannerLink& link, const PosedCasters& posed,
                          const Plan& plan, const Buffer& words, Uploads& uploads) {
    // Uploads that hold everything put the trees back at rest.
    const bool all = !settled_ || plan.resized;
    const detail::World& world = link.world();
    jobs_.clear();
    groups_ = 0;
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
        const auto count = static_cast<uint32_t>(pose.tree.branches().size());
        const Address branches = arena_.buffer().address + trees_[slot].block.offset * Address{4};
        jobs_.push_back({positions.address, branches, branches + count * sizeof(RefitBranch),
                         words.address + link.ray_store()->root_of(pose) * sizeof(uvec4),
                         positions.stride / 4, pose.tree.leaf_rows(), count, groups_});
        groups_ += groups_for(count, kRefitThreads);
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
    if (!jobs_.empty()) {
        pipelines_.push(commands,
                        RefitConstants{job_buffer_.address, static_cast<uint32_t>(jobs_.size())});
        pipelines_.dispatch_rows(commands, refit_, groups_);
        device_.barrier(commands, kCompute, kEverything);
    }
}

void PoseRefit::commit(bool drew) {
    settled_ = drew;
    arena_.commit(device_);
}

}  // namespace gnomon::vulkan
