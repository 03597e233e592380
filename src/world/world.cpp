#include "world/world.h"

namespace gnomon::detail {

AlphaMapData AlphaMap::data() const {
    AlphaMapData data = shape;
    data.alpha = texels.data() + shape.stride - 1;
    data.rgb = shape.stride == 4 ? texels.data() : nullptr;
    return data;
}

Box Caster::bounds() const {
    const Box stated = to_box(options.bounds);
    const Box own{extent.min, extent.max};
    return gpu_posed || own.empty()     ? stated
           : options.bounds == Bounds{} ? own
                                        : own.joined(stated);
}

LightId World::add_light(const LightOptions& options) {
    const LightId id = lights_.add();
    lights_[id.index].options.type = LightType::Point;  // so that it has not counted as a sun
    set_light(id, options);
    return id;
}

void World::set_light(LightId id, const LightOptions& options) {
    Light& light = lights_[id.index];
    suns_ -= light.options.type == LightType::Sun ? 1 : 0;
    suns_ += options.type == LightType::Sun ? 1 : 0;
    light.options = options;
    light.direction = unit_or_zero(to_vec(options.direction));
    ++light.revision;
}

void World::remove_light(LightId id) {
    suns_ -= lights_[id.index].options.type == LightType::Sun ? 1 : 0;
    ++lights_[id.index].revision;
    lights_.remove(id);
}

MeshId World::add_mesh(const MeshWords& words) {
    const MeshId id = meshes_.add();
    meshes_[id.index] = {words.summary(), keeps_meshes ? words.without_tree() : MeshWords{}};
    mesh_edits_.cover(meshes_.size());
    mesh_edits_.mark(id.index, 1);
    return id;
}

void World::remove_mesh(MeshId id) {
    meshes_[id.index] = {};
    mesh_edits_.mark(id.index, 1);
    meshes_.remove(id);
}

AlphaMapId World::add_alpha_map(const AlphaMapData& data) {
    const AlphaMapId id = alpha_maps_.add();
    alpha_map_edits_.cover(alpha_maps_.size());
    set_alpha_map(id, data);
    return id;
}

void World::set_alpha_map(AlphaMapId id, const AlphaMapData& data) {
    AlphaMap& map = alpha_maps_[id.index];
    const uint32_t stride = data.rgb != nullptr ? 4 : 1;
    const size_t texels = keeps_alpha_maps ? size_t{data.width} * data.height : 0;
    map.shape = {nullptr, data.width, data.height, stride, data.wrap_u, data.wrap_v, data.nearest};
    map.texels.resize(texels * stride);
    for (size_t i = 0; i < texels; ++i) {
        if (data.rgb != nullptr) {
            std::copy_n(data.rgb + i * data.stride, 3, &map.texels[i * stride]);
        }
        map.texels[i * stride + stride - 1] = data.alpha[i * data.stride];
    }
    ++map.revision;
    alpha_map_edits_.mark(id.index, 1);
    for (uint32_t index = 0, left = map.users; left > 0; ++index) {
        if (casters_[index].geometry.alpha_map == id) {
            note(casters_.id(index), kCasterGeometry);
            --left;
        }
    }
}

void World::remove_alpha_map(AlphaMapId id) {
    alpha_maps_[id.index] = {.revision = alpha_maps_[id.index].revision + 1};
    alpha_map_edits_.mark(id.index, 1);
    alpha_maps_.remove(id);
}

CasterId World::add_caster(const CasterOptions& options) {
    const CasterId id = casters_.add();
    caster_revisions_.resize(casters_.size());
    caster_edits_.cover(casters_.size());
    casters_[id.index].options = options;
    count(casters_[id.index], 1);
    note(id, kCasterAdded);
    return id;
}

void World::set_caster(CasterId id, const CasterOptions& options) {
    Caster& caster = casters_[id.index];
    const CasterOptions& before = caster.options;
    const bool moved = options.transform != before.transform;
    const bool changed = options.bounds != before.bounds || options.layers != before.layers ||
                         options.last_cascade != before.last_cascade;
    if (moved || changed) {
        count(caster, -1);
        caster.options = options;
        count(caster, 1);
        note(id, (moved ? kCasterMoved : 0) | (changed ? kCasterOptions : 0));
    }
}

void World::set_geometry(CasterId id, const Geometry& geometry, bool gpu_posed) {
    Caster& caster = casters_[id.index];
    count(caster, -1);
    if (geometry.mesh != caster.geometry.mesh || gpu_posed) {
        caster.pose.clear();
        caster.extent = meshes_[geometry.mesh.index].summary.extent;
    }
    caster.geometry = geometry;
    caster.gpu_posed = gpu_posed;
    count(caster, 1);
    note(id, kCasterGeometry);
}

void World::set_pose(CasterId id, const Strided<float>& positions, const Extent& extent) {
    Caster& caster = casters_[id.index];
    count(caster, -1);
    caster.pose.resize(3 * positions.count);
    positions.copy_to(caster.pose.data());
    caster.extent = extent;
    caster.gpu_posed = false;
    count(caster, 1);
    note(id, kCasterPosed);
}

void World::remove_caster(CasterId id) {
    Caster& caster = casters_[id.index];
    count(caster, -1);
    caster = {.options = {.layers = 0}};
    note(id, kCasterRemoved);
    casters_.remove(id);
}

void World::open() {
    for (EditLog* log : {&caster_edits_, &mesh_edits_, &alpha_map_edits_}) {
        log->open();
    }
}

void World::close(bool committed) {
    for (EditLog* log : {&caster_edits_, &mesh_edits_, &alpha_map_edits_}) {
        log->close(committed);
    }
}

void World::count(const Caster& caster, int change) {
    const Geometry& geometry = caster.geometry;
    const auto tally = [change](uint32_t& counter, bool counts) {
        counter += counts ? static_cast<uint32_t>(change) : 0;
    };
    tally(census_.bare, !geometry.mesh);
    tally(census_.translucent, geometry.translucent());
    tally(census_.capped, caster.options.last_cascade < CasterOptions{}.last_cascade);
    tally(census_.unposed, geometry.mesh && caster.extent.empty() && !caster.gpu_posed);
    if (geometry.mesh) {
        tally(meshes_[geometry.mesh.index].users, true);
    }
    if (geometry.alpha_map) {
        tally(alpha_maps_[geometry.alpha_map.index].users, true);
    }
}

}  // namespace gnomon::detail
