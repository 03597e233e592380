// The planner: lights, casters and cameras in; plain data out. It knows no graphics API, starts no
// thread and reads no clock. On Vulkan, gnomon/vulkan.h carries its plans out for you.
//
// Once, say which methods your shaders hold (gnomon/shaders.h gives their text) and add the scene:
//
//     auto planner = Planner::create({.conventions = kOpenGlConventions,
//                                     .methods = method_bit(Method::Rays)}).or_else(fail);
//     MeshId mesh = planner->add_mesh({indices, vertex_count, positions}).or_else(fail);
//     CasterId caster = planner->add_caster({.transform = world}, {mesh}).or_else(fail);
//     LightId sun = planner->add_light({.direction = {1, -2, 1}}).or_else(fail);
//
// Each frame, report what changed, plan, carry the plan out and commit it:
//
//     planner->move_caster(caster, world).or_else(fail);
//     Plan plan = planner->plan({.cameras = {&camera, 1}, .origin = eye}).or_else(fail);
//     if (plan.resized) make_buffer(plan.buffer_size);
//     for (const Upload& upload : plan.uploads) write_buffer(upload.offset, upload.bytes);
//     planner->commit().or_else(fail);
//
// Then shaders multiply each light by gnomon_visibility(sun.index, receiver), with the receiver's
// position taken relative to the frame's origin.
//
// That is all of rays. With the atlas, the host also makes depth textures of the size that `atlas`
// gives, runs Plan::commands on them, and uploads Plan::receiver_bytes.
//
// A call that fails says why and changes nothing. Every call refuses a handle whose object is gone.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "gnomon/mesh.h"

#pragma push_macro("None")
#undef None
#pragma push_macro("Status")
#undef Status

namespace gnomon {

enum class DepthRange : uint8_t { ZeroToOne, MinusOneToOne };

// Where clip-space +Y points on the screen, and where a texture's first row lies.
enum class YAxis : uint8_t {
    Down,          // Vulkan
    UpFromTop,     // Direct3D, Metal, WebGPU; Vulkan with a negative viewport height
    UpFromBottom,  // OpenGL
    Unstated,      // enough for rays; a planner that holds maps refuses it
};

// Of view space: a right-handed camera looks along -Z, a left-handed one along +Z.
enum class Handedness : uint8_t { Right, Left };

// The order of a front face's corners, as they appear in the finished picture.
enum class Winding : uint8_t { CounterClockwise, Clockwise };

// How the host's matrices work. Views are made to match, so its front-face rule holds in them too.
struct Conventions {
    DepthRange depth_range = DepthRange::ZeroToOne;
    bool reversed_z = false;  // of the host's cameras; shadow maps are always reversed
    YAxis y_axis = YAxis::Unstated;
    Handedness handedness = Handedness::Right;
    Winding front_face = Winding::CounterClockwise;  // for LightOptions::cull under rays
};

// What is usual on each API. Start from one, and change what your engine does otherwise.
inline constexpr Conventions kVulkanConventions{.y_axis = YAxis::Down};
inline constexpr Conventions kOpenGlConventions{.depth_range = DepthRange::MinusOneToOne,
                                                .y_axis = YAxis::UpFromBottom};
inline constexpr Conventions kDirect3dConventions{
    .y_axis = YAxis::UpFromTop, .handedness = Handedness::Left, .front_face = Winding::Clockwise};
inline constexpr Conventions kWebGpuConventions{.y_axis = YAxis::UpFromTop};

struct PlannerOptions {
    Conventions conventions;
    uint32_t max_lights = 1024;  // up to 65,536
    // Bytes for the atlas and its cache together; at least 1 MiB.
    uint64_t memory_budget = uint64_t{224} << 20;
    uint32_t max_texture_size = 8192;  // the device's limit
    // Keeps still casters' depth in a second texture, which takes half of the budget. ESM needs it.
    bool static_cache = true;
    // Texels, a power of two. A view gets less, down to 8, only to save a light its shadow.
    uint32_t min_tile = 32;
    uint32_t eviction_frames = 120;   // an unseen view keeps its tile this long, if there is room
    FilterSet filters = kAllFilters;  // those that the host's shaders hold; others are refused
    bool soft_lights = true;          // false if they lack PCF's soft shadows, which are refused
    // A host that keeps its own copy of the shaders, or compiles them ahead, passes the version of
    // that text, so that a stale copy is refused here rather than drawn black.
    uint32_t shader_version = kShaderVersion;
    // Those that the host's shaders hold. Without the atlas there are no textures and no commands.
    MethodSet methods = kMapMethods;
    uint64_t max_buffer_size = uint64_t{128} << 20;  // bytes; the device's limit, for rays
    // The largest picture, in pixels. The atlas is then no larger than such a picture can use,
    // though many lamps or fixed resolutions may want more. Zeros spend the whole memory_budget.
    uint32_t max_width = 0;
    uint32_t max_height = 0;
    CpuAllocator cpu_allocator;
    // When a plan is `resized`, the host copies its old buffer to the start of the new one, on the
    // GPU. Growing then uploads only what changed.
    bool copies_on_resize = false;
};

struct CasterOptions {
    // Before the transform; must hold the caster as deformed. A caster whose mesh or pose the
    // planner has may leave it out.
    Bounds bounds;
    Matrix transform = kIdentity;
    uint32_t layers = kAllLayers;  // 0 hides the caster
    uint32_t last_cascade = 255;   // it stays out of a sun's coarser cascades, counted from 0

