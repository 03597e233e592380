// Ray-traced visibility, and the score of a shadow mask against it. Shares no code with the
// library.
#pragma once

#include <span>

#include "scene/pose.h"

namespace gnomon::reference {

class Geometry;

// The pixels that a Truth judges. All are within the light's cone and range, and only the last
// overlaps the others. "Squarely" means that the facet's and the smooth normal have N.L > 0.1.
// Only the first holds unlit surfaces, on which no fault can be seen.
enum class Region {
    Plain,         // lit squarely, with its 3x3 neighbours near its tangent plane
    Silhouette,    // lit squarely, with a neighbour off that plane
    Terminator,    // the smooth normal faces the light, but not squarely
    BackLitThin,   // a two-sided facet that faces away from the light
    BackLitSolid,  // one-sided, with a smooth normal that faces away
    Blended,       // glass or a blended surface, lit squarely, in front of the opaque one
};

// One entry for each pixel, rows from the top. Light counts by its luminance.
struct Truth {
    int width = 0;
    int height = 0;
    std::vector<float> visibility;  // the unblocked share of the light
    std::vector<float> centre;      // the ray to the light's centre: a perfect hard shadow
    std::vector<uint8_t> judged;
};

// Whether it casts penumbrae.
bool has_size(const scene::PosedLight& light);

// Holds the ray-tracing structure of one pose. The scene must outlive it.
class Tracer {
public:
    Tracer(const scene::Scene& scene, const scene::Pose& pose);
    ~Tracer();

    // Of Region::Plain.
    Truth trace(const scene::PosedCamera& camera, const scene::PosedLight& light, int width,
                int height) const;

private:
    friend class View;
    std::unique_ptr<const Geometry> geometry_;
};

// What one camera sees of a tracer's pose. The tracer must outlive it.
class View {
public:
    // Throws if the picture has no pixels.
    View(const Tracer& tracer, const scene::PosedCamera& camera, int width, int height);
    ~View();

    Truth truth(const scene::PosedLight& light, Region region = Region::Plain) const;

    // The plain truth, with each judged pixel's lit share for its visibility: that of 6 x 6 camera
    // rays, each followed to the light's centre.
    Truth lit_shares(const scene::PosedLight& light) const;

    // If unlit meshes alone hide the light from all that it would reach in the picture, the node
    // that hides most; otherwise kNone.
    int unlit_blocker(const scene::PosedLight& light) const;

private:
    struct State;
    std::unique_ptr<const State> state_;
};

// Percentages of the judged pixels; all zero when none is judged.
struct Score {
    int judged = 0;  // a count
    double false_dark = 0.0;
    double false_lit = 0.0;
    double wrong = 0.0;
    double wrong_interior = 0.0;
    double mae = 0.0;
    double hard_mae = 0.0;  // what a perfect hard shadow would score
    double shadowed = 0.0;  // truth below one half

    // mae over hard_mae, unless that is zero. Against lit shares, this is the coverage figure.
    std::optional<double> error_ratio() const;
};

// `mask` is 8-bit visibility, 255 lit.
Score score(const Truth& truth, std::span<const uint8_t> mask);

// How unsteady a mask's error is as frames play, beside that of one ray at each pixel's centre.
class Flicker {
public:
    // The next frame's lit shares and mask. A pixel counts if it is judged in the last frame too.
    void add(const Truth& shares, std::span<const uint8_t> mask);
    // The change in the mask's error, summed, over the ray's; nothing if the ray's never changed.
    std::optional<double> ratio() const;

private:
    Truth last_;
    std::vector<uint8_t> last_mask_;
    double mask_change_ = 0.0;
    double ray_change_ = 0.0;
};

// The truth in greys, with false dark in red and false lit in blue.
scene::Image difference(const Truth& truth, std::span<const uint8_t> mask);

// Paints the errors of another region on it: false dark in orange, and false lit in cyan.
void add_errors(const Truth& truth, std::span<const uint8_t> mask, scene::Image& difference);

}  // namespace gnomon::reference
