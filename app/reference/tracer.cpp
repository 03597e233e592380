#include <cmath>
#include <stdexcept>

#include "reference/light_view.h"
#include "reference/pixels.h"
#include "reference/reference.h"

namespace gnomon::reference {
namespace {

constexpr double kLift = 0.005;       // footprints from a surface to the start of its shadow rays
constexpr double kFlatness = 2.0;     // footprints from a tangent plane to a judged neighbour
constexpr double kMinCosine = 0.1;    // of the angle at which light meets a judged surface
constexpr int kPenumbraPackets = 16;  // 256 rays

// What the camera sees at one pixel.
struct Surface {
    Hit hit;
    double footprint = 0.0;  // the pixel's width there, in metres

    glm::dvec3 lifted() const { return hit.position + hit.normal * (kLift * footprint); }
};
using Surfaces = std::vector<std::optional<Surface>>;

Surfaces find_surfaces(const RayCaster& caster, const scene::PosedCamera& posed, Pixels pixels) {
    const scene::Camera& camera = posed.camera;
    const glm::dmat3 axes(posed.world);
    const double half_height = camera.orthographic ? camera.ymag : std::tan(camera.yfov / 2.0);
    const double pitch = 2.0 * half_height / pixels.height;

    Surfaces surfaces(pixels.count());
    pixels.in_parallel([&](int x, int y, size_t i) {
        const glm::dvec3 offset = axes[0] * (pitch * (x + 0.5 - pixels.width / 2.0)) -
                                  axes[1] * (pitch * (y + 0.5 - pixels.height / 2.0));
        // The direction advances one metre in depth, so near, far and t are depths too.
        Ray ray{.direction = -axes[2], .near = camera.near, .far = camera.far};
        (camera.orthographic ? ray.origin : ray.direction) += offset;
        if (const std::optional<Hit> hit = caster.first_visible(ray)) {
            surfaces[i] = {*hit, std::abs(pitch) * (camera.orthographic ? 1.0 : hit->t)};
        }
    });
    return surfaces;
}

bool lights_squarely(const scene::PosedLight& posed, const Hit& hit, const Ray& to_light) {
    const scene::Light& light = posed.light;
    const bool in_range = light.type == scene::LightType::Sun || to_light.far < light.range;
    const bool in_cone =
        light.type != scene::LightType::Spot ||
        -glm::dot(to_light.direction, posed.direction) > std::cos(light.outer_cone);
    return in_range && in_cone && glm::dot(hit.normal, to_light.direction) > kMinCosine &&
           glm::dot(hit.shading_normal, to_light.direction) > kMinCosine;
}

bool continues(const Surface& surface, const std::optional<Surface>& neighbour) {
    return neighbour && std::abs(glm::dot(neighbour->hit.position - surface.hit.position,
                                          surface.hit.normal)) < kFlatness * surface.footprint;
}

}  // namespace

struct Tracer::State {
    State(const scene::Scene& scene, const scene::Pose& pose) : geometry(scene, pose) {}

    Geometry geometry;
};

Tracer::Tracer(const scene::Scene& scene, const scene::Pose& pose)
    : state_(std::make_unique<State>(scene, pose)) {}

Tracer::~Tracer() = default;

Truth Tracer::trace(const scene::PosedCamera& camera, const scene::PosedLight& light, int width,
                    int height) const {
    if (width <= 0 || height <= 0) throw std::runtime_error("cannot trace an image with no pixels");
    const Pixels pixels{width, height};
    const glm::dvec3 eye(camera.world[3]);
    const RayCaster caster(state_->geometry, eye);
    scene::PosedLight source = light;
    source.position -= eye;
    const Surfaces surfaces = find_surfaces(caster, camera, pixels);

    Truth truth{.width = width,
                .height = height,
                .visibility = std::vector<float>(pixels.count(), 1.0F),
                .centre = std::vector<float>(pixels.count(), 1.0F),
                .judged = std::vector<uint8_t>(pixels.count())};
    pixels.in_parallel([&](int x, int y, size_t i) {
        const std::optional<Surface>& surface = surfaces[i];
        if (!surface) return;
        const LightView view(source, surface->lifted());
        const Ray ray = view.centre_ray();
        const bool lit = glm::dot(surface->hit.normal, ray.direction) > 0.0 && !caster.blocked(ray);
        truth.centre[i] = lit ? 1.0F : 0.0F;
        truth.judged[i] =
            lights_squarely(source, surface->hit, ray) &&
            pixels.all_around(x, y, [&](size_t n) { return continues(*surface, surfaces[n]); });
        const bool soft = truth.judged[i] && view.has_size();
        truth.visibility[i] = soft ? view.unblocked_share(caster, 1, {x, y}) : truth.centre[i];
    });

    // One packet settles a pixel only if its neighbours' packets, 144 distinct directions in all,
    // agree with it to the last ray. The rest are in a penumbra, and are traced finely.
    const std::vector<float> coarse = truth.visibility;
    pixels.in_parallel([&](int x, int y, size_t i) {
        const std::optional<Surface>& surface = surfaces[i];
        if (!surface || !truth.judged[i]) return;
        const LightView view(source, surface->lifted());
        const auto agrees = [&](size_t n) {
            return truth.judged[n] && coarse[n] == truth.centre[i];
        };
        if (view.has_size() && !pixels.all_around(x, y, agrees)) {
            truth.visibility[i] = view.unblocked_share(caster, kPenumbraPackets, {x, y});
        }
    });
    return truth;
}

}  // namespace gnomon::reference
