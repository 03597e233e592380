#include "rays/instance.h"

#include "rays/mesh_tree.h"

namespace gnomon::detail::rays {
namespace {

// A flat matrix is thickened by this much. Its inverse in floats then errs by as much again.
constexpr double kLeastThickness = 3e-4;

// Its columns are the rows of the inverse, times the determinant.
dmat3 cofactors_of(const dmat3& m) {
    return {cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])};
}

double squared_norm(const dmat3& m) {
    return dot(m[0], m[0]) + dot(m[1], m[1]) + dot(m[2], m[2]);
}

// Rays go into the mesh's space, so a matrix that flattens it needs an inverse all the same.
// False if it leaves no area.
bool make_invertible(dmat3& m) {
    const dvec3 squares(dot(m[0], m[0]), dot(m[1], m[1]), dot(m[2], m[2]));
    const double longest = max_component(squares);
    const double volume = determinant(m);
    if (volume * volume > 1e-6 * longest * longest * longest) {
        return true;
    }
    // Scale along the mesh's own axes costs floats nothing, so only the directions are judged.
    double shortest = longest;
    for (int axis = 0; axis < 3; ++axis) {
        shortest = squares[axis] > 1e-24 * longest ? std::min(shortest, squares[axis]) : shortest;
    }
    dvec3 scales;
    for (int axis = 0; axis < 3; ++axis) {
        const bool flat = squares[axis] <= 1e-24 * longest;
        scales[axis] = flat ? std::sqrt(shortest) * kLeastThickness : std::sqrt(squares[axis]);
        m[axis] = flat ? dvec3(0.0) : m[axis] / scales[axis];
    }
    // The cofactors of a flat matrix take the direction that it loses to its plane's normal.
    const dmat3 cofactors = cofactors_of(m);
    const double area = std::sqrt(squared_norm(cofactors));
    if (area < 1e-7) {
        return false;
    }
    const double thickness = determinant(m) / area;
    const double added =
        std::copysign(std::max(kLeastThickness - std::abs(thickness), 0.0), thickness);
    for (int axis = 0; axis < 3; ++axis) {
        m[axis] = (m[axis] + cofactors[axis] * (added / area)) * scales[axis];
    }
    return true;
}

// False if nothing is left of the surface.
bool write_material(const Caster& caster, const MeshSummary& mesh, uint32_t map,
                    Instance& instance) {
    const Geometry& geometry = caster.geometry;
    if (geometry.opacity < geometry.alpha_cutoff ||
        (geometry.blended && geometry.opacity == 0.0F)) {
        return false;
    }
    const bool cut = geometry.alpha_cutoff > 0.0F && (map != 0 || mesh.has_alphas != 0);
    const uint32_t flags = leaf_rows_of(mesh) | (cut ? GNOMON_IS_CUT_OUT : 0) |
                           (mesh.has_alphas != 0 || mesh.has_colors != 0 ? GNOMON_HAS_COLORS : 0) |
                           (geometry.blended ? GNOMON_IS_BLENDED : 0);
    const float cutoff = cut ? geometry.alpha_cutoff / geometry.opacity : 0.0F;
    instance.rows[GNOMON_INSTANCE_MATERIAL] = {caster.options.layers, flags, bits_of(cutoff), map};
    instance.rows[GNOMON_INSTANCE_TINT] =
        row_of({geometry.tint[0], geometry.tint[1], geometry.tint[2]}, geometry.opacity);
    return true;
}

Aabb world_bounds(const Box& own, double roundness, const dmat3& linear, const dvec3& middle) {
    const dvec3 half = own.size() * 0.5;
    const dvec3 x = linear[0] * half.x;
    const dvec3 y = linear[1] * half.y;
    const dvec3 z = linear[2] * half.z;
    const dvec3 squares = x * x + y * y + z * z;
    const dvec3 round = dvec3::each([&](int axis) { return roundness * std::sqrt(squares[axis]); });
    dvec3 reach = min(abs(x) + abs(y) + abs(z), round);
    reach += (abs(middle) + reach) * 0x1p-23;
    // Within these limits, no area overflows a float.
    return {to_float4(clamp(middle - reach, -1e15, 1e15)),
            to_float4(clamp(middle + reach, -1e15, 1e15))};
}

}  // namespace

float roundness_of(const MeshWords& mesh) {
    const MeshData data = mesh.data();
    const Aabb bounds{to_float4(mesh.summary().extent.min), to_float4(mesh.summary().extent.max)};
    const Float4 per_size = splat(1.0F) / greater(bounds.size(), splat(1e-30F));
    float farthest = 0.0F;
    for (uint32_t vertex = 0; vertex < data.vertex_count; ++vertex) {
        const Float4 point = position_of(data.positions, vertex);
        const Float4 place = ((point - bounds.low) + (point - bounds.high)) * per_size;
        const Float4 squares = place * place;
        farthest = std::max(farthest, squares[0] + squares[1] + squares[2]);
    }
    return std::min(std::sqrt(farthest) * 1.0001F, kBoxRoundness);
}

bool make_instance(const Caster& caster, const MeshSummary& mesh, const Stored& stored,
                   const dvec3& centre, Instance& instance) {
    const Matrix& t = caster.options.transform;
    dmat3 linear{dvec3(t[0], t[1], t[2]), dvec3(t[4], t[5], t[6]), dvec3(t[8], t[9], t[10])};
    const dvec3 pivot = stored.pivot;
    const dvec3 place = linear * pivot + (dvec3(t[12], t[13], t[14]) - centre);
    if (caster.options.layers == 0 || !write_material(caster, mesh, stored.map, instance) ||
        !make_invertible(linear)) {
        return false;
    }

    const Box own = caster.gpu_posed ? to_box(caster.options.bounds)
                                     : Box{caster.extent.min, caster.extent.max};
    instance.bounds =
        world_bounds(own, stored.roundness, linear, linear * (own.centre() - pivot) + place);

    const vec3 lengths(max_component(abs(linear[0])), max_component(abs(linear[1])),
                       max_component(abs(linear[2])));
    const auto exponent = [&](const vec3& offset) {
        return std::min((bits_of(dot(lengths, offset)) >> 23) + 1, 254U);
    };
    instance.rows[GNOMON_INSTANCE_MATERIAL].y |= exponent(max(abs(own.min), abs(own.max)))
                                                     << GNOMON_REACH_SHIFT |
                                                 exponent(abs(stored.pivot)) << GNOMON_PIVOT_SHIFT;

    const vec3 anchor = high_part(place);
    const dvec3 slip = dvec3(anchor) - place;
    const dmat3 cofactors = cofactors_of(linear);
    const double scale = 1.0 / dot(linear[0], cofactors[0]);
    for (int axis = 0; axis < 3; ++axis) {
        const dvec3 row = clamp(cofactors[axis] * scale, -1e30, 1e30);
        instance.rows[GNOMON_INSTANCE_INVERSE + axis] =
            row_of(row, static_cast<float>(std::clamp(dot(row, slip), -1e30, 1e30)));
    }
    instance.rows[GNOMON_INSTANCE_ANCHOR] = row_of(anchor, stored.root);
    return std::isfinite(scale);
}

}  // namespace gnomon::detail::rays
