// What a frame is drawn with, and what it reports.
#pragma once

#include <functional>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "gnomon/vulkan.h"

namespace gnomon::renderer {

inline constexpr uint32_t kFramesInFlight = 2;

enum class Path { Forward, Deferred };
enum class LightingStage { Compute, Fragment };
enum class ShadowMode { None, Gnomon, Classic };
enum class Maps { Auto, Atlas, Paged, Rays };  // the method of each light that names none

// Shown instead of the picture. The last four need ShadowMode::Gnomon.
enum class DebugView {
    None,
    Position,
    Normal,
    Albedo,
    Specular,    // reflectance, dimmed by roughness
    Visibility,  // Picture::mask
    Levels,      // the cascade, cube face or page level of the mask's light, or of light 0
    Redrawn,     // surfaces whose shadow from any light was drawn anew this frame
    Maps,        // the atlas or the pool
    Cost,        // the steps that rays walked, for all lights
};

// The instances of a pose that may have changed; without it, any may have.
using Movable = std::optional<std::span<const int>>;

// The part of the atlas that DebugView::Maps shows.
struct Zoom {
    double factor = 1.0;  // 1 fits all of it in the picture
    double x = 0.5;       // what lies at the picture's centre, as shares of the atlas
    double y = 0.5;

    bool operator==(const Zoom&) const = default;
};

// Any field may change from one frame to the next. A new size, shadow mode, planner option or
// filter waits for the GPU.
struct Settings {
    uint32_t width = 1280;
    uint32_t height = 720;
    Path path = Path::Deferred;
    LightingStage lighting = LightingStage::Compute;  // of the deferred path
    ShadowMode shadows = ShadowMode::Gnomon;
    std::optional<uint32_t> mask_light;  // of Pose::lights; without it, the mask is all lit
    // The mask, and the picture, are then of the nearest surface that is opaque or covers half of
    // the pixel.
    bool mask_blended = false;
    DebugView debug = DebugView::None;
    Zoom zoom;
    // One of Scene::materials, or scene::kNone. The sky becomes transparent, and so do surfaces of
    // that material, but for the shadows on them. It rules out a mask, a debug view and fog.
    std::optional<int> catcher;
    float fog = 0.0F;  // the share of light scattered in a metre, within the scene's bounds

    // The rest is for ShadowMode::Gnomon.

    // Called each frame for each of Pose::lights that casts shadows, with its place and size set.
    std::function<void(size_t index, LightOptions& light)> configure_light;
    // The filters in use are added to the set, and the limits are fitted to the scene and device.
    PlannerOptions planner{.filters = 0};
    Maps maps = Maps::Auto;
    float page_density = 0.0F;  // texels across a pixel; 0 is automatic
    vulkan::Rasteriser rasteriser = vulkan::Rasteriser::Automatic;
    float time_budget_ms = 0.0F;  // what shadows may cost under Maps::Auto; 0 is no limit
    uint32_t update_budget = 0;
    uint32_t last_cascade = CasterOptions{}.last_cascade;  // of every caster
    uint32_t masked_lights = 4;  // of those in maps, suns first; the rest are looked up in shading
};

// The library refused what the settings asked for.
class SettingsError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline constexpr std::array<std::string_view, 5> kPassNames{"geometry", "shadows", "lighting",
                                                            "blend", "post"};

struct FrameStats {
    // The baseline fills in the fields that apply to it.
    Stats shadows;
    MethodSet methods = 0;       // that the lights took
    double shadow_cpu_ms = 0.0;  // keeping the library up to date, and every call to it
    double update_cpu_ms = 0.0;  // Backend::update alone

    // These two are the latest frame's only after Renderer::wait.
    vulkan::GpuStats shadow_gpu;
    std::vector<double> pass_ms;  // by kPassNames
};

// One of the library's views, in the atlas.
struct Tile {
    size_t light = 0;  // of Pose::lights
    ViewInfo view;
};

struct Picture {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<uint8_t> rgba;  // sRGB, rows from the top; alpha is not premultiplied
    // The luminance of the transmittance that shading used for Settings::mask_light on the opaque
    // surface at each pixel's centre, before falloff. 255 is lit, or sky.
    std::vector<uint8_t> mask;
};

}  // namespace gnomon::renderer
