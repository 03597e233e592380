#include "scene/envelope.h"

namespace gnomon::scene {
namespace {

Bounds bounds_of(const std::vector<glm::vec3>& points) {
    Bounds bounds;
    for (const glm::vec3& point : points) bounds.add(point);
    return bounds;
}

// Room for the rounding of vertices that are deformed in float.
Bounds padded(const Bounds& bounds) {
    const glm::dvec3 reach = glm::max(glm::abs(bounds.min), glm::abs(bounds.max));
    const double margin = 1e-6 * glm::length(reach);
    return {bounds.min - margin, bounds.max + margin};
}

}  // namespace

Bounds transformed(const Bounds& bounds, const glm::dmat4& matrix) {
    if (bounds.empty()) return bounds;
    Bounds result{matrix[3], matrix[3]};
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 low = matrix[axis] * bounds.min[axis];
        const glm::dvec3 high = matrix[axis] * bounds.max[axis];
        result.min += glm::min(low, high);
        result.max += glm::max(low, high);
    }
    return result;
}

Bounds merged(const Bounds& a, const Bounds& b) {
    return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

Envelope::Envelope(const Primitive& primitive) : rest_(bounds_of(primitive.positions)) {
    for (const MorphTarget& target : primitive.targets) {
        offsets_.push_back(bounds_of(target.positions));
    }
    for (size_t vertex = 0; vertex < primitive.joints.size(); ++vertex) {
        for (int slot = 0; slot < 4; ++slot) {
            if (primitive.weights[vertex][slot] == 0.0F) continue;
            const size_t joint = primitive.joints[vertex][slot];
            if (joint >= followers_.size()) followers_.resize(joint + 1);
            followers_[joint].add(primitive.positions[vertex]);
        }
    }
}

Bounds Envelope::deformed(std::span<const float> morph_weights,
                          std::span<const glm::dmat4> joints) const {
    Bounds shift{glm::dvec3(0.0), glm::dvec3(0.0)};
    for (size_t target = 0; target < morph_weights.size(); ++target) {
        if (offsets_[target].empty()) continue;
        const glm::dvec3 low = offsets_[target].min * static_cast<double>(morph_weights[target]);
        const glm::dvec3 high = offsets_[target].max * static_cast<double>(morph_weights[target]);
        shift.min += glm::min(low, high);
        shift.max += glm::max(low, high);
    }
    const auto morphed = [&](const Bounds& box) {
        return padded({box.min + shift.min, box.max + shift.max});
    };
    if (joints.empty()) return morphed(rest_);

    // A skinned vertex is a weighted mean of points that each lie in one joint's box.
    Bounds result;
    for (size_t joint = 0; joint < followers_.size(); ++joint) {
        if (followers_[joint].empty()) continue;
        result = merged(result, transformed(morphed(followers_[joint]), joints[joint]));
    }
    return padded(result);
}

}  // namespace gnomon::scene
