// The planner: lights, casters and cameras in; a list of commands and the receivers' bytes out.
// It knows no graphics API. On Vulkan, gnomon/vulkan.h carries its plans out for you.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "gnomon/light.h"

namespace gnomon {

enum class DepthRange : uint8_t { ZeroToOne, MinusOneToOne };

// Where clip-space +Y points on the screen, and where a texture's first row lies.
enum class YAxis : uint8_t {
    Down,          // Vulkan
    UpFromTop,     // Direct3D, Metal, WebGPU; Vulkan with a negative viewport height
    UpFromBottom,  // OpenGL
};

enum class Handedness : uint8_t { Right, Left };

// How the host's matrices work. Views are made to match, so its front-face rule holds in them too.
struct Conventions {
    DepthRange depth_range = DepthRange::ZeroToOne;
    bool reversed_z = false;  // of the host's cameras; shadow maps are always reversed
    YAxis y_axis = YAxis::Down;
    Handedness handedness = Handedness::Right;
};

struct PlannerOptions {
    Conventions conventions;
    uint32_t max_lights = 1024;  // up to 65,536
    // Bytes for the atlas and its cache together; at least 1 MiB.
    uint64_t memory_budget = uint64_t{224} << 20;
    uint32_t max_texture_size = 8192;  // the device's limit
    // Keeps still casters' depth in a second texture, which takes half of the budget. ESM needs it.
    bool static_cache = true;
    uint32_t min_tile = 32;           // texels, a power of two; the atlas holds one view for each
    uint32_t eviction_frames = 120;   // an unseen view keeps its tile this long, if there is room
    FilterSet filters = kAllFilters;  // those that the host's shaders hold; others are refused
    bool soft_lights = true;          // false if they lack PCF's soft shadows, which are refused
    // A host that keeps its own copy of the shaders, or compiles them ahead, passes the version of
    // that text, so that a stale copy is refused here rather than drawn black.
    uint32_t shader_version = kShaderVersion;
};

struct CasterOptions {
    Bounds bounds;  // before the transform; must hold the caster as deformed
    Matrix transform = kIdentity;
    uint32_t layers = kAllLayers;  // 0 hides the caster
    uint32_t last_cascade = 255;   // it stays out of a sun's coarser cascades, counted from 0

    bool operator==(const CasterOptions&) const = default;
};

inline constexpr uint32_t kMaxCameras = 4;

struct Camera {
    Matrix view = kIdentity;  // from world, not from the origin; no scale
    Matrix projection{};      // perspective or orthographic, as drawn with: jitter and all
    uint32_t width = 0;       // pixels
    uint32_t height = 0;
    // Optional: the view depths in metres between which surfaces were seen. They may be a few
    // frames old: what lies outside gets a coarser shadow, never none.
    float visible_near = 0.0F;
    float visible_far = 0.0F;
    bool cut = false;  // the camera jumped, so earlier frames say nothing about this one
};

struct Frame {
    std::span<const Camera> cameras;
    // Shaders give positions relative to this. Keep it near the camera; moving it costs nothing.
    Vector origin{};
    // Where receivers may be, beyond the casters' own bounds: say, ground that casts nothing.
    std::optional<Bounds> receivers;
    // The most views to bring up to date; 0 is no limit. The most visible and longest waiting
    // lights go first, whole. Views with nothing usable in them are drawn regardless.
    uint32_t update_budget = 0;
    uint32_t noise_index = 0;  // vary it from frame to frame only under temporal antialiasing
};

// Texels, from a texture's first row and column.
struct Rect {
    uint32_t x = 0;
    uint32_t y = 0;
    uint32_t width = 0;
    uint32_t height = 0;

