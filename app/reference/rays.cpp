#include "reference/rays.h"

#include <algorithm>
#include <array>

#include "reference/alpha.h"

namespace gnomon::reference {
namespace {

struct Plane {
    glm::dvec3 point{0.0};
    glm::dvec3 front{0.0};  // a normal of any length

    double crossing(const Ray& ray) const {
        return glm::dot(front, point - ray.origin) / glm::dot(front, ray.direction);
    }
};

Plane triangle_plane(const Object& object, uint32_t triangle, const glm::dvec3& origin) {
    const glm::dmat3 linear(object.world);
    const auto corner = [&](size_t i) {
        const uint32_t index = object.model->primitive->indices[size_t{triangle} * 3 + i];
        return linear * glm::dvec3(object.model->vertices.positions[index]);
    };
    const glm::dvec3 first = corner(0);
    const glm::dvec3 normal = glm::cross(corner(1) - first, corner(2) - first);
    const bool mirrored = glm::determinant(linear) < 0.0;
    return {first + (glm::dvec3(object.world[3]) - origin), mirrored ? -normal : normal};
}

// Embree's behaviour is undefined for rays that are not finite, or nearly not.
bool is_traceable(const Ray& ray) {
    const glm::dvec3 reach = glm::abs(ray.origin) + glm::abs(ray.direction);
    return reach.x + reach.y + reach.z < 1e18 && ray.near >= 0.0 && ray.near < ray.far;
}

// Fills one lane of a ray packet; a single ray is laid out as a packet of one.
void store_ray(const Ray& ray, void* packet, unsigned size, unsigned lane) {
    auto* out = static_cast<RTCRayN*>(packet);
    RTCRayN_org_x(out, size, lane) = ray.origin.x;
    RTCRayN_org_y(out, size, lane) = ray.origin.y;
    RTCRayN_org_z(out, size, lane) = ray.origin.z;
    RTCRayN_dir_x(out, size, lane) = ray.direction.x;
    RTCRayN_dir_y(out, size, lane) = ray.direction.y;
    RTCRayN_dir_z(out, size, lane) = ray.direction.z;
    RTCRayN_tnear(out, size, lane) = ray.near;
    RTCRayN_tfar(out, size, lane) = std::min(ray.far, 1e30);
    RTCRayN_mask(out, size, lane) = ~0U;
    RTCRayN_id(out, size, lane) = lane;
}

}  // namespace

// Embree hands this back to `filter` with every hit that it proposes.
struct RayCaster::Query : RTCIntersectContext {
    enum class Kind { Camera, Shadow };

    Query(const RayCaster& owner, const Ray* exact_rays, Kind ray_kind)
        : caster(owner), rays(exact_rays), kind(ray_kind) {
        rtcInitIntersectContext(this);
        filter = &confirm_hits;
    }

    static void confirm_hits(const RTCFilterFunctionNArguments* args) {
        auto& query = *static_cast<Query*>(args->context);
        const unsigned size = args->N;
        for (unsigned lane = 0; lane < size; ++lane) {
            if (args->valid[lane] == 0) continue;
            const glm::vec2 weights{RTCHitN_u(args->hit, size, lane),
                                    RTCHitN_v(args->hit, size, lane)};
            if (!query.confirms(query.rays[RTCRayN_id(args->ray, size, lane)],
                                RTCHitN_instID(args->hit, size, lane, 0),
                                RTCHitN_primID(args->hit, size, lane), weights)) {
                args->valid[lane] = 0;
            }
        }
    }

    bool confirms(const Ray& ray, uint32_t id, uint32_t triangle, const glm::vec2& weights) {
        const scene::Scene& scene = caster.geometry_.scene();
        const Object& object = caster.geometry_.objects()[id];
        const scene::Primitive& primitive = *object.model->primitive;
        if (kind == Kind::Shadow && !object.casts_shadow) return false;

        const Plane& surface = plane_of(id, triangle);
        const double t = surface.crossing(ray);
        const bool in_range = t > ray.near && t < ray.far;
        const bool culled = kind == Kind::Camera && glm::dot(surface.front, ray.direction) > 0.0 &&
                            !scene.materials[primitive.material].double_sided;
        return in_range && !culled && !is_cut_out(scene, primitive, triangle, weights);
    }

    // The rays of a packet mostly strike the same triangle, so the last plane is kept.
    const Plane& plane_of(uint32_t id, uint32_t triangle) {
        if (const glm::uvec2 key{id, triangle}; key != plane_key) {
            plane = triangle_plane(caster.geometry_.objects()[id], triangle, caster.origin_);
            plane_key = key;
        }
        return plane;
    }

    const RayCaster& caster;
    const Ray* rays;
    Kind kind;
    glm::uvec2 plane_key{RTC_INVALID_GEOMETRY_ID};
    Plane plane;
};

RayCaster::RayCaster(const Geometry& geometry, const glm::dvec3& origin)
    : geometry_(geometry), origin_(origin), hierarchy_(geometry.hierarchy_around(origin)) {}

std::optional<Hit> RayCaster::first_visible(const Ray& ray) const {
    if (!is_traceable(ray)) return std::nullopt;
    Query query(*this, &ray, Query::Kind::Camera);
    RTCRayHit found{};
    store_ray(ray, &found.ray, 1, 0);
    found.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(hierarchy_.get(), &query, &found);
    if (found.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;

    const Object& object = geometry_.objects()[found.hit.instID[0]];
    const Plane& plane = query.plane_of(found.hit.instID[0], found.hit.primID);
    glm::dvec3 shading_normal = plane.front;
    if (const auto& normals = object.model->vertices.normals; !normals.empty()) {
        const uint32_t* corners = &object.model->primitive->indices[size_t{found.hit.primID} * 3];
        const glm::dvec3 local = interpolate(normals, corners, {found.hit.u, found.hit.v});
        shading_normal = local * glm::inverse(glm::dmat3(object.world));
    }
    const double side = glm::dot(plane.front, ray.direction) < 0.0 ? 1.0 : -1.0;
    const double t = plane.crossing(ray);
    return Hit{t, ray.origin + t * ray.direction, side * glm::normalize(plane.front),
               side * glm::normalize(shading_normal)};
}

bool RayCaster::blocked(const Ray& ray) const {
    if (!is_traceable(ray)) return false;
    Query query(*this, &ray, Query::Kind::Shadow);
    RTCRay single{};
    store_ray(ray, &single, 1, 0);
    rtcOccluded1(hierarchy_.get(), &query, &single);
    return single.tfar < 0.0F;
}

int RayCaster::count_blocked(std::span<const Ray, kPacket> rays) const {
    Query query(*this, rays.data(), Query::Kind::Shadow);
    query.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    RTCRay16 packet{};
    alignas(RTCRay16) std::array<int, kPacket> valid{};
    for (unsigned lane = 0; lane < kPacket; ++lane) {
        if (!is_traceable(rays[lane])) continue;
        valid[lane] = -1;
        store_ray(rays[lane], &packet, kPacket, lane);
    }
    rtcOccluded16(valid.data(), hierarchy_.get(), &query, &packet);
    return static_cast<int>(std::ranges::count_if(packet.tfar, [](float t) { return t < 0.0F; }));
}

}  // namespace gnomon::reference
