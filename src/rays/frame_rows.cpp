#include "rays/frame_rows.h"

#include "receiver/receiver_data.h"
#include "world/reach.h"

namespace gnomon::detail::rays {
namespace {

uint32_t face_flags(Cull cull, const Conventions& conventions) {
    // A left-handed picture is the mirror image of a right-handed one.
    const bool normal_is_front = (conventions.front_face == Winding::CounterClockwise) ==
                                 (conventions.handedness == Handedness::Right);
    return (normal_is_front ? 0 : GNOMON_FRONT_IS_BEHIND) |
           (cull == Cull::Front ? GNOMON_CULLS_FRONT : 0) |
           (cull == Cull::Back ? GNOMON_CULLS_BACK : 0);
}

uint32_t shape_flags(const LightOptions& light) {
    const uint32_t sides = light.two_sided ? 0 : GNOMON_ONE_SIDED;
    return light.shape == LightShape::Rectangle ? GNOMON_IS_RECTANGLE | sides
           : light.shape == LightShape::Disc    ? GNOMON_IS_DISC | sides
           : light.shape == LightShape::Tube    ? GNOMON_IS_TUBE
                                                : 0;
}

uint32_t filter_flags(const LightOptions& light, Effort effort) {
    const bool full = effort == Effort::Full || light.method == Method::Rays;
    if (light.filter.kind == Filter::Hard) {
        return 0;
    }
    if (is_soft(light)) {
        return GNOMON_OVER_LIGHT | GNOMON_IS_INSET | shape_flags(light) |
               (full ? 0 : GNOMON_SPARSE);
    }
    return full ? GNOMON_OVER_PIXEL : GNOMON_IS_INSET;
}

}  // namespace

std::array<Row, GNOMON_SOURCE_ROWS> source_rows(const Light& light, uint32_t traces, Effort effort,
                                                const Conventions& conventions,
                                                const dvec3& origin) {
    const LightOptions& options = light.options;
    std::array<Row, GNOMON_SOURCE_ROWS> rows;
    if (traces == 0) {
        return rows;
    }
    const bool sun = options.type == LightType::Sun;
    const uint32_t flags = traces | (sun ? GNOMON_IS_SUN : 0) | filter_flags(options, effort) |
                           face_flags(options.cull, conventions);
    const dvec3& direction = light.direction;
    rows[GNOMON_SOURCE_PLACE] = row_of(sun ? -direction : to_vec(options.position) - origin, flags);
    rows[GNOMON_SOURCE_REACH] = row_of(
        {bounded(options.range), sun ? std::tan(0.5F * options.angular_diameter) : options.radius,
         options.filter.darkness},
        options.filter.min_visibility);
    // A little past the rim, where the host's own test may round the other way.
    rows[GNOMON_SOURCE_CONE] = row_of(direction, options.type == LightType::Spot
                                                     ? std::cos(0.5F * options.cone_angle) - 1e-3F
                                                     : -2.0F);

    dvec3 across = unit_or_zero(to_vec(options.width_axis));
    if (options.shape != LightShape::Tube) {
        across = unit_or_zero(across - direction * dot(across, direction));
    }
    // A tube turns to face each receiver, so only its thickness counts.
    const dvec3 upward =
        options.shape == LightShape::Tube ? dvec3(1.0, 0.0, 0.0) : cross(direction, across);
    rows[GNOMON_SOURCE_WIDTH] = row_of(across * (0.5 * options.width), options.layers);
    rows[GNOMON_SOURCE_HEIGHT] = row_of(upward * (0.5 * options.height), 0U);
    return rows;
}

std::array<Row, GNOMON_EYE_ROWS> eye_rows(const Eye& eye, const Conventions& conventions,
                                          const dvec3& origin) {
    // A host may rebuild positions from a depth buffer. Unless that is reversed, its steps are
    // 2^-24 of the range everywhere, and they grow in metres as the square of the depth.
    constexpr double kDepthStep = 0x1p-22;
    const bool perspective = eye.pixel_per_depth > 0.0;
    const bool fine = conventions.reversed_z && conventions.depth_range == DepthRange::ZeroToOne;
    const double fixed = perspective ? 0.0 : (eye.far - eye.near) * kDepthStep;
    const double quadratic = perspective && !fine && eye.near > 0.0 ? kDepthStep / eye.near : 0.0;

    std::array<Row, GNOMON_EYE_ROWS> rows;
    const auto row = [](const dvec3& xyz, double w) {
        return row_of(xyz, static_cast<float>(bounded(w)));
    };
    rows[GNOMON_EYE_PLACE] = row(eye.position - origin, eye.pixel_at_zero);
    rows[GNOMON_EYE_FORWARD] = row(eye.forward, eye.pixel_per_depth);
    rows[GNOMON_EYE_RIGHT] = row(eye.right, fixed);
    rows[GNOMON_EYE_UP] = row(eye.up, quadratic);
    return rows;
}

// It looks straight down, without perspective, and its pixels are a millimetre wide.
std::array<Row, GNOMON_EYE_ROWS> stand_in_eye_rows() {
    return eye_rows({.forward = {0.0, -1.0, 0.0},
                     .right = {1.0, 0.0, 0.0},
                     .up = {0.0, 0.0, -1.0},
                     .pixel_at_zero = 1e-3},
                    {}, {});
}

}  // namespace gnomon::detail::rays
