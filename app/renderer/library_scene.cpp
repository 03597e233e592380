#include "renderer/library_scene.h"

#include <cstring>

#include "renderer/caster_maps.h"

namespace gnomon::renderer {
namespace {

Wrap to_wrap(scene::Wrap wrap) {
    if (wrap == scene::Wrap::Repeat) return Wrap::Repeat;
    return wrap == scene::Wrap::Mirror ? Wrap::Mirror : Wrap::Clamp;
}

std::vector<glm::vec2> transformed_uvs(const scene::Primitive& primitive,
                                       const scene::Texture& texture) {
    std::vector<glm::vec2> uvs = primitive.uvs[texture.uv_set];
    uvs.resize(primitive.positions.size(), glm::vec2(0.0F));
    for (glm::vec2& uv : uvs) uv = texture.transform * glm::vec3(uv, 1.0F);
    return uvs;
}

}  // namespace

void require(const Status& status, const char* subject) {
    if (status) return;
    const std::string message = std::string(subject) + ": " + status.message;
    if (status.error == Error::LimitExceeded) throw LimitError(message);
    throw std::runtime_error(message);
}

Vector to_vector(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

Matrix to_matrix(const glm::dmat4& matrix) {
    Matrix result;
    std::memcpy(result.data(), &matrix, sizeof(result));
    return result;
}

Bounds to_bounds(const scene::Bounds& bounds) {
    return {to_vector(bounds.min), to_vector(bounds.max)};
}

LibraryScene::LibraryScene(vulkan::Backend& backend, const GpuScene& scene, uint32_t last_cascade)
    : backend_(backend),
      scene_(scene),
      last_cascade_(last_cascade),
      casters_(scene.placements.all().size()) {
    for (size_t i = 0; i < casters_.size(); ++i) sync(i);
}

void LibraryScene::follow(uint32_t last_cascade) {
    if (std::exchange(last_cascade_, last_cascade) != last_cascade) {
        for (size_t i = 0; i < casters_.size(); ++i) sync(i);
    }
    Planner& planner = backend_.planner();
    for (const auto [index, reshaped] : scene_.placements.changes()) {
        if (reshaped) sync(index);
        const CasterId id = casters_[index];
        if (!id) continue;
        const glm::dmat4& world = scene_.placements.all()[index].instance.world;
        require(reshaped ? planner.touch_caster(id) : planner.move_caster(id, to_matrix(world)),
                "cannot move a caster");
    }
}

void LibraryScene::sync(size_t instance) {
    const Placement& placement = scene_.placements.all()[instance];
    const CasterOptions options{.bounds = to_bounds(placement.instance.bounds),
                                .transform = to_matrix(placement.instance.world),
                                .layers = placement.casts ? kAllLayers : 0,
                                .last_cascade = last_cascade_};
    CasterId& id = casters_[instance];
    if (id) {
        require(backend_.planner().set_caster(id, options), "cannot change a caster");
    } else if (placement.casts) {
        id = require(backend_.planner().add_caster(options), "cannot add a caster");
        vulkan::PosedPositions posed;
        if (const int deformation = placement.instance.deformation; deformation != scene::kNone) {
            posed.address = scene_.deformer.posed().address() + scene_.deformer.offset(deformation);
        }
        require(backend_.set_geometry(id, geometry_of(placement.instance), posed),
                "cannot add a caster");
    }
}

Geometry LibraryScene::geometry_of(const scene::Instance& instance) {
    const scene::Material& material = material_of(scene_.source, instance.primitive);
    MeshId& mesh = meshes_[instance.primitive];
    if (!mesh) mesh = add_mesh(instance.primitive);

    const glm::vec4 color = glm::clamp(material.base_color, 0.0F, 1.0F);
    const glm::vec3 tint = material.transmission * glm::vec3(color);
    Geometry geometry{.mesh = mesh, .tint = {tint.r, tint.g, tint.b}};
    if (material.alpha_mode == scene::AlphaMode::Mask) {
        geometry.alpha_cutoff = std::max(material.alpha_cutoff, 0.0F);
    }
    geometry.blended = material.alpha_mode == scene::AlphaMode::Blend;
    if (geometry.blended || geometry.alpha_cutoff > 0.0F) geometry.opacity = color.a;

    const scene::Texture texture = caster_texture(material);
    if (texture.image == scene::kNone && geometry.alpha_cutoff > 0.0F &&
        scene_.source.primitives[instance.primitive].colors.empty()) {
        // Its alpha is the same everywhere, so all of it stays or all of it goes.
        (geometry.opacity >= geometry.alpha_cutoff ? geometry.alpha_cutoff : geometry.opacity) =
            0.0F;
    }
    if (texture.image != scene::kNone && (geometry.translucent() || geometry.alpha_cutoff > 0.0F)) {
        AlphaMapId& map = alpha_maps_[{
            material.base_color_map.image, material.transmission_map.image,
            material.transmission > 0.0F, texture.wrap_u, texture.wrap_v, texture.nearest}];
        if (!map) map = add_alpha_map(material);
        geometry.alpha_map = map;
    }
    return geometry;
}

MeshId LibraryScene::add_mesh(int primitive) {
    const scene::Primitive& source = scene_.source.primitives[primitive];
    const scene::Material& material = material_of(scene_.source, primitive);
    MeshData data{.indices = source.indices,
                  .vertex_count = static_cast<uint32_t>(source.positions.size()),
                  .positions = &source.positions[0].x,
                  .alpha_stride = sizeof(glm::vec4),
                  .color_stride = sizeof(glm::vec4)};
    std::vector<glm::vec2> uvs;
    if (const scene::Texture texture = caster_texture(material); texture.image != scene::kNone) {
        uvs = transformed_uvs(source, texture);
        data.uvs = &uvs[0].x;
    }
    if (!source.colors.empty()) {
        if (material.alpha_mode != scene::AlphaMode::Opaque) data.alphas = &source.colors[0].a;
        if (material.transmission > 0.0F) data.colors = &source.colors[0].r;
    }
    return require(backend_.add_mesh(data), "cannot add a mesh");
}

AlphaMapId LibraryScene::add_alpha_map(const scene::Material& material) {
    const scene::Texture texture = caster_texture(material);
    const bool tints = material.transmission > 0.0F;
    const scene::Image tint = tints ? tint_map(scene_.source, material) : scene::Image{};
    const scene::Image& image = tints ? tint : scene_.source.images[texture.image];
    return require(backend_.add_alpha_map({.alpha = &image.rgba[3],
                                           .width = static_cast<uint32_t>(image.width),
                                           .height = static_cast<uint32_t>(image.height),
                                           .stride = 4,
                                           .wrap_u = to_wrap(texture.wrap_u),
                                           .wrap_v = to_wrap(texture.wrap_v),
                                           .nearest = texture.nearest,
                                           .rgb = tints ? image.rgba.data() : nullptr}),
                   "cannot add an alpha map");
}

}  // namespace gnomon::renderer
