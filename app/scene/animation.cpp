#include "scene/animation.h"

#include <algorithm>

namespace gnomon::scene {
namespace {

// A channel at one time: the two keys around it, and how far it is from one to the other.
class KeyPair {
public:
    KeyPair(const Channel& channel, double time)
        : values_(channel.values),
          cubic_(channel.interpolation == Interpolation::CubicSpline),
          width_(values_.size() / channel.times.size() / (cubic_ ? 3 : 1)) {
        // Compared as floats, so that asking for 0.1 s finds the key stored as 0.1F.
        const std::vector<float>& times = channel.times;
        const size_t next =
            std::ranges::upper_bound(times, static_cast<float>(time)) - times.begin();
        from_ = std::max<size_t>(next, 1) - 1;
        to_ = std::min(next, times.size() - 1);
        seconds_ = static_cast<double>(times[to_]) - times[from_];
        if (seconds_ > 0.0 && channel.interpolation != Interpolation::Step) {
            fraction_ = std::clamp((time - times[from_]) / seconds_, 0.0, 1.0);
        }
    }

    size_t width() const { return width_; }

    // Both forms are exact between equal keys, so a node that holds still does not count as moved.
    double scalar(size_t i) const {
        const double t = fraction_;
        const double start = at(from_, kValue, i);
        const double rise = at(to_, kValue, i) - start;
        if (!cubic_) return start + rise * t;
        const double slopes = at(from_, kOut, i) * (1.0 - t) - at(to_, kIn, i) * t;
        return start + rise * t * t * (3.0 - 2.0 * t) + slopes * seconds_ * t * (1.0 - t);
    }

    glm::dvec3 vector() const { return {scalar(0), scalar(1), scalar(2)}; }

    glm::dquat rotation() const {
        if (cubic_) return glm::normalize(glm::dquat(scalar(3), vector()));
        const glm::dquat start = key_rotation(from_);
        const glm::dquat end = key_rotation(to_);
        if (fraction_ == 0.0 || start == end) return start;
        return glm::normalize(glm::slerp(start, end, fraction_));
    }

private:
    enum Part { kIn, kValue, kOut };

    double at(size_t key, Part part, size_t i) const {
        return values_[(cubic_ ? key * 3 + part : key) * width_ + i];
    }

    glm::dquat key_rotation(size_t key) const {
        return glm::normalize(glm::dquat(at(key, kValue, 3), at(key, kValue, 0), at(key, kValue, 1),
                                         at(key, kValue, 2)));
    }

    const std::vector<float>& values_;
    bool cubic_;
    size_t width_;
    size_t from_ = 0;
    size_t to_ = 0;
    double seconds_ = 0.0;
    double fraction_ = 0.0;
};

void apply_weights(const KeyPair& keys, size_t first, std::vector<float>& weights) {
    weights.resize(std::max(weights.size(), first + keys.width()));
    for (size_t i = 0; i < keys.width(); ++i)
        weights[first + i] = static_cast<float>(keys.scalar(i));
}

}  // namespace

glm::dmat4 compose(const glm::dvec3& translation, const glm::dquat& rotation,
                   const glm::dvec3& scale) {
    glm::dmat4 matrix = glm::mat4_cast(rotation);
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
    matrix[3] = glm::dvec4(translation, 1.0);
    return matrix;
}

void apply(const Channel& channel, double time, Node& node) {
    const KeyPair keys(channel, time);
    switch (channel.property) {
        case Property::Translation:
            node.translation = keys.vector();
            break;
        case Property::Rotation:
            node.rotation = keys.rotation();
            break;
        case Property::Scale:
            node.scale = keys.vector();
            break;
        case Property::Visibility:
            node.visible = keys.scalar(0) != 0.0;
            break;
        case Property::Weights:
            apply_weights(keys, std::max(channel.weight, 0), node.morph_weights);
            break;
    }
}

double duration(const Animation& animation) {
    float last = 0.0F;
    for (const Channel& channel : animation.channels) last = std::max(last, channel.times.back());
    return last;
}

}  // namespace gnomon::scene
