#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <stdexcept>

#include "reference/pixels.h"
#include "reference/receiver.h"
#include "reference/reference.h"

namespace gnomon::reference {
namespace {

constexpr double kFlatness = 2.0;   // footprints from a tangent plane to a plain pixel's neighbour
constexpr double kMinCosine = 0.1;  // of the angle at which light meets a surface squarely
constexpr int kShareSide = 6;       // camera rays across a pixel, for its lit share

using Receivers = std::vector<std::optional<Receiver>>;

bool reaches(const scene::PosedLight& posed, const LightSample& way) {
    const scene::Light& light = posed.light;
    const bool in_range = light.type == scene::LightType::Sun || way.distance < light.range;
    const bool in_cone = light.type != scene::LightType::Spot ||
                         -glm::dot(way.direction, posed.direction) > std::cos(light.outer_cone);
    return in_range && in_cone && way.weight > 0.0;
}

bool continues(const Receiver& receiver, const std::optional<Receiver>& neighbour) {
    return neighbour && std::abs(glm::dot(neighbour->hit.position - receiver.hit.position,
                                          receiver.hit.normal)) < kFlatness * receiver.footprint;
}

}  // namespace

// Positions are relative to the eye.
struct View::State {
    State(const Geometry& geometry, const scene::PosedCamera& posed, Pixels size)
        : camera(posed.camera),
          axes(posed.world),
          eye(posed.world[3]),
          pixels(size),
          pitch(2.0 * (camera.orthographic ? camera.ymag : std::tan(camera.yfov / 2.0)) /
                size.height),
          caster(geometry, eye),
          opaque(find_receivers(Sight::Opaque)) {}

    scene::PosedLight from_eye(scene::PosedLight light) const {
        light.position -= eye;
        return light;
    }

    // What is seen at each of `places`, in pixels from the top left corner.
    void look(std::span<const glm::dvec2> places, Sight sight,
              std::span<std::optional<Receiver>> out) const {
        thread_local std::vector<Ray> rays;
        thread_local std::vector<std::optional<Hit>> hits;
        rays.clear();
        hits.resize(places.size());
        for (const glm::dvec2& place : places) {
            const glm::dvec3 offset = axes[0] * (pitch * (place.x - pixels.width / 2.0)) -
                                      axes[1] * (pitch * (place.y - pixels.height / 2.0));
            // The direction advances one metre in depth, so near, far and t are depths too.
            Ray& ray = rays.emplace_back(
                Ray{.direction = -axes[2], .near = camera.near, .far = camera.far});
            (camera.orthographic ? ray.origin : ray.direction) += offset;
        }
        caster.look(rays, sight, hits);
        std::ranges::transform(
            hits, out.begin(), [&](const std::optional<Hit>& hit) -> std::optional<Receiver> {
                if (!hit) return std::nullopt;
                return Receiver{*hit, std::abs(pitch) * (camera.orthographic ? 1.0 : hit->t)};
            });
    }

    Receivers find_receivers(Sight sight) const {
        Receivers receivers(pixels.count());
        pixels.rows_in_parallel([&](int y) {
            std::vector<glm::dvec2> centres(pixels.width);
            for (int x = 0; x < pixels.width; ++x) centres[x] = {x + 0.5, y + 0.5};
            look(centres, sight, pixels.row(receivers, y));
        });
        return receivers;
    }

    std::optional<Region> region_of(const Receivers& receivers, const scene::PosedLight& light,
                                    int x, int y) const {
        const std::optional<Receiver>& receiver = receivers[pixels.index(x, y)];
        if (!receiver) return std::nullopt;
        const LightSample way = centre_of(light, receiver->lifted());
        if (!reaches(light, way)) return std::nullopt;

        const scene::Material& material = *receiver->hit.material;
        const double facet = glm::dot(receiver->hit.normal, way.direction);
        const double smooth = glm::dot(receiver->hit.shading_normal, way.direction);
        if (facet > kMinCosine && smooth > kMinCosine) {
            if (material.see_through()) return Region::Blended;
            const auto flat = [&](size_t n) { return continues(*receiver, receivers[n]); };
            return pixels.all_around(x, y, flat) ? Region::Plain : Region::Silhouette;
        }
        if (material.double_sided && facet <= 0.0) return Region::BackLitThin;
        if (smooth > 0.0) return Region::Terminator;
        return material.double_sided ? std::nullopt : std::optional(Region::BackLitSolid);
    }

    Truth hard_truth(const Receivers& receivers, const scene::PosedLight& light, Region region,
                     Reading reading) const {
        Truth truth{.width = pixels.width,
                    .height = pixels.height,
                    .centre = std::vector<float>(pixels.count()),
                    .judged = std::vector<uint8_t>(pixels.count())};
        pixels.rows_in_parallel([&](int y) {
            const std::span<uint8_t> judged = pixels.row(truth.judged, y);
            for (int x = 0; x < pixels.width; ++x) {
                const std::optional<Receiver>& receiver = receivers[pixels.index(x, y)];
                const bool unlit = receiver && receiver->hit.material->unlit;
                judged[x] = region_of(receivers, light, x, y) == region &&
                            (region == Region::Plain || !unlit);
            }
            trace_centres(caster, light, pixels.row(receivers, y), reading,
                          pixels.row(truth.centre, y));
            if (region != Region::Plain) return;
            close_cracks(caster, light, pixels.row(receivers, y), reading,
                         pixels.row(truth.centre, y));
        });
        truth.visibility = truth.centre;
        return truth;
    }

