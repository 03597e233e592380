#include "cli/values.h"

#include <charconv>

#include <fmt/core.h>

namespace gnomon::cli {
namespace {

template <class T>
std::optional<T> parse_within(std::string_view text, T low, T high) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool parsed = error == std::errc() && end == text.data() + text.size();
    return parsed && value >= low && value <= high ? std::optional(value) : std::nullopt;
}

std::string idle_message(std::string_view flag, std::string_view needs) {
    return fmt::format("{} has no effect: it needs {}", flag, needs);
}

}  // namespace

std::string Value::as_typed() const {
    return text.empty() ? std::string(flag) : fmt::format("{} {}", flag, text);
}

void Value::refuse(std::string_view wanted) const {
    throw UsageError(fmt::format("{} takes {}, not '{}'", flag, wanted, text));
}

bool Value::is_whole() const {
    return parse_within<uint32_t>(text, 0, UINT32_MAX).has_value();
}

double Value::number(double low, double high) const {
    const std::optional<double> value = parse_within(text, low, high);
    if (!value) refuse(fmt::format("a number from {:g} to {:g}", low, high));
    return *value;
}

uint32_t Value::whole(uint32_t low, uint32_t high) const {
    const std::optional<uint32_t> value = parse_within(text, low, high);
    if (!value) refuse(fmt::format("a whole number from {} to {}", low, high));
    return *value;
}

size_t Value::choice(std::string_view names) const {
    const std::vector<Value> choices = Value{flag, names}.split('|');
    for (size_t i = 0; i < choices.size(); ++i) {
        if (choices[i].text == text) return i;
    }
    refuse(names);
}

std::vector<Value> Value::split(char separator) const {
    std::vector<Value> parts;
    for (size_t start = 0; start <= text.size(); start += parts.back().text.size() + 1) {
        parts.push_back({flag, text.substr(start, text.find(separator, start) - start)});
    }
    return parts;
}

std::optional<Value> find(const Flags& flags, std::string_view flag) {
    const auto entry = flags.find(flag);
    if (entry == flags.end()) return std::nullopt;
    return Value{entry->first, entry->second};
}

void refuse_idle(std::string_view flag, std::string_view needs) {
    throw UsageError(idle_message(flag, needs));
}

void warn_idle(std::string_view flag, std::string_view needs) {
    warn(idle_message(flag, needs));
}

void warn(std::string_view message) {
    fmt::print(stderr, "gnomon: warning: {}\n", message);
}

}  // namespace gnomon::cli
