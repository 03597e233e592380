#include "common/settings.h"

#include <charconv>
#include <stdexcept>

namespace example {

void fail(const std::string& message) {
    throw std::runtime_error(message);
}

Settings::Settings(std::span<char*> words, const Axes& usual) {
    if (words.size() % 2 == 0 || words[0][0] == '-') {
        fail("usage: HOST OUT.png [--flag value]...; examples/README.md lists the flags");
    }
    output = words[0];
    for (size_t i = 1; i < words.size(); i += 2) {
        unread_[words[i]] = words[i + 1];
    }
    width = number("--width", 960, 4096);
    height = number("--height", 540, 4096);
    cameras = number("--cameras", 1, 2);
    frames = number("--frames", 8, 100'000);
    show_visibility = choice("--show", {"colour", "visibility"}) == 1;
    axes.minus_one_to_one = choice("--depth", {"0..1", "-1..1"}, usual.minus_one_to_one) == 1;
    axes.reversed_z = choice("--z", {"forward", "reversed"}, usual.reversed_z) == 1;
    axes.y = static_cast<YAxis>(
        choice("--y", {"down", "up-from-top", "up-from-bottom"}, static_cast<size_t>(usual.y)));
    axes.left_handed = choice("--hand", {"right", "left"}, usual.left_handed) == 1;
}

size_t Settings::choice(const std::string& flag, const std::vector<std::string_view>& choices,
                        size_t usual) {
    const auto given = unread_.extract(flag);
    if (!given) {
        return usual;
    }
    std::string message = flag + " takes one of";
    for (size_t i = 0; i < choices.size(); ++i) {
        if (choices[i] == given.mapped()) {
            return i;
        }
        message.append(" ").append(choices[i]);
    }
    fail(message);
}

uint32_t Settings::number(const std::string& flag, uint32_t usual, uint32_t most) {
    const auto given = unread_.extract(flag);
    if (!given) {
        return usual;
    }
    const char* end = given.mapped().data() + given.mapped().size();
    uint32_t value = 0;
    if (std::from_chars(given.mapped().data(), end, value).ptr != end || value < 1 ||
        value > most) {
        fail(flag + " takes a number from 1 to " + std::to_string(most));
    }
    return value;
}

void Settings::refuse_unread_flags() const {
    if (!unread_.empty()) {
        fail("this host has no flag " + unread_.begin()->first);
    }
}

}  // namespace example
