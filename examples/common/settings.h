// An example's command line: HOST OUT.png [--flag value]...
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace example {

// Throws std::runtime_error.
[[noreturn]] void fail(const std::string& message);

// Where clip-space +Y points in the picture, and where the picture's first row lies.
enum class YAxis : uint8_t { Down, UpFromTop, UpFromBottom };

// An engine fixes these once. Here they are flags, to show that any of them will do.
struct Axes {
    bool minus_one_to_one = false;
    bool reversed_z = false;
    YAxis y = YAxis::Down;
    bool left_handed = false;
};

class Settings {
public:
    Settings(std::span<char*> words, const Axes& usual);

    // The position of the flag's value among the choices.
    size_t choice(const std::string& flag, const std::vector<std::string_view>& choices,
                  size_t usual = 0);
    void refuse_unread_flags() const;

    uint32_t picture_width() const { return width * cameras; }

    std::string output;
    uint32_t width = 0;  // of each camera; they stand side by side
    uint32_t height = 0;
    uint32_t cameras = 0;
    uint32_t frames = 0;
    bool show_visibility = false;  // of the three lights, as red, green and blue
    Axes axes;

private:
    uint32_t number(const std::string& flag, uint32_t usual, uint32_t most);

    std::map<std::string, std::string> unread_;
};

}  // namespace example
