// The files that a command writes, by flag. All are tried before the work begins.
#pragma once

#include <filesystem>
#include <span>

#include "cli/request.h"

namespace gnomon::cli {

class Outputs {
public:
    // `fallback` is the path of --output if the request names no file at all.
    explicit Outputs(const Request& request, const std::string& fallback = {});

    bool wants(std::string_view flag) const { return paths_.contains(flag); }
    // Where the fallback went, if it was used.
    void announce() const;

    // These two do nothing if the flag was not given.
    void write(std::string_view flag, std::span<const uint8_t> bytes) const;
    // Of one channel or four, as the size says.
    void write_png(std::string_view flag, int width, int height,
                   std::span<const uint8_t> pixels) const;
    // To --sequence, with the number in place of its last run of #.
    void write_frame(uint32_t frame, int width, int height, std::span<const uint8_t> rgba) const;

private:
    std::map<std::string, std::filesystem::path, std::less<>> paths_;
    std::string fallback_;
};

}  // namespace gnomon::cli
