#include "renderer/classic_fit.h"

#include <algorithm>

#include <glm/ext/matrix_transform.hpp>

namespace gnomon::renderer {
namespace {

constexpr int kCascades = 4;
constexpr double kSplitWeight = 0.85;
constexpr double kStep = 1.189207115;  // four to an octave
constexpr double kBorderTexels = 6.0;  // for the kernel and the normal offset

glm::dmat4 looking_along(const glm::dvec3& direction) {
    const glm::dvec3 up = std::abs(direction.y) > 0.99 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0);
    return glm::lookAt(glm::dvec3(0.0), direction, up);
}

// Sizes change in steps, so that a moving camera or caster seldom resizes a texel.
double step_up(double metres) {
    return std::pow(kStep, std::floor(std::log(std::max(metres, 1e-9)) / std::log(kStep)) + 1.0);
}

// The box of the casters and of their shadows, within the scene. It sets the shadow distance.
scene::Bounds shadowed_part(const scene::Bounds& contents, const scene::Bounds& casters,
                            const glm::dvec3& direction) {
    const glm::dvec3 room = glm::mix(casters.max - contents.min, contents.max - casters.min,
                                     glm::greaterThan(direction, glm::dvec3(0.0)));
    const glm::dvec3 reach = room / glm::max(glm::abs(direction), 1e-12);
    const glm::dvec3 sweep = direction * std::min({reach.x, reach.y, reach.z});
    return {glm::max(contents.min, casters.min + glm::min(sweep, 0.0)),
            glm::min(contents.max, casters.max + glm::max(sweep, 0.0))};
}

// The smallest sphere around a slice of the frustum, whose size no turn of the camera changes.
Sphere slice_sphere(const View& view, double near, double far) {
    const double near_radius = glm::length(view.half_size_at(near));
    const double far_radius = glm::length(view.half_size_at(far));
    const double lean = (far_radius * far_radius - near_radius * near_radius) / (far - near);
    const double depth = std::min(0.5 * (near + far + lean), far);
    return {view.origin + view.forward * depth, std::hypot(far - depth, far_radius)};
}

ClassicView fit_cascade(const glm::dmat4& light_from_world, const scene::Bounds& casters,
                        const Sphere& sphere) {
    const glm::dvec3 centre(light_from_world * glm::dvec4(sphere.centre, 1.0));
    // Along an axis on which the casters are narrower than the slice, only they are covered.
    const scene::Bounds box = transformed(casters, light_from_world);
    glm::dvec2 middle(centre);
    glm::dvec2 width(2.0 * sphere.radius);
    for (int axis = 0; axis < 2; ++axis) {
        const double needed = step_up(box.max[axis] - box.min[axis]);
        if (needed >= width[axis]) continue;
        width[axis] = needed;
        middle[axis] = 0.5 * (box.min[axis] + box.max[axis]);
    }
    const glm::dvec2 texels = width / (kClassicSunSize - 2.0 * kBorderTexels);
    const double texel = std::max(texels.x, texels.y);
    const glm::dvec2 snapped = glm::round(middle / texels) * texels;
    // From the nearest caster in the scene to the far side of the slice.
    const double near = -box.max.z - texel;
    const double far = std::max(near + texel, sphere.radius - centre.z);
    const glm::dmat4 projection = orthographic(0.5 * kClassicSunSize * texels, near, far);
    return {
        .clip_from_world = glm::translate(projection, glm::dvec3(-snapped, 0.0)) * light_from_world,
        .texel = texel,
        .needed = true};
}

ClassicViews fit_sun(const scene::PosedLight& sun, const View& view, const scene::Bounds& contents,
                     const scene::Bounds& casters) {
    const scene::Bounds seen =
        transformed(shadowed_part(contents, casters, sun.direction), view.view_from_world);
    if (-seen.min.z <= view.near || -seen.max.z >= view.far) return {};
    const double near = std::max(view.near, step_up(-seen.max.z) / kStep);
    const double far = std::min(view.far, step_up(-seen.min.z));

    ClassicViews views;
    double start = near;
    for (int i = 0; i < kCascades; ++i) {
        const double share = (i + 1.0) / kCascades;
        const double end = glm::mix(glm::mix(near, far, share), near * std::pow(far / near, share),
                                    view.parallel ? 0.0 : kSplitWeight);
        views[i] =
            fit_cascade(looking_along(sun.direction), casters, slice_sphere(view, start, end));
        views[i].far_depth = start = end;
    }
    return views;
}

ClassicView fit_face(const glm::dvec3& position, const glm::dvec3& direction, double tangent,
                     double range, const View& view) {
    const double half_size = tangent / (1.0 - 2.0 * kBorderTexels / kClassicLampSize);
    const glm::dmat4 face_from_world = glm::translate(looking_along(direction), -position);
    const scene::Bounds pyramid{{-tangent * range, -tangent * range, -range},
                                {tangent * range, tangent * range, 0.0}};
    return {.clip_from_world =
                perspective(glm::dvec2(half_size), range * 1e-5, range) * face_from_world,
            .texel = 2.0 * half_size / kClassicLampSize,
            .needed = view.frustum.touches(transformed(pyramid, glm::inverse(face_from_world)))};
}

}  // namespace

bool uses_cube(const scene::Light& light) {
    return light.type == scene::LightType::Point ||
           (light.type == scene::LightType::Spot && light.outer_cone > glm::radians(75.0));
}

ClassicViews fit_classic(const scene::PosedLight& light, const View& view,
                         const scene::Bounds& contents, const scene::Bounds& casters) {
    const auto [centre, radius] = reach_of(light);
    if (casters.empty() || !view.frustum.touches(centre, radius)) return {};
    if (light.light.type == scene::LightType::Sun) return fit_sun(light, view, contents, casters);

    const glm::dvec3 farthest =
        glm::max(glm::abs(contents.min - light.position), glm::abs(contents.max - light.position));
    const double range = std::min(light.light.range, glm::length(farthest));
    if (!uses_cube(light.light)) {
        return {fit_face(light.position, light.direction, std::tan(light.light.outer_cone), range,
                         view)};
    }
    ClassicViews views;
    for (int face = 0; face < 6; ++face) {
        glm::dvec3 direction(0.0);
        direction[face / 2] = face % 2 == 0 ? 1.0 : -1.0;
        views[face] = fit_face(light.position, direction, 1.0, range, view);
    }
    return views;
}

}  // namespace gnomon::renderer
