#include "viewer/comparison.h"

#include <algorithm>

namespace gnomon::viewer {

void Comparison::forget(bool retrace) {
    mask_.clear();
    if (!retrace) return;
    truth_.reset();
    outdated_ = true;
}

bool Comparison::advance(Document& document) {
    if (ready()) return false;
    if (tracing_.valid()) {
        if (tracing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
        reference::Truth traced = tracing_.get();
        if (!outdated_) truth_ = std::move(traced);
    }
    if (!truth_) {
        outdated_ = false;
        tracing_ = std::async(
            std::launch::async,
            [source = document.source, pose = document.pose(), camera = document.camera.posed(),
             light = document.lights.selected, size = document.renderer.image().extent()] {
                return reference::Tracer(*source, pose)
                    .trace(camera, pose.lights[light], static_cast<int>(size.width),
                           static_cast<int>(size.height));
            });
        return false;
    }
    const reference::Truth& truth = *truth_;
    mask_ = document.renderer.read().mask;
    score_ = reference::score(truth, mask_);
    difference_ = reference::difference(truth, mask_);
    // Pixels that are not judged show the truth too, so that the two sides of the wipe join up.
    for (size_t i = 0; i < mask_.size(); ++i) {
        if (truth.judged[i] == 0)
            std::fill_n(&difference_.rgba[4 * i], 3, truth.centre[i] > 0.0F ? 255 : 0);
    }
    return true;
}

std::vector<uint8_t> Comparison::picture(float wipe) const {
    std::vector<uint8_t> rgba = difference_.rgba;
    const auto width = static_cast<size_t>(difference_.width);
    const auto columns =
        static_cast<size_t>(std::clamp(wipe, 0.0F, 1.0F) * static_cast<float>(width));
    for (size_t row = 0; row < mask_.size(); row += width) {
        for (size_t i = row; i < row + columns; ++i) std::fill_n(&rgba[4 * i], 3, mask_[i]);
    }
    return rgba;
}

}  // namespace gnomon::viewer
