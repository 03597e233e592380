// All that the host has said about its scene, and what of it changed since the last commit. The
// world knows of no method: each reads it during a plan, and keeps its own state.
#pragma once

#include "base/edit_log.h"
#include "base/slots.h"
#include "world/mesh_words.h"

namespace gnomon::detail {

// A `revision` differs after every edit of its slot, so a method that keeps the one it last saw can
// tell an edit that comes again, after an abandoned plan, from a new one.

struct Light {
    LightOptions options;
    dvec3 direction{};  // unit, or zero for a point that was given none
    uint32_t revision = 0;
    uint32_t invalidations = 0;  // by the host
};

struct Mesh {
    MeshSummary summary;
    MeshWords copy;  // empty unless World::keeps_meshes
    uint32_t users = 0;
};

struct AlphaMap {
    AlphaMapData shape;    // with no pointers
    List<uint8_t> texels;  // alpha, or r, g, b and alpha; empty unless World::keeps_alpha_maps
    uint32_t users = 0;
    uint32_t revision = 0;

    AlphaMapData data() const;
};

// Bits of a caster's edits.
enum CasterEdit : uint8_t {
    kCasterAdded = 1,
    kCasterRemoved = 2,  // with kCasterAdded, in either order: ask the slot which came last
    kCasterMoved = 4,
    kCasterOptions = 8,    // its bounds, layers or last cascade
    kCasterGeometry = 16,  // or the texels of its alpha map
    kCasterPosed = 32,
    kCasterTouched = 64,
};

struct Caster {
    CasterOptions options;
    bool gpu_posed = false;  // a back end has its positions, and options.bounds hold them
    Geometry geometry;       // with no mesh if only the host can draw it
    Extent extent;           // of its pose, or else its mesh; empty if it has neither
    List<float> pose;        // x, y, z for each vertex; empty for none

    // Before the transform.
    Box bounds() const;
};

// How many casters there are of the kinds that decide what a frame needs.
struct CasterCensus {
    uint32_t bare = 0;  // with no geometry
    uint32_t translucent = 0;
    uint32_t capped = 0;   // with a last cascade
    uint32_t unposed = 0;  // with a mesh, but no positions
};

// Its callers have checked every handle and argument.
class World {
public:
    LightId add_light(const LightOptions& options);
    void set_light(LightId id, const LightOptions& options);
    void invalidate_light(uint32_t index) { ++lights_[index].invalidations; }
    void remove_light(LightId id);

    MeshId add_mesh(const MeshWords& words);
    void remove_mesh(MeshId id);

    AlphaMapId add_alpha_map(const AlphaMapData& data);
    void set_alpha_map(AlphaMapId id, const AlphaMapData& data);
    void remove_alpha_map(AlphaMapId id);

    CasterId add_caster(const CasterOptions& options);
    void set_caster(CasterId id, const CasterOptions& options);
    void move_caster(CasterId id, const Matrix& transform) {
        casters_[id.index].options.transform = transform;
        note(id, kCasterMoved);
    }
    void set_geometry(CasterId id, const Geometry& geometry, bool gpu_posed);
    void set_pose(CasterId id, const Strided<float>& positions, const Extent& extent);
    void note(CasterId id, uint8_t edits) {
        ++caster_revisions_[id.index];
        caster_edits_.mark(id.index, edits);
    }
    void remove_caster(CasterId id);

    // Around each plan.
    void open();
    void close(bool committed);

    const Slots<LightId, Light>& lights() const { return lights_; }
    const Slots<MeshId, Mesh>& meshes() const { return meshes_; }
    const Slots<AlphaMapId, AlphaMap>& alpha_maps() const { return alpha_maps_; }
    const Slots<CasterId, Caster>& casters() const { return casters_; }
    uint32_t caster_revision(uint32_t slot) const { return caster_revisions_[slot]; }
    uint32_t suns() const { return suns_; }
    const CasterCensus& census() const { return census_; }

    // Since the last commit, while a plan is open. Lights are few: compare their revisions.
    const EditLog& caster_edits() const { return caster_edits_; }
    std::span<const uint32_t> edited_meshes() const { return mesh_edits_.slots(); }
    std::span<const uint32_t> edited_alpha_maps() const { return alpha_map_edits_.slots(); }

    // For a method that reads them after they were added.
    bool keeps_meshes = false;
    bool keeps_alpha_maps = false;

private:
    // `change` is 1 or -1.
    void count(const Caster& caster, int change);

    Slots<LightId, Light> lights_;
    Slots<MeshId, Mesh> meshes_;
    Slots<AlphaMapId, AlphaMap> alpha_maps_;
    Slots<CasterId, Caster> casters_;
    List<uint32_t> caster_revisions_;  // apart, so that touching a caster need not fetch it
    EditLog caster_edits_;
    EditLog mesh_edits_;
    EditLog alpha_map_edits_;
    CasterCensus census_;
    uint32_t suns_ = 0;
};

}  // namespace gnomon::detail
