// Reading a flag's text. Every failure is a UsageError that names the flag.
#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "renderer/settings.h"

namespace gnomon::cli {

using UsageError = renderer::SettingsError;

// The flags given, by name ("--size"). A switch has empty text.
using Flags = std::map<std::string, std::string, std::less<>>;

struct Value {
    std::string_view flag;
    std::string_view text;

    std::string as_typed() const;
    [[noreturn]] void refuse(std::string_view wanted) const;

    bool is_whole() const;
    double number(double low = -1e15, double high = 1e15) const;
    uint32_t whole(uint32_t low = 0, uint32_t high = UINT32_MAX) const;
    // The position of the text among `names`, written "a|b|c".
    size_t choice(std::string_view names) const;
    std::vector<Value> split(char separator) const;
};

std::optional<Value> find(const Flags& flags, std::string_view flag);

// For a flag that would change nothing without what it `needs`.
[[noreturn]] void refuse_idle(std::string_view flag, std::string_view needs);
void warn_idle(std::string_view flag, std::string_view needs);

// One line on standard error.
void warn(std::string_view message);

}  // namespace gnomon::cli
