// What the command line asks for, before its values are read.
#pragma once

#include "cli/values.h"

namespace gnomon::cli {

enum class Command { Render, Check, Bench, Export, View, Shader };

// In the order of renderer::DebugView.
inline constexpr const char* kDebugViews =
    "none|position|normal|albedo|specular|visibility|levels|redrawn|maps|cost";

struct Request {
    Command command = Command::Render;
    std::vector<std::string> scenes;
    Flags flags;

    bool has(std::string_view flag) const { return flags.contains(flag); }
    std::string scene() const { return scenes.empty() ? "demo" : scenes.front(); }
};

// Nothing if the arguments asked for help, which is then printed.
std::optional<Request> parse_arguments(int count, const char* const* arguments);

// The first flag given that only the library's shadows heed.
std::optional<Value> find_library_flag(const Flags& flags);

}  // namespace gnomon::cli
