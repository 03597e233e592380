// Takes out of shader text what a host will never run.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gnomon::shaders {

struct Declaration {
    std::string name;
    std::string text;  // with its comments
};

// The declarations of `roots` and those that they use, in their order; all, if there are no roots.
std::string reachable_from(std::span<const Declaration> declarations,
                           std::span<const std::string_view> roots);

}  // namespace gnomon::shaders
