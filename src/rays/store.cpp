#include "rays/store.h"

#include "rays/alpha_tiles.h"
#include "rays/frame_rows.h"
#include "rays/patterns.h"
#include "world/reach.h"

namespace gnomon::detail::rays {
namespace {

// A pose's tree is rebuilt once refitting has made rays cost this many times as much.
constexpr float kWornOut = 2.0F;
// Quads that each frame adds to what may be rebuilt, so that poses wear out in turn.
constexpr int64_t kRebuildsPerFrame = 2048;

template <class T>
T& slot_in(List<T>& list, uint32_t slot) {
    list.resize(std::max<size_t>(list.size(), slot + 1));
    return list[slot];
}

}  // namespace

Store::Store(const PlannerOptions& options, const World& world)
    : world_(world),
      conventions_(options.conventions),
      buffer_(options.max_buffer_size, options.copies_on_resize),
      opaque_(buffer_, GNOMON_OPAQUE_ROWS),
      translucent_(buffer_, GNOMON_TRANSLUCENT_ROWS) {
    // The first block lies at row 0, and the least max_buffer_size holds it.
    const uint32_t rows = GNOMON_HEAD_ROWS + (options.soft_lights ? 2 * GNOMON_PATTERN_ROWS : 0);
    static_cast<void>(buffer_.reserve_amply(head_, rows, rows));
}

Status Store::add_mesh(uint32_t slot, const MeshWords& mesh) {
    const std::span<const std::byte> tree = mesh.tree();
    SharedTree& shared = slot_in(meshes_, slot);
    if (mesh.summary().has_positions == 0) {
        return {};
    }
    if (const Status status = buffer_.reserve(shared.block, tree.size() / sizeof(Row)); !status) {
        return status;
    }
    const auto* rows = reinterpret_cast<const Row*>(tree.data());
    buffer_.rows(shared.block).assign(rows, rows + tree.size() / sizeof(Row));
    buffer_.changed(shared.block);
    shared.pivot = pivot_of(mesh.summary().extent);
    shared.roundness = roundness_of(mesh);
    triangles_ += mesh.summary().triangle_count;
    return {};
}

void Store::remove_mesh(uint32_t slot) {
    triangles_ -= meshes_[slot].block ? world_.meshes()[slot].summary.triangle_count : 0;
    buffer_.release(meshes_[slot].block);
}

Status Store::set_alpha_map(uint32_t slot, const AlphaMapData& map) {
    BlockId& block = slot_in(alpha_maps_, slot);
    const Status status = buffer_.reserve(block, rows_for(map));
    if (status) {
        write_tiles(map, buffer_.rows(block));
        buffer_.changed(block);
    }
    return status;
}

void Store::remove_alpha_map(uint32_t slot) {
    buffer_.release(alpha_maps_[slot]);
}

Status Store::set_geometry(uint32_t caster, const Geometry& geometry, bool gpu_posed) {
    const CasterCensus& census = world_.census();
    const Caster& before = world_.casters()[caster];
    const uint32_t translucent = census.translucent - (before.geometry.translucent() ? 1 : 0);
    const uint32_t others = world_.casters().count() - census.bare - (before.geometry.mesh ? 1 : 0);
    const Status status = geometry.translucent()
                              ? translucent_.reserve(translucent + 1, caster + 1)
                              : opaque_.reserve(others - translucent + 1, caster + 1);
    if (!status) {
        return status;
    }
    if (geometry.mesh == before.geometry.mesh && gpu_posed == before.gpu_posed) {
        return {};
    }
    if (gpu_posed) {
        return make_pose(caster, geometry.mesh,
                         world_.meshes()[geometry.mesh.index].copy.data().positions);
    }
    drop_pose(caster);
    return {};
}

Status Store::set_pose(uint32_t caster, const Strided<float>& positions) {
    if (pose_of(caster) != nullptr) {
        return {};
    }
    List<float> packed(3 * positions.count);
    positions.copy_to(packed.data());
    return make_pose(caster, world_.casters()[caster].geometry.mesh, packed.data());
}

void Store::remove_caster(uint32_t caster) {
    drop_pose(caster);
}

const Pose* Store::pose_of(uint32_t caster) const {
    return caster < poses_.size() ? poses_[caster].get() : nullptr;
}

Status Store::make_pose(uint32_t caster, MeshId mesh, const float* positions) {
    const Mesh& source = world_.meshes()[mesh.index];
    MeshData data = source.copy.data();
    data.positions = positions;
    auto pose = std::make_unique<Pose>(MeshTree(data, leaf_rows_of(source.summary), false));
    const uint64_t rows = pose->tree.most_rows();
    const Status status = rows > kMaxTreeRows ? kMeshTooLarge : buffer_.reserve(pose->block, rows);
    if (!status) {
        return status;
    }
    buffer_.rows(pose->block).reserve(static_cast<size_t>(rows));
    pose->tree.build(data, vec3(0.0F), buffer_.rows(pose->block));
    buffer_.changed(pose->block);
    pose->triangles = source.summary.triangle_count;
    pose->serial = ++poses_made_;
    triangles_ += pose->triangles;
    drop_pose(caster);
    slot_in(poses_, caster) = std::move(pose);
    return {};
}

void Store::drop_pose(uint32_t caster) {
    if (pose_of(caster) != nullptr) {
        triangles_ -= poses_[caster]->triangles;
        buffer_.release(poses_[caster]->block);
        poses_[caster].reset();
    }
}

void Store::refit_pose(uint32_t slot) {
    const Caster& caster = world_.casters()[slot];
    Pose& pose = *poses_[slot];
    List<Row>& rows = buffer_.rows(pose.block);
    if (pose.tree.refit(caster.pose.data(), rows) > kWornOut && rebuild_credit_ > 0) {
        MeshData data = world_.meshes()[caster.geometry.mesh.index].copy.data();
        data.positions = caster.pose.data();
        pose.tree.build(data, vec3(0.0F), rows);
        rebuild_credit_ -= static_cast<int64_t>(pose.tree.quads().size());
    }
    buffer_.changed(pose.block);
}

void Store::update_caster(uint32_t slot) {
    const Caster& caster = world_.casters()[slot];
    const Geometry& geometry = caster.geometry;
    const uint8_t edits = world_.caster_edits().kinds(slot);
    CasterTree& tree = geometry.translucent() ? translucent_ : opaque_;
    tree.expect(slot);
    bool casts = false;
    if (geometry.mesh) {
        const Pose* pose = pose_of(slot);
        if ((edits & kCasterPosed) != 0 && !caster.pose.empty()) {
            refit_pose(slot);
        }
        const SharedTree& shared = meshes_[geometry.mesh.index];
        const Stored stored{
            buffer_.row_of(pose != nullptr ? pose->block : shared.block),
            pose != nullptr ? vec3(0.0F) : shared.pivot,
            geometry.alpha_map ? buffer_.row_of(alpha_maps_[geometry.alpha_map.index]) : 0,
            pose != nullptr ? kBoxRoundness : shared.roundness};
        casts = make_instance(caster, world_.meshes()[geometry.mesh.index].summary, stored, centre_,
                              instance_);
    }
    (&tree == &opaque_ ? translucent_ : opaque_).remove(slot);
    // A slot's new caster has nothing to do with where the old one lay.
    if (!casts || (edits & kCasterRemoved) != 0) {
        tree.remove(slot);
    }
    if (casts) {
        tree.set(slot, instance_);
    }
}

Status Store::reserve_frame(size_t cameras) {
    const uint64_t rows = uint64_t{world_.lights().size()} * GNOMON_SOURCE_ROWS +
                          std::max<uint64_t>(cameras, 1) * GNOMON_EYE_ROWS;
    return buffer_.reserve_amply(frame_, rows, 2 * rows + 256);
}

void Store::plan(const FrameInput& input, Plan& plan) {
    if (opaque_.size() + translucent_.size() == 0) {
        centre_ = to_vec(input.frame.origin);
    }
    rebuild_credit_ = std::min(rebuild_credit_ + kRebuildsPerFrame, kRebuildsPerFrame);
    for (const uint32_t caster : world_.caster_edits().slots()) {
        update_caster(caster);
    }
    opaque_.update();
    translucent_.update();
    write_frame(input);
    buffer_.plan(plan);
}

void Store::write_frame(const FrameInput& input) {
    const dvec3 origin = to_vec(input.frame.origin);
    uint32_t row = 0;
    bool any_soft = false;
    for (uint32_t slot = 0; slot < input.methods.size(); ++slot, row += GNOMON_SOURCE_ROWS) {
        const Light& light = world_.lights()[slot];
        const Method method = light.options.enabled ? input.methods[slot] : Method::Automatic;
        const uint32_t traces =
            (method == Method::Rays ? GNOMON_TRACES_OPAQUE : 0) |
            (method != Method::Automatic && translucent_.size() > 0 ? GNOMON_TRACES_TRANSLUCENT
                                                                    : 0);
        any_soft = any_soft || (traces != 0 && is_soft(light.options));
        buffer_.write(frame_, row, source_rows(light, traces, input.effort, conventions_, origin));
    }
    for (const Eye& eye : input.eyes) {
        buffer_.write(frame_, row, eye_rows(eye, conventions_, origin));
        row += GNOMON_EYE_ROWS;
    }
    if (input.eyes.empty()) {
        buffer_.write(frame_, row, stand_in_eye_rows());
    }
    const vec3 high = high_part(origin - centre_);
    const std::array<Row, GNOMON_HEAD_ROWS> head{
        Row{GNOMON_WORDS_VERSION, static_cast<uint32_t>(input.methods.size()),
            static_cast<uint32_t>(input.eyes.size()), buffer_.row_of(frame_)},
        row_of(high, opaque_.root_row()),
        row_of(origin - centre_ - dvec3(high), translucent_.root_row()),
        row_of({1.0F, 0.0F, 0.0F}, 0U),
        row_of({0.0F, 1.0F, 0.0F}, 0U),
        row_of({0.0F, 0.0F, 1.0F}, 0U),
        Row{}};
    buffer_.write(head_, 0, head);
    // Most hosts have no soft light, and so need never make or upload the patterns.
    if (any_soft && buffer_.rows(head_).size() < buffer_.capacity(head_)) {
        append_patterns(buffer_.rows(head_));
        buffer_.changed(head_);
    }
}

}  // namespace gnomon::detail::rays