    bool operator==(const CasterOptions&) const = default;
};

// In a frame in which any light has maps. Rays take any number.
inline constexpr uint32_t kMaxCameras = 4;

struct Camera {
    Matrix view = kIdentity;  // from world, not from the origin; no scale
    // Perspective or orthographic, as drawn with: jittered, off-centre, sheared or oblique.
    Matrix projection{};
    uint32_t width = 0;  // pixels
    uint32_t height = 0;
    // Optional: the view depths in metres between which surfaces were seen. They may be a few
    // frames old: what lies outside gets a coarser shadow, never none.
    float visible_near = 0.0F;
    float visible_far = 0.0F;
    bool cut = false;  // the camera jumped, so earlier frames say nothing about this one
};

struct Frame {
    // Maps need one at least. Rays need none: they then serve every light, seen or not.
    std::span<const Camera> cameras;
    // Shaders give positions relative to this. Keep it near the camera; moving it costs nothing.
    Vector origin{};
    // Optional. Without it, maps serve a receiver wherever it is. With it, they spend all their
    // texels within this box and the casters' own, so it must hold each receiver that is no caster.
    std::optional<Bounds> receivers;
    // The most views to bring up to date; 0 is no limit. The most visible and longest waiting
    // lights go first, whole. Views with nothing usable in them are drawn regardless.
    uint32_t update_budget = 0;
    uint32_t noise_index = 0;  // vary it from frame to frame only under temporal antialiasing
    // What shadows may cost the GPU, and what they cost in the latest frame that the host has
    // timed. Over the budget, lights of Method::Automatic step down through Effort. 0 is no budget,
    // or no new measurement.
    float time_budget_ms = 0.0F;
    float measured_ms = 0.0F;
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

// Rays read one buffer of 16-byte rows. It may be an RGBA32UI texture this wide, a row to a texel.
inline constexpr uint32_t kDataTextureWidth = 2048;

// Whole rows to write to that buffer.
struct Upload {
    uint64_t offset = 0;  // bytes
    std::span<const std::byte> bytes;
    Rect texels;  // the same range, in the texture
};

// Valid until the next plan, or the next call that adds, removes or poses something.
struct Plan {
    std::span<const Command> commands;          // in order; they change target at most three times
    std::span<const std::byte> receiver_bytes;  // opaque; the shaders' gnomon_data reads them
    std::span<const Upload> uploads;            // opaque; the shaders' gnomon_words reads them
    uint64_t buffer_size = 0;                   // bytes; 0 without rays
    uint32_t texture_height = 0;                // the same, as a texture
    // Make the buffer or texture anew. The uploads hold everything, but see copies_on_resize.
    bool resized = false;
};

// The steps that a time budget takes, each cheaper than the last. Those that the host cannot take
// are passed over.
enum class Effort : uint8_t {
    Full,
    FewerRays,       // one over a pixel, and a quarter over a light; always, with over 64 lights
    HalfResolution,  // of a back end's masks
    Maps,            // pages or the atlas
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
    Effort effort = Effort::Full;
    uint32_t lights_traced = 0;
    uint64_t bytes_uploaded = 0;    // in Plan::uploads
    uint64_t triangles_stored = 0;  // for rays; casters that share a mesh share its triangles
    uint32_t lights_dropped = 0;    // of those degraded, with views left out: raise memory_budget
};

struct LightState {
    bool visible = false;
    bool degraded = false;  // the atlas was too full for the resolution that it asked for
    uint64_t texels = 0;    // a degraded light with none has lost its shadow
    Method method = Method::Automatic;  // the one that it has; Automatic before its first plan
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
class GNOMON_API Planner {
public:
    // Refuses options that are out of range, and maps with no Conventions::y_axis.
    static Result<std::unique_ptr<Planner>> create(const PlannerOptions& options = {});
    ~Planner();