    // One packet settles a pixel only if its neighbours' packets, 144 distinct directions in all,
    // agree with it to the last ray. The rest are in a penumbra, and are traced finely.
    void soften(const Receivers& receivers, const scene::PosedLight& light, Reading reading,
                Truth& truth) const {
        const auto trace = [&](size_t rays, const auto& wanted) {
            pixels.in_parallel([&](int x, int y, size_t i) {
                const std::optional<Receiver>& receiver = receivers[i];
                if (!receiver || !truth.judged[i] || !wanted(x, y, i)) return;
                truth.visibility[i] = trace_spread(caster, light, *receiver, reading, rays, {x, y});
            });
        };
        trace(RayCaster::kPacket, [](int, int, size_t) { return true; });
        const std::vector<float> coarse = truth.visibility;
        trace(kMostLightRays, [&](int x, int y, size_t i) {
            return !pixels.all_around(x, y, [&](size_t n) {
                return truth.judged[n] && std::abs(coarse[n] - truth.centre[i]) < 1e-6F;
            });
        });
    }

    float lit_share(const scene::PosedLight& light, int x, int y) const {
        constexpr int kRays = kShareSide * kShareSide;
        std::array<glm::dvec2, kRays> places{};
        for (int i = 0; i < kRays; ++i) {
            const glm::ivec2 cell{i % kShareSide, i / kShareSide};
            places[i] = glm::dvec2(x, y) + (glm::dvec2(cell) + 0.5) / double{kShareSide};
        }
        thread_local std::array<std::optional<Receiver>, kRays> receivers;
        std::array<float, kRays> lit{};
        look(places, Sight::Opaque, receivers);
        trace_centres(caster, light, receivers, Reading::Facets, lit);
        return static_cast<float>(std::accumulate(lit.begin(), lit.end(), 0.0) / kRays);
    }

    scene::Camera camera;
    glm::dmat3 axes;
    glm::dvec3 eye;
    Pixels pixels;
    double pitch;  // between pixels: metres, or metres for each metre of depth
    RayCaster caster;
    Receivers opaque;
};

Tracer::Tracer(const scene::Scene& scene, const scene::Pose& pose)
    : geometry_(std::make_unique<Geometry>(scene, pose)) {}

Tracer::~Tracer() = default;

Truth Tracer::trace(const scene::PosedCamera& camera, const scene::PosedLight& light, int width,
                    int height) const {
    return View(*this, camera, width, height).truth(light);
}

View::View(const Tracer& tracer, const scene::PosedCamera& camera, int width, int height) {
    if (width <= 0 || height <= 0) throw std::runtime_error("cannot trace an image with no pixels");
    state_ = std::make_unique<State>(*tracer.geometry_, camera, Pixels{width, height});
}

View::~View() = default;

Truth View::truth(const scene::PosedLight& light, Region region) const {
    const bool blended = region == Region::Blended;
    const Receivers nearest = blended ? state_->find_receivers(Sight::Nearest) : Receivers{};
    const Receivers& receivers = blended ? nearest : state_->opaque;
    const scene::PosedLight source = state_->from_eye(light);
    const Reading reading = region == Region::Plain ? Reading::Facets : Reading::Intended;
    Truth truth = state_->hard_truth(receivers, source, region, reading);
    if (has_size(source)) state_->soften(receivers, source, reading, truth);
    return truth;
}

Truth View::lit_shares(const scene::PosedLight& light) const {
    const scene::PosedLight source = state_->from_eye(light);
    Truth truth = state_->hard_truth(state_->opaque, source, Region::Plain, Reading::Facets);
    state_->pixels.in_parallel([&](int x, int y, size_t i) {
        if (truth.judged[i]) truth.visibility[i] = state_->lit_share(source, x, y);
    });
    return truth;
}

int View::unlit_blocker(const scene::PosedLight& light) const {
    const scene::PosedLight source = state_->from_eye(light);
    std::map<int, int> hidden;  // pixels, by node
    for (const std::optional<Receiver>& receiver : state_->opaque) {
        if (!receiver || receiver->hit.material->unlit) continue;
        const LightSample way = centre_of(source, receiver->lifted());
        const std::optional<Ray> ray = receiver->ray_along(way, Reading::Facets);
        if (!ray || !reaches(source, way)) continue;
        const int node = state_->caster.unlit_blocker(*ray);
        if (node == scene::kNone) return scene::kNone;
        ++hidden[node];
    }
    const auto most = std::ranges::max_element(hidden, {}, &decltype(hidden)::value_type::second);
    return most == hidden.end() ? scene::kNone : most->first;
}

}  // namespace gnomon::reference
