// The public face of the back end. Each call that may allocate does so from the host's heap.
#include "vulkan/frame_runner.h"

namespace gnomon::vulkan {

PhaseUse phase_use(Phase phase) {
    if (phase == Phase::Draw) {
        return {VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                VK_ACCESS_2_SHADER_STORAGE_READ_BIT, false, true};
    }
    if (phase == Phase::Mark || phase == Phase::Resolve) {
        return {VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_ACCESS_2_SHADER_SAMPLED_READ_BIT, true,
                false};
    }
    return {};
}

Result<std::unique_ptr<Backend>> Backend::create(const BackendOptions& options) {
    const detail::AllocatorScope scope(options.planner.cpu_allocator);
    auto runner = std::make_unique<FrameRunner>();
    if (const Status status = runner->create(options); !status) {
        return {.status = status};
    }
    return {std::unique_ptr<Backend>(new Backend(std::move(runner)))};
}

Backend::Backend(std::unique_ptr<FrameRunner> runner) : runner_(std::move(runner)) {}

Backend::~Backend() = default;

Planner& Backend::planner() {
    return runner_->planner();
}

MethodSet Backend::methods() const {
    return runner_->options().methods;
}

Result<MeshId> Backend::add_mesh(const MeshData& data) {
    return planner().add_mesh(data);
}

Status Backend::remove_mesh(MeshId mesh) {
    return planner().remove_mesh(mesh);
}

Result<AlphaMapId> Backend::add_alpha_map(const AlphaMapData& data) {
    return planner().add_alpha_map(data);
}

Status Backend::set_alpha_map(AlphaMapId map, const AlphaMapData& data) {
    return planner().set_alpha_map(map, data);
}

Status Backend::remove_alpha_map(AlphaMapId map) {
    return planner().remove_alpha_map(map);
}

Status Backend::set_geometry(CasterId caster, const Geometry& geometry,
                             const PosedPositions& posed) {
    const detail::AllocatorScope scope(runner_->options().cpu_allocator);
    return runner_->set_geometry(caster, geometry, posed);
}

Status Backend::update(VkCommandBuffer commands, const Frame& frame,
                       std::span<const CameraDepth> depths) {
    const detail::AllocatorScope scope(runner_->options().cpu_allocator);
    return runner_->update(commands, frame, depths);
}

Status Backend::mark(VkCommandBuffer commands) {
    return runner_->run(commands, Phase::Mark);
}

Status Backend::draw(VkCommandBuffer commands) {
    return runner_->run(commands, Phase::Draw);
}

Status Backend::resolve(VkCommandBuffer commands) {
    return runner_->run(commands, Phase::Resolve);
}

Status Backend::record(VkCommandBuffer commands, const Frame& frame,
                       std::span<const CameraDepth> depths) {
    GNOMON_TRY(update(commands, frame, depths));
    GNOMON_TRY(mark(commands));
    GNOMON_TRY(draw(commands));
    return resolve(commands);
}

Status Backend::commit() {
    const detail::AllocatorScope scope(runner_->options().cpu_allocator);
    return runner_->commit();
}

Status Backend::abandon() {
    const detail::AllocatorScope scope(runner_->options().cpu_allocator);
    return runner_->abandon();
}

Status Backend::frames_finished() {
    return runner_->frames_finished();
}

VkDescriptorSetLayout Backend::receiver_layout() const {
    return runner_->receiver_layout();
}

VkDescriptorSet Backend::receiver_set() const {
    return runner_->receiver_set();
}

GpuStats Backend::stats() const {
    return runner_->stats();
}

}  // namespace gnomon::vulkan
