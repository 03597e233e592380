// Ray-traced visibility, and the score of a shadow mask against it. Shares no code with the
// library.
#pragma once

#include <span>

#include "scene/pose.h"

namespace gnomon::reference {

// One entry for each pixel, rows from the top.
struct Truth {
    int width = 0;
    int height = 0;
    std::vector<float> visibility;  // the unblocked share of the light
    std::vector<float> centre;      // 0 or 1: the ray to the light's centre, a perfect hard shadow
    std::vector<uint8_t> judged;
};

// Holds the ray-tracing structure of one pose. The scene must outlive it.
class Tracer {
public:
    Tracer(const scene::Scene& scene, const scene::Pose& pose);
    ~Tracer();

    Truth trace(const scene::PosedCamera& camera, const scene::PosedLight& light, int width,
                int height) const;

private:
    struct State;
    std::unique_ptr<State> state_;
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
};

// `mask` is 8-bit visibility, 255 lit.
Score score(const Truth& truth, std::span<const uint8_t> mask);

// The truth in greys, with false dark in red and false lit in blue.
scene::Image difference(const Truth& truth, std::span<const uint8_t> mask);

}  // namespace gnomon::reference
