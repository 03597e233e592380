#include "vulkan/casters/caster_store.h"

#include <bit>

namespace gnomon::vulkan {
namespace {

// Past this many edits, and an eighth of the casters, everything is sent again instead.
constexpr size_t kFewEdits = 256;

}  // namespace

Status CasterStore::store_pose(uint32_t slot, uint32_t index_count) {
    const detail::Caster& caster = link_.world().casters()[slot];
    Own& own = own_[slot];
    const bool deforms = caster.gpu_posed || !caster.pose.empty();
    GNOMON_TRY(arena_.resize(clustered_ && deforms ? cluster_words(index_count) : 0, own.clusters));
    GNOMON_TRY(arena_.resize(caster.pose.size(), own.pose));
    const uint32_t revision = link_.world().caster_revision(slot);
    if (std::exchange(own.revision, revision) != revision && own.pose.size > 0 &&
        !std::exchange(own.pose_unsent, true)) {
        detail::reserve_ahead(unsent_poses_, own_.size());
        unsent_poses_.push_back(slot);
    }
    return {};
}

Status CasterStore::store_tint(const Geometry& geometry, Arena::Block& tint) {
    const MeshStore::Mesh& mesh = meshes_.mesh_of(geometry);
    Arena::Words words(kTintWords);
    for (uint32_t i = 0; i < 3; ++i) {
        words[kTintColor + i] = std::bit_cast<uint32_t>(geometry.tint[i]);
    }
    words[kTintOpacity] = std::bit_cast<uint32_t>(geometry.opacity);
    words[kTintCutoff] = std::bit_cast<uint32_t>(geometry.alpha_cutoff);
    words[kTintBlended] = geometry.blended ? 1 : 0;
    words[kTintMap] = meshes_.alpha_map_of(geometry);
    words[kTintCutouts] = mesh.block.offset + mesh.layout.cutouts;
    words[kTintColors] =
        mesh.layout.colors != kNone ? mesh.block.offset + mesh.layout.colors : kNone;
    return arena_.store(std::move(words), tint);
}

Result<CasterRecord> CasterStore::store(uint32_t slot) {
    const detail::World& world = link_.world();
    const Geometry& geometry = world.casters()[slot].geometry;
    Own& own = own_[slot];
    const Coverage coverage =
        (link_.caster_index().all()[slot].kind & detail::kMeshKinds) != 0
            ? coverage_of(geometry, world.meshes()[geometry.mesh.index].summary)
            : Coverage{Coverage::Kind::Nowhere};
    if (coverage.kind != Coverage::Kind::Tinted) {
        arena_.free(own.tint);
    }
    if (coverage.kind == Coverage::Kind::Nowhere) {
        arena_.free(own.pose);
        arena_.free(own.clusters);
        return {};
    }
    Status status = meshes_.hold(geometry, world);
    status = status ? store_pose(slot, meshes_.mesh_of(geometry).layout.index_count) : status;
    // Tints exist only without rays, where the index follows every plan's edits.
    if (status && coverage.kind == Coverage::Kind::Tinted &&
        (own.tint.size == 0 || (world.caster_edits().kinds(slot) & detail::kCasterGeometry) != 0)) {
        status = store_tint(geometry, own.tint);
    }
    return {status ? make_record(slot, coverage) : CasterRecord{}, status};
}

CasterRecord CasterStore::make_record(uint32_t slot, const Coverage& coverage) const {
    const detail::Caster& caster = link_.world().casters()[slot];
    const MeshStore::Mesh& mesh = meshes_.mesh_of(caster.geometry);
    const Own& own = own_[slot];
    const PosedPositions posed = posed_.of(link_.world(), slot);
    const detail::Box bounds = caster.bounds();
    const dmat4 transform = detail::to_mat(caster.options.transform);
    const vec3 centre = pivot_of(bounds, mesh.layout);
    const SplitPosition position(dvec3(transform * dvec4(centre, 1.0)));
    const dmat3 rows = transpose(dmat3(transform));
    const bool tinted = coverage.kind == Coverage::Kind::Tinted;
    const bool deforms = caster.gpu_posed || own.pose.size > 0;
    return {
        .rows = {vec4(rows[0], position.high.x), vec4(rows[1], position.high.y),
                 vec4(rows[2], position.high.z)},
        .position_low = position.low,
        .layers = caster.options.layers,
        .half_size = max(bounds.max - dvec3(centre), dvec3(centre) - bounds.min),
        .flags = (coverage.cutoff > 0.0F ? kAlphaCut : 0) | (tinted ? kTinted : 0) |
                 (determinant(rows) < 0.0 ? kMirrored : 0) | (deforms ? kDeforms : 0) |
                 (link_.caster_index().all()[slot].mover ? kMover : 0) |
                 std::min(caster.options.last_cascade, 255U) << 8 | posed.stride / 4 << 16,
        .centre = centre,
        .clusters = deforms ? own.clusters.offset : mesh.block.offset + mesh.layout.clusters,
        .posed = posed.address,
        .positions = deforms ? own.pose.offset : mesh.block.offset + mesh.layout.positions,
        .cutouts = mesh.block.offset + mesh.layout.cutouts,
        .first_index = mesh.block.offset,
        .index_count = mesh.layout.index_count,
        .alpha_map = tinted ? own.tint.offset : meshes_.alpha_map_of(caster.geometry),
        .cutoff = coverage.cutoff,
    };
}

Status CasterStore::follow() {
    const std::span<const uint32_t> edited = link_.caster_index().edited_slots();
    const size_t slots = link_.world().casters().size();
    meshes_.follow(link_.world());
    own_.resize(slots);
    records_.resize(slots);
    detail::reserve_ahead(edited_, slots);
    edited_.assign(edited.begin(), edited.end());
    if (!refused_.empty()) {
        edited_.insert(edited_.end(), refused_.begin(), refused_.end());
        std::sort(edited_.begin(), edited_.end());
        edited_.erase(std::unique(edited_.begin(), edited_.end()), edited_.end());
        refused_.clear();
    }
    Status status;
    for (const uint32_t slot : edited_) {
        const Result<CasterRecord> stored = store(slot);
        if (!stored) {
            status = stored.status;
            refused_.push_back(slot);
        }
        const CasterRecord before = std::exchange(records_[slot], stored.value);
        batch_sizes_[before.flags % kBatches] -= before.layers != 0 ? 1 : 0;
        batch_sizes_[stored.value.flags % kBatches] += stored.value.layers != 0 ? 1 : 0;
    }
    return status;
}

Status CasterStore::prepare(Device& device, Uploads& uploads) {
    const Status followed = follow();
    const bool all = std::exchange(uncommitted_, true) ||
                     records_.capacity() * sizeof(CasterRecord) > buffer_.size ||
                     edited_.size() > std::max(kFewEdits, records_.size() / 8);
    GNOMON_TRY(followed);

    GNOMON_TRY(
        device.reserve(records_.capacity() * sizeof(CasterRecord), buffer_, Account::Meshes));
    const std::span<const CasterRecord> records = records_;
    if (all) {
        uploads.add(buffer_, 0, std::as_bytes(records));
    }
    for (size_t i = 0; i < edited_.size() && !all; ++i) {
        uploads.add(buffer_, edited_[i] * sizeof(CasterRecord),
                    std::as_bytes(records.subspan(edited_[i], 1)));
    }
    GNOMON_TRY(arena_.prepare(device, uploads));
    for (const uint32_t slot : unsent_poses_) {
        const Arena::Block block = own_[slot].pose;
        const std::span<const float> pose = link_.world().casters()[slot].pose;
        uploads.add(arena_.buffer(), block.offset * VkDeviceSize{4},
                    std::as_bytes(pose.first(block.size)));
    }
    return {};
}

void CasterStore::commit(Device& device) {
    uncommitted_ = false;
    for (const uint32_t slot : unsent_poses_) {
        own_[slot].pose_unsent = false;
    }
    unsent_poses_.clear();
    arena_.commit(device);
}

}  // namespace gnomon::vulkan
