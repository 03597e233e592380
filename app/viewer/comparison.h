// Ray-traces the view on another thread, and sets the result beside the shadows as drawn.
#pragma once

#include <future>

#include "reference/reference.h"
#include "viewer/document.h"

namespace gnomon::viewer {

class Comparison {
public:
    // What was drawn has changed. If the rays would too, `retrace`.
    void forget(bool retrace);
    // For a document whose latest frame holds the selected light's mask. Starts a trace, or takes
    // one in; true if it has just become ready.
    bool advance(Document& document);

    bool ready() const { return !mask_.empty(); }
    const reference::Score& score() const { return score_; }
    // The mask to the left of `wipe`, a share of the width; the truth, with the mask's errors in
    // colour, to its right.
    std::vector<uint8_t> picture(float wipe) const;

private:
    std::future<reference::Truth> tracing_;
    bool outdated_ = false;  // what `tracing_` will give
    std::optional<reference::Truth> truth_;
    std::vector<uint8_t> mask_;
    scene::Image difference_;
    reference::Score score_;
};

}  // namespace gnomon::viewer
