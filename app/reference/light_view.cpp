#include "reference/light_view.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gnomon::reference {
namespace {

using scene::LightShape;

// Rays stop this share short of a shape, so that a fitting modelled on it is not in the way.
constexpr double kClearance = 1e-5;

// Point `i` of `count`, spread evenly over the unit square: a Fibonacci lattice. Multiples of
// irrational numbers spread the seeds' shifts evenly over any patch of pixels.
glm::dvec2 lattice(size_t i, size_t count, const glm::ivec2& seed) {
    const double shift =
        glm::fract(0.5 + seed.x * std::numbers::sqrt2 + seed.y * std::numbers::sqrt3);
    const double start = seed.x * 0.7548776662 + seed.y * 0.5698402910;
    return {(i + shift) / count, glm::fract(start + i * (2.0 - std::numbers::phi))};
}

glm::dvec2 on_circle(double turns) {
    return {std::cos(glm::two_pi<double>() * turns), std::sin(glm::two_pi<double>() * turns)};
}

glm::dvec3 square_to(const glm::dvec3& axis) {
    const glm::dvec3 other = std::abs(axis.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    return glm::normalize(glm::cross(axis, other));
}

// A sun or a sphere is a cap of the sky, on which equal steps in height are equal in solid angle.
void spread_over_cap(const scene::PosedLight& light, const glm::dvec3& point,
                     const glm::ivec2& seed, std::span<LightSample> samples) {
    const LightSample centre = centre_of(light, point);
    const bool sun = light.light.type == scene::LightType::Sun;
    const double angular_radius = sun ? light.angular_diameter / 2.0
                                      : std::asin(std::min(light.radius / centre.distance, 1.0));
    const double cap_height = 1.0 - std::cos(angular_radius);
    const glm::dvec3 across = square_to(centre.direction);
    const glm::dvec3 up = glm::cross(centre.direction, across);
    for (size_t i = 0; i < samples.size(); ++i) {
        const glm::dvec2 at = lattice(i, samples.size(), seed);
        const double height = at.x * cap_height;
        const double sine = std::sqrt(height * (2.0 - height));
        const glm::dvec2 spoke = sine * on_circle(at.y);
        samples[i] = {(1.0 - height) * centre.direction + spoke.x * across + spoke.y * up};
        if (sun) continue;
        const double miss = centre.distance * sine;  // rays stop at the sphere's surface
        samples[i].distance = centre.distance * (1.0 - height) -
                              std::sqrt(std::max(light.radius * light.radius - miss * miss, 0.0));
    }
}

// A patch at `offset` from the point, whose normal is `area` long, subtends area x cosine / d^2.
LightSample towards_patch(const glm::dvec3& offset, const glm::dvec3& area) {
    const double distance = glm::length(offset);
    const double subtended = -glm::dot(area, offset) / (distance * distance * distance);
    return {offset / distance, distance * (1.0 - kClearance), subtended > 0.0 ? subtended : 0.0};
}

// The normal of the side of a rectangle or a disc that can shine on the point.
glm::dvec3 shining_side(const scene::PosedLight& light, const glm::dvec3& point) {
    const bool behind = glm::dot(point - light.position, light.direction) < 0.0;
    return behind && light.light.two_sided ? -light.direction : light.direction;
}

LightSample on_panel(const scene::PosedLight& light, const glm::dvec3& point, glm::dvec2 at) {
    const glm::dvec2 size{light.light.width, light.light.height};
    if (light.light.shape == LightShape::Disc) {
        at = 0.5 + 0.5 * std::sqrt(at.x) * on_circle(at.y);
    } else if (size.y > size.x) {
        std::swap(at.x, at.y);  // the lattice is most even along its first axis
    }
    const glm::dvec2 place = (at - 0.5) * size;
    const glm::dvec3 height_axis = glm::cross(light.direction, light.width_axis);
    return towards_patch(
        light.position - point + place.x * light.width_axis + place.y * height_axis,
        shining_side(light, point));
}

// A cylinder shows an arc of its side, and from beyond an end, that end. They share the samples in
// proportion to how large they look from afar.
LightSample on_tube(const scene::PosedLight& light, const glm::dvec3& point, const glm::dvec2& at) {
    const double length = light.light.width;
    const double radius = std::max(light.light.height / 2.0, 1e-9 * length);
    const glm::dvec3& axis = light.width_axis;
    const glm::dvec3 centre = light.position - point;
    const double along = -glm::dot(centre, axis);
    const glm::dvec3 radial = -centre - along * axis;
    const double away = glm::length(radial);
    const glm::dvec3 out = away > radius ? radial / away : square_to(axis);
    const glm::dvec3 aside = glm::cross(axis, out);

    const double end_area = glm::pi<double>() * radius * radius;
    const double end_look = end_area * std::max(std::abs(along) - length / 2.0, 0.0);
    const double side_look = 2.0 * radius * length * std::max(away - radius, 0.0);
    if (end_look + side_look == 0.0) return {axis, 0.0};  // inside it, nothing is in the way
    const double end_share = end_look / (end_look + side_look);
    if (at.x < end_share) {
        const glm::dvec3 normal = along > 0.0 ? axis : -axis;
        const glm::dvec2 place = radius * std::sqrt(at.x / end_share) * on_circle(at.y);
        return towards_patch(centre + length / 2.0 * normal + place.x * out + place.y * aside,
                             normal * end_area / end_share);
    }
    // Even steps in the sine of the angle round the side cover areas of 1 / cosine.
    const double widest = std::sqrt(1.0 - radius * radius / (away * away));
    const double sine = (2.0 * at.y - 1.0) * widest;
    const double cosine = std::sqrt(1.0 - sine * sine);
    const glm::dvec3 normal = cosine * out + sine * aside;
    const double place = ((at.x - end_share) / (1.0 - end_share) - 0.5) * length;
    return towards_patch(centre + place * axis + radius * normal,
                         normal * (2.0 * widest * radius * length / cosine / (1.0 - end_share)));
}

}  // namespace

bool has_shape(const scene::PosedLight& light) {
    return light.light.type != scene::LightType::Sun && light.light.shape != LightShape::Sphere &&
           light.light.width + light.light.height > 0.0;
}

bool has_size(const scene::PosedLight& light) {
    if (light.light.type == scene::LightType::Sun) return light.angular_diameter > 0.0;
    return has_shape(light) || light.radius > 0.0;
}

LightSample centre_of(const scene::PosedLight& light, const glm::dvec3& point) {
    if (light.light.type == scene::LightType::Sun) return {-light.direction};
    const glm::dvec3 offset = light.position - point;
    if (has_shape(light) && light.light.shape != LightShape::Tube) {
        return towards_patch(offset, shining_side(light, point));
    }
    const double distance = glm::length(offset);
    return {offset / distance, distance};
}

void spread_over(const scene::PosedLight& light, const glm::dvec3& point, const glm::ivec2& seed,
                 std::span<LightSample> samples) {
    if (!has_shape(light)) return spread_over_cap(light, point, seed, samples);
    for (size_t i = 0; i < samples.size(); ++i) {
        const glm::dvec2 at = lattice(i, samples.size(), seed);
        samples[i] = light.light.shape == LightShape::Tube ? on_tube(light, point, at)
                                                           : on_panel(light, point, at);
    }
}

}  // namespace gnomon::reference