    // The size of the atlas and of its cache, which never changes. Empty without Method::Atlas.
    Rect atlas() const;
    // The most bytes that Plan::receiver_bytes will ever hold.
    size_t receiver_capacity() const;

    // Refuses options that contradict each other, or that no method in PlannerOptions::methods can
    // show; more than max_lights; and, unless the host holds rays, more than 8 suns.
    Result<LightId> add_light(const LightOptions& options);
    // Replaces all the options, with the same checks. Free if nothing differs.
    Status set_light(LightId light, const LightOptions& options);
    // Shaders that still name its index see no shadow, until another light takes the index.
    Status remove_light(LightId light);

    // Copies the mesh, for any number of casters to share. The first form is prepare_mesh and then
    // the second. LimitExceeded if rays would outgrow max_buffer_size.
    Result<MeshId> add_mesh(const MeshData& data);
    Result<MeshId> add_mesh(const PreparedMesh& mesh);
    // OutOfOrder while a caster uses it.
    Status remove_mesh(MeshId mesh);

    // Copies the texels. LimitExceeded if rays would outgrow max_buffer_size.
    Result<AlphaMapId> add_alpha_map(const AlphaMapData& data);
    // Replaces the texels, at any size, and renews the shadow of each caster that uses them.
    Status set_alpha_map(AlphaMapId map, const AlphaMapData& data);
    // OutOfOrder while a caster uses it.
    Status remove_alpha_map(AlphaMapId map);

    // A caster with no geometry, which only the host can draw. It is in the atlas for every light,
    // and its shadow multiplies that of the light's own method. At most 4,000,000 casters.
    Result<CasterId> add_caster(const CasterOptions& options);
    // The same, and then set_geometry, as one call.
    Result<CasterId> add_caster(const CasterOptions& options, const Geometry& geometry);
    // Replaces all the options; the geometry and pose stay. Free if nothing differs.
    Status set_caster(CasterId caster, const CasterOptions& options);
    // Replaces only the transform, which may scale, mirror and shear. Free if it is the same.
    Status move_caster(CasterId caster, const Matrix& transform);
    // Gives the caster a mesh and a material. Another mesh ends its pose. Free if nothing differs.
    Status set_geometry(CasterId caster, const Geometry& geometry);
    // Deforms this caster alone: x, y, z for each vertex of its mesh, before the transform,
    // `stride` bytes apart (0 is 12). They are copied, and the bounds follow. Refuses any that is
    // not finite.
    Status set_pose(CasterId caster, const float* positions, uint32_t stride = 0);
    // The shape changed where the planner cannot see it: in the host's shaders, or on the GPU.
    Status touch_caster(CasterId caster);
    // Its mesh and alpha map stay until they are removed too.
    Status remove_caster(CasterId caster);

    // Has one light's maps drawn again in the next plan. Rays keep nothing to draw again.
    Status invalidate(LightId light);
    // Takes the GPU to hold nothing, as after a lost device: the next plan draws every map, and is
    // `resized` with every upload.
    void invalidate();

    // Works out one frame; a steady one allocates nothing. OutOfOrder while the last plan is open:
    // each ends in commit or abandon.
    Result<Plan> plan(const Frame& frame);
    // The plan's uploads and commands were submitted, so later plans build on them.
    Status commit();
    // They were not, or only in part. The next plan holds that work again.
    Status abandon();

    // Of the latest plan.
    Stats stats() const;
    Result<LightState> light_state(LightId light) const;
    // The atlas's views. Fills as much of `views` as it can, and returns how many there are.
    size_t views(std::span<ViewInfo> views) const;

    // A planner itself lives in PlannerOptions::cpu_allocator's memory.
    static void* operator new(size_t bytes);
    static void operator delete(void* block) noexcept;

private:
    friend class detail::Engine;
    explicit Planner(const PlannerOptions& options);
    std::unique_ptr<detail::Engine> engine_;
};

// One null-terminated line for a console.
GNOMON_API std::array<char, 192> status_line(const Stats& stats);

}  // namespace gnomon

#pragma pop_macro("None")
#pragma pop_macro("Status")
