#include "reference/rays.h"

#include <algorithm>
#include <array>

#include "reference/material.h"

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

// Up to kPacket rays, as Embree takes them.
struct Packet {
    explicit Packet(std::span<const Ray> rays) {
        RTCRay16& out = lanes.ray;
        for (unsigned lane = 0; lane < rays.size(); ++lane) {
            const Ray& ray = rays[lane];
            lanes.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
            if (!is_traceable(ray)) continue;
            valid[lane] = -1;
            out.org_x[lane] = ray.origin.x;
            out.org_y[lane] = ray.origin.y;
            out.org_z[lane] = ray.origin.z;
            out.dir_x[lane] = ray.direction.x;
            out.dir_y[lane] = ray.direction.y;
            out.dir_z[lane] = ray.direction.z;
            out.tnear[lane] = ray.near;
            out.tfar[lane] = std::min(ray.far, 1e30);
            out.mask[lane] = ~0U;
            out.id[lane] = lane;
        }
    }

    RTCRayHit16 lanes{};
    alignas(RTCRay16) std::array<int, RayCaster::kPacket> valid{};
};

std::span<const Ray> packet_at(std::span<const Ray> rays, size_t first) {
    return rays.subspan(first, std::min(RayCaster::kPacket, rays.size() - first));
}

// A hit that Embree proposes, and that lies within the ray when computed in doubles.
struct Crossing {
    unsigned lane = 0;
    uint32_t object = 0;
    SurfacePoint point;
    double t = 0.0;
    double facing = 0.0;  // positive where the ray meets the triangle's back
};

}  // namespace

struct RayCaster::Query : FilteredQuery {
    Query(const RayCaster& owner, std::span<const Ray> exact_rays)
        : FilteredQuery(&confirm_hits),
          caster(owner),
          scene(owner.geometry_.scene()),
          objects(owner.geometry_.objects()),
          rays(exact_rays) {}
    virtual ~Query() = default;

    // Whether the ray ends there.
    virtual bool stops(const Crossing& crossing) = 0;

    static void confirm_hits(const RTCFilterFunctionNArguments* args) {
        auto& query = *static_cast<Query*>(args->context);
        const unsigned size = args->N;
        for (unsigned i = 0; i < size; ++i) {
            if (args->valid[i] == 0) continue;
            const unsigned lane = RTCRayN_id(args->ray, size, i);
            const uint32_t object = RTCHitN_instID(args->hit, size, i, 0);
            const SurfacePoint point{
                *query.objects[object].model->primitive,
                RTCHitN_primID(args->hit, size, i),
                {RTCHitN_u(args->hit, size, i), RTCHitN_v(args->hit, size, i)}};
            const Ray& ray = query.rays[lane];
            const Plane& plane = query.plane_of(object, point.triangle);
            const double t = plane.crossing(ray);
            const bool stopped =
                t > ray.near && t < ray.far &&
                query.stops({lane, object, point, t, glm::dot(plane.front, ray.direction)});
            if (!stopped) args->valid[i] = 0;
        }
    }

    // The rays of a packet mostly strike the same triangle, so the last plane is kept.
    const Plane& plane_of(uint32_t object, uint32_t triangle) {
        if (const glm::uvec2 key{object, triangle}; key != plane_key) {
            last_plane = triangle_plane(objects[object], triangle, caster.origin_);
            plane_key = key;
        }
        return last_plane;
    }

    const RayCaster& caster;
    const scene::Scene& scene;
    const std::vector<Object>& objects;
    std::span<const Ray> rays;
    glm::uvec2 plane_key{RTC_INVALID_GEOMETRY_ID};
    Plane last_plane;
};

struct RayCaster::CameraQuery final : Query {
    using Query::Query;

    bool stops(const Crossing& crossing) override {
        const scene::Material& material = scene.materials[crossing.point.primitive.material];
        if (crossing.facing > 0.0 && !material.double_sided) return false;
        if (sight == Sight::Opaque && material.see_through()) return false;
        return presence(scene, crossing.point) >= 0.5;
    }

