// Work on meshes that any thread may do.
#include "c/objects.h"

namespace gnomon::c {
namespace {

CpuAllocator heap_of(const gnomon_cpu_allocator* allocator) {
    return allocator != nullptr ? as<CpuAllocator>(*allocator) : CpuAllocator{};
}

Status keep_prepared(Result<PreparedMesh> made, const CpuAllocator& heap,
                     gnomon_prepared_mesh** mesh) {
    if (made) *mesh = create<gnomon_prepared_mesh>(heap, std::move(made.value));
    return made.status;
}

}  // namespace

extern "C" {

gnomon_status gnomon_prepare_mesh(const gnomon_mesh_data* data, gnomon_method_set methods,
                                  const gnomon_cpu_allocator* allocator,
                                  gnomon_prepared_mesh** mesh) {
    GNOMON_NEED_RESULT(mesh);
    GNOMON_NEED(data);
    return guard([&] {
        if (const Status status = check_indices(*data); !status) return status;
        const CpuAllocator heap = heap_of(allocator);
        return keep_prepared(prepare_mesh(as<MeshData>(*data), methods, heap), heap, mesh);
    });
}

gnomon_status gnomon_prepared_mesh_bytes(const gnomon_prepared_mesh* mesh, const void** bytes,
                                         size_t* size) {
    GNOMON_NEED_RESULT(bytes);
    GNOMON_NEED_RESULT(size);
    GNOMON_NEED(mesh);
    return guard([&] {
        *bytes = mesh->mesh.bytes().data();
        *size = mesh->mesh.bytes().size();
        return Status{};
    });
}

gnomon_status gnomon_prepared_mesh_from_bytes(const void* bytes, size_t size,
                                              const gnomon_cpu_allocator* allocator,
                                              gnomon_prepared_mesh** mesh) {
    GNOMON_NEED_RESULT(mesh);
    GNOMON_NEED(bytes);
    return guard([&] {
        const CpuAllocator heap = heap_of(allocator);
        const std::span whole(static_cast<const std::byte*>(bytes), size);
        return keep_prepared(PreparedMesh::from_bytes(whole, heap), heap, mesh);
    });
}

void gnomon_destroy_prepared_mesh(gnomon_prepared_mesh* mesh) {
    destroy(mesh);
}

gnomon_status gnomon_skin_positions(const gnomon_skin_data* skin, const float* joint_matrices,
                                    uint32_t joint_count, float* posed, uint32_t vertex_capacity) {
    GNOMON_NEED(skin);
    GNOMON_NEED(joint_matrices);
    GNOMON_NEED(posed);
    return guard([&] {
        return skin_positions(as<SkinData>(*skin), {joint_matrices, size_t{16} * joint_count},
                              {posed, size_t{3} * vertex_capacity});
    });
}

}  // extern "C"
}  // namespace gnomon::c
