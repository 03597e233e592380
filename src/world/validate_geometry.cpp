// Checks of meshes, alpha maps and the materials that join them.
#include "world/validate.h"
#include "world/world.h"

namespace gnomon::detail {

Status validate(const MeshData& mesh) {
    constexpr uint32_t kMaxVertices = 1 << 26;
    constexpr size_t kMaxTriangles = 1 << 27;
    const bool indexed = mesh.indices.width() != 0;
    const size_t corners = indexed ? mesh.indices.size() : mesh.vertex_count;
    const auto spans = [](uint32_t stride, uint32_t floats) {
        return stride == 0 || stride >= floats * sizeof(float);
    };
    return require({
        {corners > 0 && corners % 3 == 0 && (!indexed || mesh.indices.data() != nullptr),
         "a mesh needs three indices for each triangle, or with none three vertices, and at least "
         "one triangle"},
        {mesh.vertex_count <= kMaxVertices && corners / 3 <= kMaxTriangles,
         "a mesh may have at most 67,108,864 vertices, and twice as many triangles"},
        {spans(mesh.position_stride, 3) && spans(mesh.uv_stride, 2) &&
             spans(mesh.alpha_stride, 1) && spans(mesh.color_stride, 3),
         "a mesh's stride is smaller than its attribute; strides are in bytes"},
    });
}

Status validate(const AlphaMapData& map) {
    constexpr uint32_t kMaxSide = 16384;
    return require({
        {map.alpha != nullptr && map.stride > 0,
         "an alpha map needs its texels and a stride of at least 1"},
        {map.rgb == nullptr || map.stride >= 3,
         "an alpha map with rgb needs a stride of at least 3"},
        {map.width >= 1 && map.width <= kMaxSide && map.height >= 1 && map.height <= kMaxSide,
         "an alpha map's width and height must be from 1 to 16,384"},
        {map.wrap_u <= Wrap::Clamp && map.wrap_v <= Wrap::Clamp,
         "an alpha map's wrap is not one of its enum's values"},
    });
}

Status validate(const Geometry& geometry, const World& world) {
    if (!world.meshes().holds(geometry.mesh)) {
        return kStaleMesh;
    }
    if (geometry.alpha_map && !world.alpha_maps().holds(geometry.alpha_map)) {
        return kStaleAlphaMap;
    }
    const MeshSummary& mesh = world.meshes()[geometry.mesh.index].summary;
    const auto is_share = [](float value) { return value >= 0.0F && value <= 1.0F; };
    return require({
        {geometry.alpha_cutoff >= 0.0F, "alpha_cutoff must be a number, and not negative"},
        {is_share(geometry.opacity) &&
             std::all_of(geometry.tint.begin(), geometry.tint.end(), is_share),
         "a geometry's opacity and tint must be from 0 to 1"},
        {!geometry.alpha_map || mesh.has_uvs != 0, "an alpha map needs a mesh with uvs"},
        {geometry.alpha_cutoff == 0.0F || mesh.has_uvs != 0 || mesh.has_alphas != 0 ||
             geometry.opacity < 1.0F,
         "an alpha_cutoff needs a mesh with uvs or alphas"},
        {!geometry.alpha_map || geometry.alpha_cutoff > 0.0F || geometry.translucent(),
         "an alpha map cuts nothing without an alpha_cutoff; give one, such as 0.5, or set "
         "blended"},
    });
}

}  // namespace gnomon::detail