    Hit hit_of(const RTCHit16& found, size_t lane) {
        const Ray& ray = rays[lane];
        const uint32_t id = found.instID[0][lane];
        const Model& model = *objects[id].model;
        const SurfacePoint point{
            *model.primitive, found.primID[lane], {found.u[lane], found.v[lane]}};
        const Plane& plane = plane_of(id, point.triangle);
        glm::dvec3 shading_normal = plane.front;
        if (!model.vertices.normals.empty()) {
            shading_normal =
                glm::dvec3(point.interpolate(model.vertices.normals)) * objects[id].inverse;
        }
        const double side = glm::dot(plane.front, ray.direction) < 0.0 ? 1.0 : -1.0;
        const double t = plane.crossing(ray);
        return {.t = t,
                .position = ray.origin + t * ray.direction,
                .normal = side * glm::normalize(plane.front),
                .shading_normal = side * glm::normalize(shading_normal),
                .material = &scene.materials[model.primitive->material],
                .object = id,
                .triangle = point.triangle,
                .side = side};
    }

    Sight sight = Sight::Opaque;
};

struct RayCaster::ShadowQuery final : Query {
    ShadowQuery(const RayCaster& owner, std::span<const Ray> exact_rays)
        : Query(owner, exact_rays) {
        light.fill(glm::dvec3(1.0));
    }

    void run() {
        Packet packet(rays);
        occlude(packet.valid.data(), caster.hierarchy_.get(), &packet.lanes.ray);
    }

    bool stops(const Crossing& crossing) override {
        const Object& object = objects[crossing.object];
        if (!object.casts_shadow || comes_out(crossing)) return false;
        if (unlit_only && !scene.materials[crossing.point.primitive.material].unlit) return false;
        const glm::dvec3 passed = transmittance(scene, crossing.point);
        if (passed == glm::dvec3(0.0)) {
            light[crossing.lane] = passed;
            last_blocker = object.node;
            return true;
        }
        if (!repeats(crossing)) light[crossing.lane] *= passed;
        return false;
    }

    bool comes_out(const Crossing& crossing) const {
        const Hit* start = rays[crossing.lane].beneath;
        if (start == nullptr || start->object != crossing.object) return false;
        const Model& model = *objects[crossing.object].model;
        return crossing.facing * start->side > 0.0 &&
               model.piece_of(start->triangle) == model.piece_of(crossing.point.triangle);
    }

    // Embree may propose a hit twice. And a ray through an edge or a corner meets every triangle
    // there, but crosses one surface.
    bool repeats(const Crossing& crossing) {
        constexpr float kHair = 1e-5F;
        const glm::vec2& weights = crossing.point.weights;
        const bool on_edge = std::min({weights.x, weights.y, 1.0F - weights.x - weights.y}) < kHair;
        const auto same = [&](const Crossing& other) {
            if (other.object != crossing.object) return false;
            return other.point.triangle == crossing.point.triangle ||
                   (on_edge && other.facing * crossing.facing > 0.0 &&
                    std::abs(other.t - crossing.t) < kHair * crossing.t);
        };
        if (std::ranges::any_of(crossed[crossing.lane], same)) return true;
        crossed[crossing.lane].push_back(crossing);
        return false;
    }

    bool unlit_only = false;
    std::array<glm::dvec3, kPacket> light;
    int last_blocker = scene::kNone;
    std::array<std::vector<Crossing>, kPacket> crossed;
};

RayCaster::RayCaster(const Geometry& geometry, const glm::dvec3& origin)
    : geometry_(geometry), origin_(origin), hierarchy_(geometry.hierarchy_around(origin)) {}

void RayCaster::look(std::span<const Ray> rays, Sight sight,
                     std::span<std::optional<Hit>> out) const {
    for (size_t first = 0; first < rays.size(); first += kPacket) {
        CameraQuery query(*this, packet_at(rays, first));
        query.sight = sight;
        Packet packet(query.rays);
        query.intersect(packet.valid.data(), hierarchy_.get(), &packet.lanes);
        for (size_t lane = 0; lane < query.rays.size(); ++lane) {
            out[first + lane].reset();
            if (packet.lanes.hit.geomID[lane] == RTC_INVALID_GEOMETRY_ID) continue;
            out[first + lane] = query.hit_of(packet.lanes.hit, lane);
        }
    }
}

void RayCaster::shine(std::span<const Ray> rays, std::span<float> out) const {
    for (size_t first = 0; first < rays.size(); first += kPacket) {
        ShadowQuery query(*this, packet_at(rays, first));
        query.run();
        for (size_t lane = 0; lane < query.rays.size(); ++lane) {
            out[first + lane] = static_cast<float>(luminance(query.light[lane]));
        }
    }
}

int RayCaster::unlit_blocker(const Ray& ray) const {
    ShadowQuery query(*this, {&ray, 1});
    query.unlit_only = true;
    query.run();
    return query.last_blocker;
}

}  // namespace gnomon::reference
