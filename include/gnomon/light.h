// What a light is. Most hosts set only the first few fields of LightOptions: the filter, the fit
// and the bias are automatic, and their options exist to reproduce another system's look.
#pragma once

#include <optional>

#include "gnomon/types.h"

#pragma push_macro("None")
#undef None

namespace gnomon {

// How a light's shadows are made. One frame may mix them.
enum class Method : uint8_t {
    Automatic,  // the first of rays, pages and the atlas that the host holds and the light suits
    Atlas,      // cached shadow maps in one texture, drawn from a plan's commands
    Pages,      // virtual shadow maps; only with the Vulkan back end
    Rays,       // traced in the receiver's shader, through the meshes that the planner was given
};

using MethodSet = uint32_t;
constexpr MethodSet method_bit(Method method) {
    return 1U << static_cast<uint32_t>(method);
}
inline constexpr MethodSet kMapMethods = method_bit(Method::Atlas) | method_bit(Method::Pages);
inline constexpr MethodSet kAllMethods = kMapMethods | method_bit(Method::Rays);

// Later releases may add values.
enum class Filter : uint8_t {
    Pcf,     // edges antialiased to about a pixel; physically soft if the light has a size
    Hard,    // one ray, or one bilinear comparison
    Square,  // a fixed kernel of texels
    Pcss,    // a blocker search, then a filter as wide as the mean blocker asks
    Esm,     // a blurred exponential map
};

using FilterSet = uint32_t;
constexpr FilterSet filter_bit(Filter filter) {
    return 1U << static_cast<uint32_t>(filter);
}
inline constexpr FilterSet kAllFilters = 0x1F;

enum class SquareTaps : uint8_t {
    Bilinear,  // size x size bilinear comparisons, a texel apart
    Nearest,   // size x size whole texels
    Tent,      // the 5x5 that nine weighted bilinear comparisons make; size must be 5
};

struct SquareOptions {
    uint32_t size = 5;  // 3, 5 or 7 texels
    SquareTaps taps = SquareTaps::Bilinear;

    bool operator==(const SquareOptions&) const = default;
};

enum class SamplePattern : uint8_t { Spiral, Poisson, Grid };
enum class SampleRotation : uint8_t { None, PerPixel, PerBlock };  // a block is 8x8 pixels

struct PcssOptions {
    uint32_t search_samples = 16;  // 1 to 64
    uint32_t filter_samples = 32;  // 1 to 64
    SamplePattern pattern = SamplePattern::Spiral;
    SampleRotation rotation = SampleRotation::PerPixel;
    float min_radius = 1.0F;  // texels
    float max_radius = 32.0F;
    // 0 takes the penumbra from the light's physical size. Otherwise the radius is this fraction of
    // the map's width x (receiver - blocker) / blocker, in distances from the near plane's origin.
    float relative_size = 0.0F;

    bool operator==(const PcssOptions&) const = default;
};

struct EsmOptions {
    float exponent = 50.0F;     // over the map's depth range; an automatic sun's, 1024 texels of it
    uint32_t blur_samples = 9;  // a Gaussian of sigma (samples - 1) / 6; 1, 5, 9, 13 ... 65
    uint32_t blur_scale = 1;    // the blurred map is 1, 2 or 4 times smaller
    // The form that darkens a caster's own lit side. It suits only ground that casts nothing.
    bool receive_only = false;

    bool operator==(const EsmOptions&) const = default;
};

// Only the options of the chosen filter may differ from their defaults.
struct FilterOptions {
    Filter kind = Filter::Pcf;
    SquareOptions square;
    PcssOptions pcss;
    EsmOptions esm;
    float darkness = 0.0F;        // visibility becomes mix(darkness, 1, v)
    float min_visibility = 0.0F;  // and then max(v, min_visibility)
    float edge_falloff = 0.0F;    // fade to lit over this share of the map, from rim to centre

    bool operator==(const FilterOptions&) const = default;
};

enum class Fit : uint8_t {
    Automatic,  // as many cascades as the view needs; spot planes from the scene
    Slices,     // suns: each cascade hugs the eight corners of its slice of the camera's frustum
    Spheres,    // suns: each cascade holds its slice's bounding sphere, so never changes size
    Casters,    // suns: one map over the casters' boxes, grown by a tenth on each side
    Box,        // suns: one map of a fixed size that follows the camera
    Frustum,    // spots and points: fixed planes and field of view
};

// A field that the chosen fit does not read must stay at its default.
struct FitOptions {
    Fit kind = Fit::Automatic;

    // Slices and Spheres.
    uint32_t cascades = 4;          // 1 to 4
    float split_weight = 0.5F;      // 0 even, 1 logarithmic
    std::array<float, 3> splits{};  // metres of view depth between cascades; zeros use the weight
    float blend = 0.1F;             // the share of a cascade that fades into the next
    bool snap = true;               // move by whole texels; also Box

