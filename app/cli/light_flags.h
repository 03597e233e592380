// The flags that set each light's gnomon::LightOptions, as a table.
#pragma once

#include <functional>
#include <span>

#include "cli/values.h"

namespace gnomon::cli {

// `index` is the light's among the scene's.
using LightEdit = std::function<void(LightOptions& light, size_t index)>;

// The lights that a flag can affect, judged after the flags above it in the table.
struct Scope {
    const char* needs;
    std::function<bool(const LightOptions&)> holds;
    bool of_scene = false;  // only the scene can fail it, so the same flags may suit the next one
};

struct LightFlag {
    const char* group;
    const char* name;
    const char* hint;  // empty for a switch
    const char* help;
    Scope scope;
    std::function<LightEdit(const Value& value, const char* hint)> parse;
};

// In the order applied: preset, quality, then the explicit flags.
std::span<const LightFlag> light_flags();

}  // namespace gnomon::cli
