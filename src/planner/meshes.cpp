// The public face of meshes and alpha maps: preparing them, and adding them to a planner.
#include "planner/engine.h"
#include "world/validate.h"

namespace gnomon {
namespace {

using detail::MeshWords;

// All the slow work that the methods need.
Result<MeshWords> prepare_words(const MeshData& data, MethodSet methods) {
    Result<MeshWords> words = MeshWords::pack(data, methods);
    if (words && detail::holds(methods, Method::Rays)) {
        words.status = detail::rays::add_tree(words.value);
    }
    return words;
}

Result<MeshId> add_words(detail::Engine& engine, const MeshWords& words) {
    const Status status =
        engine.rays ? engine.rays->add_mesh(engine.world.meshes().next(), words) : Status{};
    return {status ? engine.world.add_mesh(words) : MeshId{}, status};
}

Status store_alpha_map(detail::Engine& engine, uint32_t slot, const AlphaMapData& data) {
    return engine.rays ? engine.rays->set_alpha_map(slot, data) : Status{};
}

}  // namespace

PreparedMesh::PreparedMesh() = default;
PreparedMesh::PreparedMesh(PreparedMesh&&) noexcept = default;
PreparedMesh& PreparedMesh::operator=(PreparedMesh&&) noexcept = default;
PreparedMesh::~PreparedMesh() = default;

std::span<const std::byte> PreparedMesh::bytes() const {
    return words_ ? std::span<const std::byte>(words_->bytes) : std::span<const std::byte>{};
}

Result<PreparedMesh> PreparedMesh::from_bytes(std::span<const std::byte> bytes,
                                              const CpuAllocator& allocator) {
    if (const Status status = detail::validate(allocator); !status) {
        return {.status = status};
    }
    const detail::AllocatorScope scope(allocator);
    Result<MeshWords> words = MeshWords::unpack(bytes);
    if (!words) {
        return {.status = words.status};
    }
    return {std::move(words.value).to_prepared()};
}

Result<PreparedMesh> prepare_mesh(const MeshData& data, MethodSet methods,
                                  const CpuAllocator& allocator) {
    for (const Status& status : {detail::validate_methods(methods), detail::validate(allocator)}) {
        if (!status) {
            return {.status = status};
        }
    }
    const detail::AllocatorScope scope(allocator);
    Result<MeshWords> words = prepare_words(data, methods);
    if (!words) {
        return {.status = words.status};
    }
    words.value.seal();
    return {std::move(words.value).to_prepared()};
}

Result<MeshId> Planner::add_mesh(const MeshData& data) {
    const detail::AllocatorScope scope(engine_->options.cpu_allocator);
    const Result<MeshWords> words = prepare_words(data, engine_->held);
    return words ? add_words(*engine_, words.value) : Result<MeshId>{.status = words.status};
}

Result<MeshId> Planner::add_mesh(const PreparedMesh& mesh) {
    const MeshWords* words = MeshWords::of(mesh);
    const Status status = detail::require({
        {words != nullptr, "this PreparedMesh holds no mesh; take one from prepare_mesh"},
        {words == nullptr || (engine_->held & ~words->summary().methods) == 0,
         "this mesh was not prepared for all of PlannerOptions::methods; give them to "
         "prepare_mesh"},
    });
    const detail::AllocatorScope scope(engine_->options.cpu_allocator);
    return status ? add_words(*engine_, *words) : Result<MeshId>{.status = status};
}

Status Planner::remove_mesh(MeshId mesh) {
    if (!engine_->world.meshes().holds(mesh)) {
        return detail::kStaleMesh;
    }
    if (engine_->world.meshes()[mesh.index].users > 0) {
        return {Error::OutOfOrder, "a caster still uses this mesh; remove the caster first"};
    }
    const detail::AllocatorScope scope(engine_->options.cpu_allocator);
    if (engine_->rays) {
        engine_->rays->remove_mesh(mesh.index);
    }
    engine_->world.remove_mesh(mesh);
    return {};
}

Result<AlphaMapId> Planner::add_alpha_map(const AlphaMapData& data) {
    if (const Status status = detail::validate(data); !status) {
        return {.status = status};
    }
    const detail::AllocatorScope scope(engine_->options.cpu_allocator);
    const Status status = store_alpha_map(*engine_, engine_->world.alpha_maps().next(), data);
    return {status ? engine_->world.add_alpha_map(data) : AlphaMapId{}, status};
}

Status Planner::set_alpha_map(AlphaMapId map, const AlphaMapData& data) {
    if (!engine_->world.alpha_maps().holds(map)) {
        return detail::kStaleAlphaMap;
    }
    if (const Status status = detail::validate(data); !status) {
        return status;
    }
    const detail::AllocatorScope scope(engine_->options.cpu_allocator);
    const Status status = store_alpha_map(*engine_, map.index, data);
    if (status) {
        engine_->world.set_alpha_map(map, data);
    }
    return status;
}

Status Planner::remove_alpha_map(AlphaMapId map) {
    if (!engine_->world.alpha_maps().holds(map)) {
        return detail::kStaleAlphaMap;
    }
    if (engine_->world.alpha_maps()[map.index].users > 0) {
        return {Error::OutOfOrder, "a caster still uses this alpha map; remove the caster first"};
    }
    const detail::AllocatorScope scope(engine_->options.cpu_allocator);
    if (engine_->rays) {
        engine_->rays->remove_alpha_map(map.index);
    }
    engine_->world.remove_alpha_map(map);
    return {};
}

}  // namespace gnomon
