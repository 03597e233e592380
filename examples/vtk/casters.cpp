#include "vtk/casters.h"

#include <vtkAssemblyPath.h>
#include <vtkCellArray.h>
#include <vtkCompositeDataDisplayAttributes.h>
#include <vtkCompositePolyDataMapper2.h>
#include <vtkDataObjectTree.h>
#include <vtkDataObjectTreeIterator.h>
#include <vtkDataSetSurfaceFilter.h>
#include <vtkFloatArray.h>
#include <vtkGlyph3DMapper.h>
#include <vtkImageData.h>
#include <vtkMatrix4x4.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkProperty.h>
#include <vtkTexture.h>

#include "vtk/report.h"

namespace example {
namespace {

// The triangles that a mapper draws: polygons as fans, and strips.
std::vector<uint32_t> triangles_of(vtkPolyData* surface) {
    std::vector<uint32_t> indices;
    for (vtkCellArray* cells : {surface->GetPolys(), surface->GetStrips()}) {
        const bool strips = cells == surface->GetStrips();
        for (vtkIdType cell = 0; cell < cells->GetNumberOfCells(); ++cell) {
            vtkIdType count = 0;
            const vtkIdType* points = nullptr;
            cells->GetCellAtId(cell, count, points);
            for (vtkIdType i = 2; i < count; ++i) {
                const vtkIdType odd = strips ? i % 2 : 0;
                for (const vtkIdType corner : {strips ? i - 2 : 0, i - 1 + odd, i - odd}) {
                    indices.push_back(uint32_t(points[corner]));
                }
            }
        }
    }
    return indices;
}

vtkDataArray* uvs_of(vtkDataSet* data) {
    vtkDataArray* uvs = data->GetPointData()->GetTCoords();
    return uvs != nullptr && uvs->GetNumberOfComponents() == 2 ? uvs : nullptr;
}

// A block is shown as its parent is, unless it says otherwise.
void add_shown_blocks(vtkDataObject* data, vtkCompositeDataDisplayAttributes* blocks, bool shown,
                      std::vector<vtkDataSet*>& leaves) {
    if (blocks != nullptr && blocks->HasBlockVisibility(data))
        shown = blocks->GetBlockVisibility(data);
    if (auto* tree = vtkDataObjectTree::SafeDownCast(data)) {
        const auto at = vtk::TakeSmartPointer(tree->NewTreeIterator());
        at->VisitOnlyLeavesOff();
        at->TraverseSubTreeOff();
        for (at->InitTraversal(); at->IsDoneWithTraversal() == 0; at->GoToNextItem()) {
            add_shown_blocks(at->GetCurrentDataObject(), blocks, shown, leaves);
        }
    } else if (auto* leaf = vtkDataSet::SafeDownCast(data); leaf != nullptr && shown) {
        leaves.push_back(leaf);
    }
}

std::vector<vtkDataSet*> inputs_of(vtkMapper* mapper) {
    if (mapper->GetNumberOfInputConnections(0) == 0) return {};
    if (mapper->GetStatic() == 0) mapper->Update();
    vtkCompositeDataDisplayAttributes* blocks = nullptr;
    if (auto* composite = vtkCompositePolyDataMapper2::SafeDownCast(mapper)) {
        blocks = composite->GetCompositeDataDisplayAttributes();
    } else if (auto* glyphs = vtkGlyph3DMapper::SafeDownCast(mapper)) {
        blocks = glyphs->GetBlockAttributes();
    }
    std::vector<vtkDataSet*> inputs;
    add_shown_blocks(mapper->GetInputDataObject(0, 0), blocks, true, inputs);
    return inputs;
}

}  // namespace

// A mapper with several kinds of cell notices that a pass has gone for only the first of them.
Casters::~Casters() {
    for (const auto& [key, drawn] : drawn_) {
        if (drawn.actor != nullptr) drawn.actor->GetProperty()->Modified();
    }
}

void Casters::follow(std::span<vtkProp* const> props) {
    for (vtkProp* prop : props) {
        prop->InitPathTraversal();
        for (int index = 0; vtkAssemblyPath* path = prop->GetNextPath(); ++index) {
            auto* actor = vtkActor::SafeDownCast(path->GetLastNode()->GetViewProp());
            if (actor == nullptr || actor->GetMapper() == nullptr) continue;
            bool visible = true;
            for (path->InitTraversal(); vtkAssemblyNode* node = path->GetNextNode();) {
                visible = visible && node->GetViewProp()->GetVisibility() != 0;
            }
            vtkMatrix4x4* placed = actor == prop ? nullptr : path->GetLastNode()->GetMatrix();
            follow(drawn_[{prop, index}], actor,
                   (placed != nullptr ? placed : actor->GetMatrix())->GetData(), visible);
        }
    }
    sweep();
}

void Casters::follow(Drawn& drawn, vtkActor* actor, const double* rows, bool visible) {
    drawn.actor = actor;
    drawn.seen = true;
    vtkProperty* property = actor->GetProperty();
    vtkMapper* mapper = actor->GetMapper();
    // The part that planes cut away would darken the inside that they are there to show.
    const bool clipped = mapper->GetNumberOfClippingPlanes() != 0;
    if (!visible || clipped || property->GetRepresentation() != VTK_SURFACE) {
        drawn.sources.clear();
        return shrink(drawn, 0);
    }

    auto* glyphs = vtkGlyph3DMapper::SafeDownCast(mapper);
    const std::vector<vtkDataSet*> inputs = inputs_of(mapper);
    std::vector<vtkDataSet*> shapes = inputs;
    if (glyphs != nullptr) {
        shapes.clear();
        for (int i = 0; i < glyphs->GetNumberOfInputConnections(1); ++i) {
            if (glyphs->GetSource(i) != nullptr) shapes.push_back(glyphs->GetSource(i));
        }
    }
    std::vector<Version> sources{{mapper, mapper->GetMTime()}};
    for (vtkDataSet* input : inputs) sources.emplace_back(input, input->GetMTime());
    for (vtkDataSet* shape : shapes) {
        sources.emplace_back(shape, shape->GetMTime());
        mesh_of(shape);  // which keeps it
    }

    gnomon::Geometry material;
    material.alpha_map = alpha_map_of(
        actor->GetTexture() != nullptr ? actor->GetTexture() : property->GetTexture("albedoTex"));
    material.blended = actor->HasTranslucentPolygonalGeometry() != 0;
    material.opacity = material.blended ? float(property->GetOpacity()) : 1.0F;
    material.alpha_cutoff = material.alpha_map && !material.blended ? 0.5F : 0.0F;

    if (sources != drawn.sources) {
        drawn.placements.clear();
        for (vtkDataSet* input : inputs) {
            if (glyphs != nullptr) {
                place_glyphs(glyphs, input, drawn.placements);
            } else {
                drawn.placements.push_back({input});
            }
        }
    } else if (material == drawn.material && gnomon::matrix_from(rows) == drawn.rows) {
        return;
    }
    drawn.sources = std::move(sources);
    drawn.material = material;
    drawn.rows = gnomon::matrix_from(rows);

    size_t count = 0;
    for (const Placement& placement : drawn.placements) {
        gnomon::Geometry geometry = material;
        geometry.mesh = mesh_of(placement.data);
        if (!geometry.mesh) continue;
        if (uvs_of(placement.data) == nullptr) geometry.alpha_map = {};
        gnomon::Matrix world;
        vtkMatrix4x4::Multiply4x4(rows, placement.rows.data(), world.data());
        vtkMatrix4x4::Transpose(world.data(), world.data());

        gnomon::Status status;
        if (count < drawn.casters.size()) {
            status = planner_.set_geometry(drawn.casters[count], geometry);
            if (status) status = planner_.move_caster(drawn.casters[count], world);
        } else {
            const auto added = planner_.add_caster({.transform = world}, geometry);
            if (added) drawn.casters.push_back(added.value);
            status = added.status;
        }
        status.or_else(report);
        count += status ? 1 : 0;
    }
    shrink(drawn, count);
}

gnomon::MeshId Casters::mesh_of(vtkDataSet* data) {
    const auto [entry, is_new] = meshes_.try_emplace({data, data->GetMTime()});
    entry->second.used = true;
    if (!is_new) return entry->second.id;

    vtkSmartPointer<vtkPolyData> surface = vtkPolyData::SafeDownCast(data);
    if (surface == nullptr) {
        vtkNew<vtkDataSetSurfaceFilter> filter;  // as vtkDataSetMapper does
        filter->SetInputData(data);
        filter->Update();
        surface = filter->GetOutput();
    }
    const std::vector<uint32_t> indices = triangles_of(surface);
    if (indices.empty() || surface->GetPoints() == nullptr) return {};
    vtkNew<vtkFloatArray> positions;
    vtkNew<vtkFloatArray> uvs;
    positions->DeepCopy(surface->GetPoints()->GetData());
    gnomon::MeshData mesh{indices, uint32_t(surface->GetNumberOfPoints()),
                          positions->GetPointer(0)};
    if (uvs_of(surface) != nullptr) {
        uvs->DeepCopy(uvs_of(surface));
        mesh.uvs = uvs->GetPointer(0);
    }
    return entry->second.id = planner_.add_mesh(mesh).or_else(report);
}

gnomon::AlphaMapId Casters::alpha_map_of(vtkTexture* texture) {
    if (texture == nullptr || texture->GetNumberOfInputConnections(0) == 0) return {};
    texture->GetInputAlgorithm()->Update();
    vtkImageData* image = texture->GetInput();
    if (image == nullptr || image->GetPointData()->GetScalars() == nullptr) return {};
    const int channels = image->GetNumberOfScalarComponents();
    if (image->GetScalarType() != VTK_UNSIGNED_CHAR || channels % 2 != 0) return {};

    const auto [entry, is_new] =
        alpha_maps_.try_emplace({texture, std::max(texture->GetMTime(), image->GetMTime())});
    entry->second.used = true;
    if (!is_new) return entry->second.id;
    const gnomon::Wrap wrap = texture->GetWrap() == vtkTexture::Repeat ? gnomon::Wrap::Repeat
                              : texture->GetWrap() == vtkTexture::MirroredRepeat
                                  ? gnomon::Wrap::Mirror
                                  : gnomon::Wrap::Clamp;
    const gnomon::AlphaMapData map{
        .alpha = static_cast<const uint8_t*>(image->GetScalarPointer()) + channels - 1,
        .width = uint32_t(image->GetDimensions()[0]),
        .height = uint32_t(image->GetDimensions()[1]),
        .stride = uint32_t(channels),
        .wrap_u = wrap,
        .wrap_v = wrap,
        .nearest = texture->GetInterpolate() == 0};
    return entry->second.id = planner_.add_alpha_map(map).or_else(report);
}

void Casters::shrink(Drawn& drawn, size_t casters) {
    for (; drawn.casters.size() > casters; drawn.casters.pop_back()) {
        planner_.remove_caster(drawn.casters.back()).or_else(report);
    }
}

// Removes whatever this frame did not meet.
void Casters::sweep() {
    for (auto at = drawn_.begin(); at != drawn_.end();) {
        const bool seen = std::exchange(at->second.seen, false);
        if (!seen) shrink(at->second, 0);
        at = seen ? std::next(at) : drawn_.erase(at);
    }
    const auto sweep_shared = [&](auto& all, auto remove) {
        for (auto at = all.begin(); at != all.end();) {
            const bool used = std::exchange(at->second.used, false);
            if (!used && at->second.id) (planner_.*remove)(at->second.id).or_else(report);
            at = used ? std::next(at) : all.erase(at);
        }
    };
    sweep_shared(meshes_, &gnomon::Planner::remove_mesh);
    sweep_shared(alpha_maps_, &gnomon::Planner::remove_alpha_map);
}

}  // namespace example
