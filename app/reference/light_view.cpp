#include "reference/light_view.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace gnomon::reference {

LightView::LightView(const scene::PosedLight& light, const glm::dvec3& point)
    : point_(point), axis_(-light.direction) {
    if (light.light.type == scene::LightType::Sun) {
        cap_height_ = 1.0 - std::cos(light.angular_diameter / 2.0);
        return;
    }
    distance_ = glm::distance(light.position, point);
    axis_ = (light.position - point) / distance_;
    radius_ = light.radius;
    const double sine = std::min(radius_ / distance_, 1.0);
    cap_height_ = 1.0 - std::sqrt(1.0 - sine * sine);
}

float LightView::unblocked_share(const RayCaster& caster, int packets,
                                 const glm::ivec2& seed) const {
    const glm::dvec3 other = std::abs(axis_.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    const glm::dvec3 across = glm::normalize(glm::cross(axis_, other));
    const glm::dvec3 up = glm::cross(axis_, across);

    // A sunflower spiral: equal steps in height are equal steps in solid angle. Multiples of
    // irrational numbers spread the seeds' shifts evenly over any patch of pixels.
    const double shift =
        glm::fract(0.5 + seed.x * std::numbers::sqrt2 + seed.y * std::numbers::sqrt3);
    const double start = glm::two_pi<double>() * (seed.x * 0.7548776662 + seed.y * 0.5698402910);
    const double golden_angle = glm::two_pi<double>() * (2.0 - std::numbers::phi);
    const glm::dmat2 advance{std::cos(golden_angle), std::sin(golden_angle),
                             -std::sin(golden_angle), std::cos(golden_angle)};
    glm::dvec2 spoke{std::cos(start), std::sin(start)};

    const int total = packets * RayCaster::kPacket;
    const double step = cap_height_ / total;
    double height = shift * step;
    int blocked = 0;
    std::array<Ray, RayCaster::kPacket> rays;
    for (int packet = 0; packet < packets; ++packet) {
        for (Ray& ray : rays) {
            const double cosine = 1.0 - height;
            const double sine = std::sqrt(height * (2.0 - height));
            ray = {point_, cosine * axis_ + sine * (spoke.x * across + spoke.y * up)};
            if (radius_ > 0.0) {  // stop at the sphere's surface
                const double miss = distance_ * sine;
                ray.far =
                    distance_ * cosine - std::sqrt(std::max(radius_ * radius_ - miss * miss, 0.0));
            }
            height += step;
            spoke = advance * spoke;
        }
        blocked += caster.count_blocked(rays);
    }
    return static_cast<float>(total - blocked) / static_cast<float>(total);
}

}  // namespace gnomon::reference
