// What casters are made of: triangle meshes, alpha maps, and the Geometry that joins them. Rays and
// back ends draw from these. A host that draws its own casters into the atlas needs none of them.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

#include "gnomon/light.h"

#pragma push_macro("Status")
#undef Status

namespace gnomon {

using MeshId = Handle<struct MeshTag>;
using AlphaMapId = Handle<struct AlphaMapTag>;

// A view of a triangle list's indices. The default is none: each three vertices are a triangle.
class Indices {
public:
    Indices() = default;
    Indices(const uint16_t* first, size_t count) : data_(first), size_(count), width_(2) {}
    Indices(const uint32_t* first, size_t count) : data_(first), size_(count), width_(4) {}
    // From a vector, array or span of uint16_t or uint32_t.
    template <class Range, class First = decltype(std::data(std::declval<const Range&>())),
              class = std::enable_if_t<std::is_convertible_v<First, const uint16_t*> ||
                                       std::is_convertible_v<First, const uint32_t*>>>
    Indices(const Range& range) : Indices(std::data(range), std::size(range)) {}

    const void* data() const { return data_; }
    size_t size() const { return size_; }
    uint32_t width() const { return width_; }  // bytes in each: 2, 4, or 0 for none

    // The vertex at a corner, counted over all triangles. With no indices, that is the corner.
    uint32_t operator[](size_t corner) const {
        return width_ == 4   ? static_cast<const uint32_t*>(data_)[corner]
               : width_ == 2 ? static_cast<const uint16_t*>(data_)[corner]
                             : static_cast<uint32_t>(corner);
    }

private:
    const void* data_ = nullptr;
    size_t size_ = 0;
    uint32_t width_ = 0;
};

// Views of the host's arrays, which a call copies at once. Strides are in bytes; 0 is tightly
// packed. Every value must be finite.
struct MeshData {
    Indices indices;
    uint32_t vertex_count = 0;         // up to 67,108,864
    const float* positions = nullptr;  // x, y, z; null if every caster supplies posed positions
    uint32_t position_stride = 0;
    const float* uvs = nullptr;  // u, v, already transformed; for alpha maps
    uint32_t uv_stride = 0;
    const float* alphas = nullptr;  // optional vertex alpha
    uint32_t alpha_stride = 0;
    const float* colors = nullptr;  // optional linear r, g, b; they tint what passes through
    uint32_t color_stride = 0;

    size_t triangle_count() const {
        return (indices.width() != 0 ? indices.size() : vertex_count) / 3;
    }
};

enum class Wrap : uint8_t { Repeat, Mirror, Clamp };

// Copied at once. For RGBA8 pixels, point `alpha` at the first alpha and give a stride of 4.
struct AlphaMapData {
    const uint8_t* alpha = nullptr;
    uint32_t width = 0;  // up to 16,384
    uint32_t height = 0;
    uint32_t stride = 1;  // bytes between texels; rows follow one another
    Wrap wrap_u = Wrap::Repeat;
    Wrap wrap_v = Wrap::Repeat;
    bool nearest = false;
    const uint8_t* rgb = nullptr;  // optional sRGB tint, three bytes, at the same stride
};

// A caster's mesh and material. At each point of the surface,
//
//     alpha = opacity x the map's alpha x vertex alpha,   and a = alpha if `blended`, else 1.
//
// Where alpha is under the cutoff there is no surface. Elsewhere it multiplies the light by
//
//     (1 - a) + a x tint x the map's rgb x vertex colour.
//
// Translucent casters go to rays where the host's shaders hold rays, whatever the light's method.
// Without rays they cast a whole shadow in maps, where that product's luminance is under one half.
struct Geometry {
    MeshId mesh;
    float alpha_cutoff = 0.0F;  // 0 cuts nothing
    AlphaMapId alpha_map;       // needs a mesh with uvs
    bool blended = false;
    float opacity = 1.0F;         // 0 to 1
    std::array<float, 3> tint{};  // transmission x base colour: linear, 0 to 1

    bool translucent() const { return blended || tint != std::array<float, 3>{}; }
    bool operator==(const Geometry&) const = default;
};

namespace detail {
struct MeshWords;
}

// A mesh that has been checked and has had its slow work done, so that adding it is a copy. It owns
// its data, and may be added to any number of planners.
class GNOMON_API PreparedMesh {
public:
    PreparedMesh();  // holds no mesh
    PreparedMesh(PreparedMesh&&) noexcept;
    PreparedMesh& operator=(PreparedMesh&&) noexcept;
    ~PreparedMesh();

    // For passing to another process or a web worker; valid while this object lives. It is no file
    // format: only the same release of the library reads it.
    std::span<const std::byte> bytes() const;
    // Copies the bytes. Refuses any that `bytes` did not give.
    static Result<PreparedMesh> from_bytes(std::span<const std::byte> bytes,
                                           const CpuAllocator& allocator = {});

private:
    friend struct detail::MeshWords;
    std::unique_ptr<detail::MeshWords> words_;
};

// Checks and copies the mesh, and builds what `methods` need of it, which must include all of
// PlannerOptions::methods of the planners that will take it. Any thread may call it at any time.
GNOMON_API Result<PreparedMesh> prepare_mesh(const MeshData& data, MethodSet methods,
                                             const CpuAllocator& allocator = {});

// A mesh at rest and its joints. Strides are in bytes; 0 is tightly packed.
struct SkinData {
    uint32_t vertex_count = 0;
    const float* positions = nullptr;  // x, y, z
    uint32_t position_stride = 0;
    const uint16_t* joints = nullptr;  // `influences` indices for each vertex
    uint32_t joint_stride = 0;
    const float* weights = nullptr;  // as many; used as they are, so they should sum to 1
    uint32_t weight_stride = 0;
    uint32_t influences = 4;  // 1 to 8
};

// Linear blend skinning, for hosts that otherwise skin only in a shader. `joint_matrices` has 16
// floats for each joint, column-major, with the inverse bind matrix multiplied in. Writes x, y, z
// for each vertex to `posed`, as Planner::set_pose takes them. Any thread may call it. Refuses a
// short `posed`, and a joint with a weight but no matrix.
GNOMON_API Status skin_positions(const SkinData& skin, std::span<const float> joint_matrices,
                                 std::span<float> posed);

}  // namespace gnomon

#pragma pop_macro("Status")
