#include "vulkan/casters/caster_store.h"

#include "world/validate.h"

namespace gnomon::vulkan {
namespace {

constexpr Status kStaleMesh{Error::StaleHandle,
                            "this MeshId names no mesh: it was removed, or never added"};
constexpr Status kStaleMap{Error::StaleHandle,
                           "this AlphaMapId names no alpha map: it was removed, or never added"};
// Past this many edits, and an eighth of the casters, everything is sent again instead.
constexpr size_t kFewEdits = 256;

}  // namespace

Result<MeshId> CasterStore::add_mesh(const MeshData& data) {
    Result<PackedMesh> packed = pack_mesh(data, clustered_);
    if (!packed) {
        return {.status = packed.status};
    }
    const Result<Arena::Block> block = arena_.add(std::move(packed.value.words));
    if (!block) {
        return {.status = block.status};
    }
    const MeshId id = meshes_.add();
    meshes_[id.index] = {block.value, packed.value.layout};
    return {id};
}

Status CasterStore::remove_mesh(MeshId id) {
    if (!meshes_.holds(id)) {
        return kStaleMesh;
    }
    unbind_removed(casters_.edited_slots());
    if (meshes_[id.index].users > 0) {
        return {Error::OutOfOrder, "a caster still uses this mesh; remove the caster first"};
    }
    arena_.remove(meshes_[id.index].block);
    meshes_.remove(id);
    return {};
}

Result<AlphaMapId> CasterStore::add_alpha_map(const AlphaMapData& data) {
    const Result<Arena::Block> block = store(data);
    if (!block) {
        return {.status = block.status};
    }
    const AlphaMapId id = alpha_maps_.add();
    alpha_maps_[id.index] = {block.value};
    return {id};
}

Status CasterStore::set_alpha_map(AlphaMapId id, const AlphaMapData& data) {
    if (!alpha_maps_.holds(id)) {
        return kStaleMap;
    }
    const Result<Arena::Block> block = store(data);
    GNOMON_TRY(block.status);
    arena_.remove(std::exchange(alpha_maps_[id.index].block, block.value));
    for (const Binding& binding : bindings_) {
        if (binding.geometry.alpha_map == id && casters_.slots().holds(binding.caster)) {
            casters_.claim(binding.caster, true);
        }
    }
    return {};
}

Status CasterStore::remove_alpha_map(AlphaMapId id) {
    if (!alpha_maps_.holds(id)) {
        return kStaleMap;
    }
    unbind_removed(casters_.edited_slots());
    if (alpha_maps_[id.index].users > 0) {
        return {Error::OutOfOrder, "a caster still uses this alpha map; remove the caster first"};
    }
    arena_.remove(alpha_maps_[id.index].block);
    alpha_maps_.remove(id);
    return {};
}

Status CasterStore::set_geometry(CasterId caster, const Geometry& geometry,
                                 const PosedPositions& positions) {
    if (!casters_.slots().holds(caster)) {
        return detail::kStaleCaster;
    }
    GNOMON_TRY(check(geometry, positions));
    bindings_.resize(casters_.slots().size());
    if (bindings_[caster.index].caster == caster && bindings_[caster.index].geometry == geometry &&
        bindings_[caster.index].posed == positions) {
        return {};
    }
    // Double-buffered skinning comes here every frame, and keeps its block.
    const bool posed = clustered_ && positions.address != 0;
    const size_t words = posed ? cluster_words(meshes_[geometry.mesh.index].layout.index_count) : 0;
    Result<Arena::Block> clusters{bindings_[caster.index].posed_clusters};
    if (clusters.value.size != words) {
        clusters = posed ? arena_.add(std::vector<uint32_t>(words)) : Result<Arena::Block>{};
        GNOMON_TRY(clusters.status);
    }
    bind(caster.index, {caster, geometry, positions, clusters.value});
    casters_.claim(caster, true);
    return {};
}

Status CasterStore::check(const Geometry& geometry, const PosedPositions& posed) const {
    if (!meshes_.holds(geometry.mesh)) {
        return kStaleMesh;
    }
    if (geometry.alpha_map && !alpha_maps_.holds(geometry.alpha_map)) {
        return kStaleMap;
    }
    const MeshLayout& mesh = meshes_[geometry.mesh.index].layout;
    return detail::require({
        {posed.address != 0 || mesh.positions != kNoOffset,
         "this mesh has no positions, so the caster needs posed positions"},
        {posed.address % 4 == 0 && posed.stride % 4 == 0 && posed.stride >= 12 &&
             posed.stride <= 65536,
         "posed positions and their stride must be multiples of 4 bytes, the stride from 12 "
         "to 65,536"},
        {geometry.alpha_cutoff >= 0.0F, "alpha_cutoff must be a number, and not negative"},
        {!geometry.alpha_map || mesh.has_uvs, "an alpha map needs a mesh with uvs"},
        {geometry.alpha_cutoff == 0.0F || mesh.cutouts != kNoOffset,
         "an alpha_cutoff needs a mesh with uvs or alphas"},
        {!geometry.alpha_map || geometry.alpha_cutoff > 0.0F,
         "an alpha map cuts nothing without an alpha_cutoff; give one, such as 0.5"},
    });
}

Result<Arena::Block> CasterStore::store(const AlphaMapData& data) {
    Result<std::vector<uint32_t>> words = pack_alpha_map(data);
    return words ? arena_.add(std::move(words.value))
                 : Result<Arena::Block>{.status = words.status};
}

void CasterStore::bind(uint32_t slot, const Binding& binding) {
    const auto count_uses = [&](const Geometry& geometry, uint32_t change) {
        if (geometry.mesh) {
            meshes_[geometry.mesh.index].users += change;
        }
        if (geometry.alpha_map) {
            alpha_maps_[geometry.alpha_map.index].users += change;
        }
    };
    const Binding before = std::exchange(bindings_[slot], binding);
    if (before.posed_clusters.size > 0 &&
        before.posed_clusters.size != binding.posed_clusters.size) {
        arena_.remove(before.posed_clusters);
    }
    count_uses(before.geometry, ~0U);
    count_uses(binding.geometry, 1);
}

// Casters are removed through the planner, so the store learns of it from the list of edits.
void CasterStore::unbind_removed(std::span<const uint32_t> slots) {
    bindings_.resize(casters_.slots().size());
    for (const uint32_t slot : slots) {
        if (!casters_.slots().holds(bindings_[slot].caster)) {
            bind(slot, {});
        }
    }
}

CasterRecord CasterStore::make_record(uint32_t slot) const {
    const detail::Caster& caster = casters_.slots()[slot];
    const Geometry& geometry = bindings_[slot].geometry;
    if (!geometry.mesh) {
        return {};
    }
    const Mesh& mesh = meshes_[geometry.mesh.index];
    const detail::Box bounds = detail::to_box(caster.options.bounds);
    const detail::dmat4 transform = detail::to_mat(caster.options.transform);
    // Measured from their centre, vertices far from their own origin lose no more precision.
    const detail::vec3 centre(bounds.centre());
    const SplitPosition position(detail::dvec3(transform * detail::dvec4(centre, 1.0)));
    const detail::dmat3 rows = detail::transpose(detail::dmat3(transform));
    const bool posed = bindings_[slot].posed.address != 0;
    return {
        .rows = {detail::vec4(rows[0], position.high.x), detail::vec4(rows[1], position.high.y),
                 detail::vec4(rows[2], position.high.z)},
        .position_low = position.low,
        .layers = caster.options.layers,
        .half_size =
            detail::max(bounds.max - detail::dvec3(centre), detail::dvec3(centre) - bounds.min),
        .flags = (geometry.alpha_cutoff > 0.0F ? kAlphaCut : 0) |
                 (detail::determinant(rows) < 0.0 ? kMirrored : 0) | (caster.mover ? kMover : 0) |
                 std::min(caster.options.last_cascade, 255U) << 8 |
                 (posed ? bindings_[slot].posed.stride / 4 : 3) << 16,
        .centre = centre,
        .clusters = posed ? bindings_[slot].posed_clusters.offset
                          : mesh.block.offset + mesh.layout.clusters,
        .posed = bindings_[slot].posed.address,
        .positions = posed ? 0 : mesh.block.offset + mesh.layout.positions,
        .cutouts = mesh.block.offset + mesh.layout.cutouts,
        .first_index = mesh.block.offset,
        .index_count = mesh.layout.index_count,
        .alpha_map =
            geometry.alpha_map ? alpha_maps_[geometry.alpha_map.index].block.offset : kNoOffset,
        .cutoff = geometry.alpha_cutoff,
    };
}

Status CasterStore::prepare(Device& device, Uploads& uploads) {
    const std::span<const uint32_t> edited = casters_.edited_slots();
    unbind_removed(edited);
    records_.resize(casters_.slots().size());
    const std::span<const std::byte> bytes = std::as_bytes(std::span(records_));
    const size_t most_edits = std::max(kFewEdits, records_.capacity() / 8);
    all_unsent_ =
        all_unsent_ || bytes.size() > buffer_.size || !edits_.empty() || edited.size() > most_edits;
    edits_.clear();
    edits_.reserve(most_edits);
    for (const uint32_t slot : edited) {
        CasterRecord& record = records_[slot];
        batch_sizes_[record.flags % kBatches] -= record.layers != 0 ? 1 : 0;
        record = make_record(slot);
        batch_sizes_[record.flags % kBatches] += record.layers != 0 ? 1 : 0;
        if (!all_unsent_) {
            edits_.push_back({record, {slot}});
        }
    }

    GNOMON_TRY(device.reserve(bytes.size(), buffer_));
    GNOMON_TRY(device.reserve(most_edits * sizeof(CasterEdit), edit_buffer_));
    if (all_unsent_) {
        uploads.add(buffer_, 0, bytes);
    }
    uploads.add(edit_buffer_, 0, std::as_bytes(std::span(edits_)));
    return arena_.prepare(device, uploads);
}

// A dispatch, since a copy would need a region for each.
void CasterStore::record_edits(const Device& device, const Pipelines& pipelines,
                               VkCommandBuffer commands) const {
    const ScatterConstants constants{edit_buffer_.address, buffer_.address,
                                     static_cast<uint32_t>(edits_.size())};
    if (constants.count > 0) {
        device.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines.scatter.get());
        device.CmdPushConstants(commands, pipelines.draw_layout.get(), kConstantStages, 0,
                                sizeof(constants), &constants);
        device.CmdDispatch(commands, (constants.count + 7) / 8, 1, 1);
        device.barrier(commands, kCompute, {kAnyShader | kTransfer.stages, kReadWrite});
    }
}

void CasterStore::commit(Device& device) {
    edits_.clear();
    all_unsent_ = false;
    arena_.commit(device);
}

}  // namespace gnomon::vulkan
