#include "reference/receiver.h"

#include <array>

namespace gnomon::reference {
namespace {

constexpr double kLift = 0.005;   // footprints from a surface to the start of its shadow rays
constexpr double kCrack = 0.002;  // footprints; a narrower gap is taken for rounding

// Calls found(i, light) for each i below `count` for which ray_of(i) gives a ray.
template <typename RayOf, typename Found>
void shine_each(const RayCaster& caster, size_t count, const RayOf& ray_of, const Found& found) {
    std::array<Ray, RayCaster::kPacket> rays;
    std::array<size_t, RayCaster::kPacket> owners{};
    std::array<float, RayCaster::kPacket> light{};
    for (size_t i = 0; i < count;) {
        size_t filled = 0;
        for (; i < count && filled < rays.size(); ++i) {
            const std::optional<Ray> ray = ray_of(i);
            if (!ray) continue;
            rays[filled] = *ray;
            owners[filled++] = i;
        }
        caster.shine(std::span(rays).first(filled), light);
        for (size_t lane = 0; lane < filled; ++lane) found(owners[lane], light[lane]);
    }
}

}  // namespace

glm::dvec3 Receiver::lifted(double side) const {
    return hit.position + hit.normal * (side * kLift * footprint);
}

std::optional<Ray> Receiver::ray_along(const LightSample& way, Reading reading) const {
    const bool above_facet = glm::dot(hit.normal, way.direction) > 0.0;
    const bool above_smooth = glm::dot(hit.shading_normal, way.direction) > 0.0;
    const bool open =
        reading == Reading::Facets ? above_facet : above_smooth || hit.material->double_sided;
    if (!open || way.weight <= 0.0) return std::nullopt;
    return Ray{.origin = lifted(above_facet ? 1.0 : -1.0),
               .direction = way.direction,
               .far = way.distance,
               .beneath = above_smooth && !above_facet ? &hit : nullptr};
}

void trace_centres(const RayCaster& caster, const scene::PosedLight& light,
                   std::span<const std::optional<Receiver>> receivers, Reading reading,
                   std::span<float> out) {
    const auto ray_of = [&](size_t i) -> std::optional<Ray> {
        const std::optional<Receiver>& receiver = receivers[i];
        out[i] = receiver ? 0.0F : 1.0F;
        if (!receiver) return std::nullopt;
        return receiver->ray_along(centre_of(light, receiver->lifted()), reading);
    };
    shine_each(caster, receivers.size(), ray_of, [&](size_t i, float passed) { out[i] = passed; });
}

void close_cracks(const RayCaster& caster, const scene::PosedLight& light,
                  std::span<const std::optional<Receiver>> receivers, Reading reading,
                  std::span<float> lit) {
    constexpr glm::dvec3 kAskew{0.8191, 0.3077, 0.4841};  // along no edge that a person would model
    std::vector<int> dark_sides(receivers.size());
    for (const int side : {0, 1}) {
        const auto ray_of = [&](size_t i) -> std::optional<Ray> {
            std::optional<Receiver> beside = receivers[i];
            if (!beside || lit[i] == 0.0F || dark_sides[i] != side) return std::nullopt;
            beside->hit.position += glm::cross(beside->hit.normal, kAskew) *
                                    ((side == 0 ? kCrack : -kCrack) * beside->footprint);
            return beside->ray_along(centre_of(light, beside->lifted()), reading);
        };
        shine_each(caster, receivers.size(), ray_of, [&](size_t i, float passed) {
            if (passed == 0.0F && ++dark_sides[i] == 2) lit[i] = 0.0F;
        });
    }
}

float trace_spread(const RayCaster& caster, const scene::PosedLight& light,
                   const Receiver& receiver, Reading reading, size_t count,
                   const glm::ivec2& seed) {
    thread_local std::array<LightSample, kMostLightRays> ways;
    spread_over(light, receiver.lifted(), seed, std::span(ways).first(count));
    double arrived = 0.0;
    double above_horizon = 0.0;
    shine_each(
        caster, count, [&](size_t i) { return receiver.ray_along(ways[i], reading); },
        [&](size_t i, float passed) {
            arrived += ways[i].weight * passed;
            above_horizon += ways[i].weight;
        });
    const double whole = has_shape(light) ? above_horizon : static_cast<double>(count);
    return whole > 0.0 ? static_cast<float>(arrived / whole) : 0.0F;
}

}  // namespace gnomon::reference