    // Automatic suns, Slices and Spheres: metres of view depth at which shadows end.
    float distance = kUnlimited;

    // Casters: the box to cover instead of the casters'.
    std::optional<Bounds> bounds;

    // Box: metres from the centre to each side.
    float half_extent = 20.0F;

    // Casters and Frustum: metres from the light's position. Box: from an eye half of far_plane
    // before the camera. Slices and Spheres: near_plane is the least view depth at which splitting
    // starts.
    float near_plane = 0.0F;
    float far_plane = 0.0F;
    // Slices and Spheres: metres added to each end of a cascade's depth range.
    float depth_padding = 0.0F;

    // Frustum, spots: radians, in full. 0 is the light's cone.
    float field_of_view = 0.0F;

    bool operator==(const FitOptions&) const = default;
};

// Replaces the automatic bias. Depths are shares of the map's 0 to 1 range. The bias is
//     max(constant x clamp(1 / N.L, 1, secant_limit), grazing x (1 - N.L)) + slope x depth slope.
struct BiasOptions {
    float constant = 0.0F;
    float secant_limit = 1.0F;
    float grazing = 0.0F;
    float slope = 0.0F;          // times the receiver's depth change over one texel
    float normal_metres = 0.0F;  // the receiver moves along its normal by the sum of these two
    float normal_texels = 0.0F;
    bool scale_by_cascade = false;  // grow with each cascade's texel size, from the first's

    bool operator==(const BiasOptions&) const = default;
};

enum class LightType : uint8_t { Sun, Spot, Point };

// What a spot or point shines from, centred on its position. Rays show the shape itself; maps take
// the sphere that looks as large.
enum class LightShape : uint8_t {
    Sphere,     // of LightOptions::radius
    Rectangle,  // width x height
    Disc,       // an ellipse with those two diameters
    Tube,       // `width` long and `height` thick
};

enum class Update : uint8_t {
    OnChange,    // redraw what a change touched
    OnRequest,   // ignore casters' changes until Planner::invalidate
    EveryFrame,  // for casters that deform without telling the planner
};

// Which faces of casters are left out, by the host's own rule for its camera.
enum class Cull : uint8_t { None, Back, Front };

struct LightOptions {
    LightType type = LightType::Sun;
    Vector position{};                 // spots and points; a sun's eye under Fit::Casters
    Vector direction{0.0, -1.0, 0.0};  // the way the light travels; any length
    float range = kUnlimited;          // metres; spots and points
    float cone_angle = 1.5707964F;     // radians, in full, 0 to pi; spots
    float angular_diameter = 0.0F;     // radians, up to 0.5; suns. The real one is 0.0093
    float radius = 0.0F;               // metres; spots and points
    uint32_t layers = kAllLayers;      // casters that share a bit with these cast for this light
    bool enabled = true;               // off: nothing is drawn or sampled, and all is lit

    float priority = 1.0F;    // 0 to 1; scales the light's share of the atlas and of the updates
    uint32_t resolution = 0;  // texels across each map, a power of two; 0 follows the screen
    Update update = Update::OnChange;
    Cull cull = Cull::None;

    FilterOptions filter;
    FitOptions fit;
    std::optional<BiasOptions> bias;

    Method method = Method::Automatic;

    // Spots and points. A shape other than the sphere takes a width and a height, and no radius.
    LightShape shape = LightShape::Sphere;
    float width = 0.0F;  // metres
    float height = 0.0F;
    Vector width_axis{1.0, 0.0, 0.0};  // any length. A rectangle or disc faces along `direction`
    bool two_sided = false;            // a rectangle or disc shines from its back too

    bool operator==(const LightOptions&) const = default;
};

// Whether a method can show a light with these options. The atlas can show any. Rays and pages
// serve Filter::Pcf and Filter::Hard with the resolution, fit and bias left automatic and no edge
// falloff; pages also need Cull::None.
GNOMON_API bool can_serve(Method method, const LightOptions& light);

// The look of another system, with its fixed sizes and biases.
enum class Preset : uint8_t {
    BabylonPcf,
    BabylonEsm,
    BabylonCascades,
    Wgpu,
    IdGameEngine,
    Ogpu,
    Spark
};

// Overwrites the resolution, update, cull, filter, fit and bias, as suits the light's type, range
// and priority. Only the atlas serves the result.
GNOMON_API LightOptions with_preset(LightOptions light, Preset preset);

// A resolution and a kernel: 512 and one tap, 1024 and 3x3, 2048 and 5x5, 4096 and 7x7.
// A sun with the automatic fit takes Fit::Spheres, whose cascades each have that resolution.
enum class Quality : uint8_t { Low, Medium, High, Ultra };

// Overwrites the resolution and the filter's kind. Only the atlas serves a fixed resolution, so
// this takes the light out of rays and pages: a planner refuses it if `method` names either.
GNOMON_API LightOptions with_quality(LightOptions light, Quality quality);

}  // namespace gnomon

#pragma pop_macro("None")
