// Takes out of shader source what a host will never run.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gnomon::shaders {

// Without each `if` block whose condition starts so. A block that has an `else` stays.
std::string without_branches(std::string_view source, std::string_view condition);

// Only the named declarations and those that they use, each with its comments.
std::string reachable_from(std::string_view source, std::span<const std::string_view> roots);

}  // namespace gnomon::shaders
