// Keeps a planner's casters in step with VTK's props, by their modification times.
#pragma once

#include <map>
#include <span>
#include <vector>

#include <gnomon/planner.h>
#include <vtkActor.h>
#include <vtkWeakPointer.h>

#include "vtk/glyphs.h"

namespace example {

class Casters {
public:
    explicit Casters(gnomon::Planner& planner) : planner_(planner) {}
    Casters(const Casters&) = delete;
    ~Casters();

    void follow(std::span<vtkProp* const> props);

private:
    // An object as it was at one time. Times are never reused, though addresses are.
    using Version = std::pair<vtkObject*, vtkMTimeType>;

    // An actor at one place: an assembly may hold the same one several times.
    struct Drawn {
        vtkWeakPointer<vtkActor> actor;
        std::vector<Version> sources;  // all that `placements` came from
        std::vector<Placement> placements;
        gnomon::Matrix rows{};
        gnomon::Geometry material;
        std::vector<gnomon::CasterId> casters;
        bool seen = false;
    };

    template <class Id>
    struct Shared {
        Id id;
        bool used = false;
    };

    void follow(Drawn& drawn, vtkActor* actor, const double* rows, bool visible);
    gnomon::MeshId mesh_of(vtkDataSet* data);
    gnomon::AlphaMapId alpha_map_of(vtkTexture* texture);
    void shrink(Drawn& drawn, size_t casters);
    void sweep();

    gnomon::Planner& planner_;
    std::map<std::pair<vtkProp*, int>, Drawn> drawn_;  // by prop and path
    std::map<Version, Shared<gnomon::MeshId>> meshes_;
    std::map<Version, Shared<gnomon::AlphaMapId>> alpha_maps_;
};

}  // namespace example