    bool operator==(const Rect&) const = default;
};

// Two 32-bit float depth textures of the same size. Receivers read only the atlas.
enum class Target : uint8_t { Atlas, Cache };

enum class CommandKind : uint8_t {
    Clear,  // set depth to 0
    Copy,   // copy the same texels from the cache
    Draw,   // draw the casters, keeping the greater depth
    Blur,   // run the blur shader, reading the other texture
};

struct Command {
    CommandKind kind = CommandKind::Clear;
    Target target = Target::Atlas;
    Rect viewport;
    Rect scissor;

    // Draw.
    LightId light;
    Cull cull = Cull::None;
    std::array<float, 16> clip_from_origin{};  // takes positions relative to Frame::origin
    std::span<const CasterId> casters;

    // Blur: the shader's constants, opaque.
    std::array<float, 16> constants{};
};

// Valid until the next plan.
struct Plan {
    std::span<const Command> commands;          // in order; they change target at most three times
    std::span<const std::byte> receiver_bytes;  // opaque; the shaders' gnomon_data reads them
};

// Of the latest plan. A back end's pages count as views and tiles, as of the latest frame known to
// have finished on the GPU.
struct Stats {
    uint32_t views_drawn = 0;     // wholly or in part
    uint32_t views_cached = 0;    // needed, and already right
    uint32_t views_deferred = 0;  // left out of date by the update budget
    uint32_t passes = 0;          // one for each view drawn and each blur
    uint32_t lights_visible = 0;
    uint32_t lights_degraded = 0;
    uint32_t tiles = 0;
    uint32_t active_tiles = 0;  // the rest wait to be seen again or evicted
    uint64_t atlas_texels = 0;
    uint64_t resident_texels = 0;  // in active tiles; over atlas_texels, the utilisation
    uint64_t wasted_texels = 0;    // in a tile, but in no needed view
    uint64_t texels_drawn = 0;
    uint64_t redraws_avoided = 0;  // views_cached, summed over every committed plan
};

struct LightState {
    bool visible = false;
    bool degraded = false;  // the atlas was too full for the resolution that it asked for
    uint64_t texels = 0;    // a degraded light with none has lost its shadow
};

// One cascade, spot map or cube face, for debug displays.
struct ViewInfo {
    LightId light;
    uint32_t index = 0;  // the cascade or face
    Rect rect;
    uint32_t age = 0;  // plans since it was last drawn
    bool active = false;
};

namespace detail {
class Engine;
}

// One thread at a time. Edits may come at any moment, and show in the next plan.
class Planner {
public:
    static Result<std::unique_ptr<Planner>> create(const PlannerOptions& options = {});
    ~Planner();

    // What the host allocates: the size of each texture, and the most receiver bytes in a plan.
    Rect atlas() const;
    size_t receiver_capacity() const;

    Result<LightId> add_light(const LightOptions& options);
    Status set_light(LightId light, const LightOptions& options);  // free if nothing differs
    Status remove_light(LightId light);

    Result<CasterId> add_caster(const CasterOptions& options);
    Status set_caster(CasterId caster, const CasterOptions& options);  // free if nothing differs
    Status move_caster(CasterId caster, const Matrix& transform);
    // The shape changed in a way that the options do not show: a new pose, or new alpha.
    Status touch_caster(CasterId caster);
    Status remove_caster(CasterId caster);

    // Forces a redraw of one light, or of all.
    Status invalidate(LightId light);
    void invalidate();

    // Each plan ends in commit, once its commands are submitted, or else in abandon, after which
    // the next plan tries the same work again.
    Result<Plan> plan(const Frame& frame);
    Status commit();
    Status abandon();

    Stats stats() const;
    Result<LightState> light_state(LightId light) const;
    // Fills as much of `views` as it can, and returns how many there are.
    size_t views(std::span<ViewInfo> views) const;

private:
    friend class detail::Engine;
    explicit Planner(const PlannerOptions& options);
    std::unique_ptr<detail::Engine> engine_;
};

// One null-terminated line for a console.
std::array<char, 192> status_line(const Stats& stats);

}  // namespace gnomon
