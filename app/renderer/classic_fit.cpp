#include "renderer/classic_fit.h"

#include <algorithm>

#include <glm/ext/matrix_transform.hpp>

namespace gnomon::renderer {
namespace {

constexpr int kCascades = 4;
constexpr double kSplitWeight = 0.85;
constexpr double kBorderTexels = 6.0;  // for the kernel and the normal offset

glm::dmat4 looking_along(const glm::dvec3& direction) {
    const glm::dvec3 up = std::abs(direction.y) > 0.99 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0);
    return glm::lookAt(glm::dvec3(0.0), direction, up);
}

// The smallest sphere around a slice of the frustum, whose size no turn of the camera changes.
Sphere slice_sphere(const View& view, double near, double far) {
    const double near_radius = glm::length(view.half_size_at(near));
    const double far_radius = glm::length(view.half_size_at(far));
    const double lean = (far_radius * far_radius - near_radius * near_radius) / (far - near);
    const double depth = std::min(0.5 * (near + far + lean), far);
    return {view.origin + view.forward * depth, std::hypot(far - depth, far_radius)};
}

ClassicView fit_cascade(const glm::dmat4& light_from_world, const scene::Bounds& contents,
                        const Sphere& sphere) {
    const double texel = 2.0 * sphere.radius / (kClassicSunSize - 2.0 * kBorderTexels);
    const glm::dvec3 centre(light_from_world * glm::dvec4(sphere.centre, 1.0));
    const glm::dvec2 snapped = glm::round(glm::dvec2(centre) / texel) * texel;
    // From the nearest caster in the scene to the far side of the slice.
    const double near = -transformed(contents, light_from_world).max.z - texel;
    const double far = std::max(near + texel, sphere.radius - centre.z);
    const glm::dmat4 projection =
        orthographic(glm::dvec2(0.5 * kClassicSunSize * texel), near, far);
    return {
        .clip_from_world = glm::translate(projection, glm::dvec3(-snapped, 0.0)) * light_from_world,
        .texel = texel,
        .needed = true};
}

ClassicViews fit_sun(const scene::PosedLight& sun, const View& view,
                     const scene::Bounds& contents) {
    const scene::Bounds seen = transformed(contents, view.view_from_world);
    if (-seen.min.z <= view.near || -seen.max.z >= view.far) return {};
    // Clipped to the scene in steps, so that a moving camera seldom resizes a texel.
    const auto steps = [](double depth) { return 4.0 * std::log2(std::max(depth, 1e-9)); };
    const double near = std::max(view.near, std::exp2(std::floor(steps(-seen.max.z)) / 4.0));
    const double far = std::min(view.far, std::exp2(std::floor(steps(-seen.min.z) + 1.0) / 4.0));

    ClassicViews views;
    double start = near;
    for (int i = 0; i < kCascades; ++i) {
        const double share = (i + 1.0) / kCascades;
        const double end = glm::mix(glm::mix(near, far, share), near * std::pow(far / near, share),
                                    view.parallel ? 0.0 : kSplitWeight);
        views[i] =
            fit_cascade(looking_along(sun.direction), contents, slice_sphere(view, start, end));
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
                         const scene::Bounds& contents) {
    const auto [centre, radius] = reach_of(light);
    if (contents.empty() || !view.frustum.touches(centre, radius)) return {};
    if (light.light.type == scene::LightType::Sun) return fit_sun(light, view, contents);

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
