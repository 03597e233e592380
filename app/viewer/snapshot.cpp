#include "viewer/snapshot.h"

#include <algorithm>
#include <tuple>

namespace gnomon::viewer {
namespace {

auto sight(const Snapshot& s) {
    const scene::Camera& lens = s.camera.camera;
    return std::tie(s.settings.width, s.settings.height, s.animation, s.time, s.camera.world,
                    lens.orthographic, lens.yfov, lens.ymag, lens.near, lens.far);
}

auto rays(const EditedLight& light) {
    const scene::PosedLight& posed = light.posed;
    return std::tie(posed.light.type, posed.position, posed.direction, posed.light.range,
                    posed.light.outer_cone, light.accepted.angular_diameter, light.accepted.radius,
                    light.accepted.shape, light.accepted.width, light.accepted.height,
                    light.accepted.two_sided);
}

auto look(const EditedLight& light) {
    const scene::Light& own = light.posed.light;
    return std::tuple_cat(rays(light),
                          std::tie(own.color, own.intensity, own.inner_cone, light.accepted));
}

auto method(const renderer::Settings& s) {
    return std::tie(s.path, s.lighting, s.shadows, s.mask_light, s.debug, s.zoom,
                    s.planner.memory_budget, s.planner.max_texture_size, s.planner.static_cache,
                    s.planner.min_tile, s.planner.eviction_frames, s.maps, s.page_density,
                    s.rasteriser, s.update_budget, s.last_cascade, s.masked_lights,
                    s.time_budget_ms, s.fog);
}

}  // namespace

Snapshot::Snapshot(const Document& document, renderer::Settings asked)
    : settings(std::move(asked)),
      lights(document.lights),
      camera(document.camera.posed()),
      animation(document.animation),
      time(document.time) {}

bool Snapshot::same_rays(const Snapshot& other) const {
    return sight(*this) == sight(other) && rays(lights.current()) == rays(other.lights.current());
}

bool Snapshot::same_picture(const Snapshot& other) const {
    return sight(*this) == sight(other) && method(settings) == method(other.settings) &&
           std::ranges::equal(lights.all, other.lights.all, {}, look, look);
}

}  // namespace gnomon::viewer
