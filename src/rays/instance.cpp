#include "rays/instance.h"

#include "base/hints.h"
#include "rays/mesh_tree.h"

namespace gnomon::detail::rays {
namespace {

// A flat matrix is thickened by this much. Its inverse in floats then errs by as much again.
constexpr double kLeastThickness = 3e-4;

// Its columns are the rows of the inverse, times the determinant.
dmat3 cofactors_of(const dmat3& m) {
    return {cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])};
}

dvec3 squared_lengths(const dmat3& m) {
    return {dot(m[0], m[0]), dot(m[1], m[1]), dot(m[2], m[2])};
}

GNOMON_FLATTEN bool is_nearly_flat(const dmat3& m) {
    const double volume = determinant(m);
    const double longest = max_component(squared_lengths(m));
    return volume * volume <= 1e-6 * longest * longest * longest;
}

// Rays go into the mesh's space, so a matrix that flattens it needs an inverse all the same.
// False if it leaves no area.
bool thicken(dmat3& m) {
    const dvec3 squares = squared_lengths(m);
    const double longest = max_component(squares);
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
    const double area = std::sqrt(dot(squared_lengths(cofactors), dvec3(1.0)));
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

Float4 clamped(Float4 v, float limit) {
    return lesser(greater(v, splat(-limit)), splat(limit));
}

// The sizes of a matrix's entries, by column.
using Spans = std::array<Float4, 3>;

Aabb world_bounds(const vec3& half, float roundness, const Spans& spans, Float4 middle) {
    const Float4 x = spans[0] * half.x;
    const Float4 y = spans[1] * half.y;
    const Float4 z = spans[2] * half.z;
    const Float4 squares = x * x + y * y + z * z + splat(std::numeric_limits<float>::min());
    const Float4 round =
        to_float4({std::sqrt(squares[0]), std::sqrt(squares[1]), std::sqrt(squares[2])});
    // With room for all the rounding here.
    const Float4 reach =
        lesser(x + y + z, round * roundness) * (1.0F + 0x1p-20F) + magnitude(middle) * 0x1.1p-23F;
    // Within these limits, no area overflows a float.
    return {clamped(middle - reach, 1e15F), clamped(middle + reach, 1e15F)};
}

// `linear` has an inverse, and `place` is where the pivot goes. False if doubles cannot hold it.
GNOMON_FLATTEN bool write_transform(const dmat3& linear, const dvec3& place, const Box& own,
                                    const Stored& stored, Instance& instance) {
    const dmat3 cofactors = cofactors_of(linear);
    const double scale = 1.0 / dot(linear[0], cofactors[0]);
    const auto span_of = [&](int axis) { return magnitude(to_float4(linear[axis])); };
    const Spans spans{span_of(0), span_of(1), span_of(2)};
    const dvec3 middle = linear * (own.centre() - dvec3(stored.pivot)) + place;
    instance.bounds = world_bounds(own.size() * 0.5, stored.roundness, spans, to_float4(middle));

    const vec3 lengths = vec3::each([&](int axis) { return largest_of_three(spans[axis]); });
    const auto exponent = [&](const vec3& offset) {
        return std::min((bits_of(dot(lengths, offset)) >> 23) + 1, 254U);
    };
    instance.rows[GNOMON_INSTANCE_MATERIAL].y |=
        exponent(max(-own.min, own.max)) << GNOMON_REACH_SHIFT | exponent(abs(stored.pivot))
                                                                     << GNOMON_PIVOT_SHIFT;

    const vec3 anchor = high_part(place);
    const dvec3 slip = dvec3(anchor) - place;
    const auto write_row = [&](int axis) {
        const dvec3 row = cofactors[axis] * scale;
        const vec4 words(row, dot(row, slip));
        instance.rows[GNOMON_INSTANCE_INVERSE + axis] =
            std::bit_cast<Row>(clamped(Float4{words.x, words.y, words.z, words.w}, 1e30F));
    };
    write_row(0);
    write_row(1);
    write_row(2);
    instance.rows[GNOMON_INSTANCE_ANCHOR] = row_of(anchor, stored.root);
    return std::isfinite(scale);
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
        (is_nearly_flat(linear) && !thicken(linear))) {
        return false;
    }

    const Box own = caster.gpu_posed ? to_box(caster.options.bounds)
                                     : Box{caster.extent.min, caster.extent.max};
    return write_transform(linear, place, own, stored, instance);
}

}  // namespace gnomon::detail::rays
