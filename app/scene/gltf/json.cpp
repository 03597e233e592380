#include "scene/gltf/json.h"

#include <algorithm>

#include <fmt/core.h>

namespace gnomon::scene::gltf {
namespace {

std::span<const JsonValue> children_of(const JsonValue& value) {
    if (const auto* array = std::get_if<JsonValue::Array>(&value.content)) return *array;
    if (const auto* object = std::get_if<JsonValue::Object>(&value.content)) return object->members;
    return {};
}

// Found by search, so that reading a sound file spends nothing on paths.
std::optional<std::string> path_to(const JsonValue* wanted, const JsonValue& from) {
    if (&from == wanted) return "";
    const std::span<const JsonValue> children = children_of(from);
    for (size_t i = 0; i < children.size(); ++i) {
        const std::optional<std::string> rest = path_to(wanted, children[i]);
        if (!rest) continue;
        return std::holds_alternative<JsonValue::Array>(from.content)
                   ? fmt::format("[{}]{}", i, *rest)
                   : fmt::format(".{}{}", children[i].key, *rest);
    }
    return {};
}

}  // namespace

template <typename T>
const T& Json::as(const char* kind) const {
    if (!*this) fail("is missing");
    const T* content = std::get_if<T>(&value_->content);
    if (content == nullptr) fail(std::string("must be ") + kind);
    return *content;
}

bool Json::is_object() const {
    return *this && std::holds_alternative<JsonValue::Object>(value_->content);
}

bool Json::is_boolean() const {
    return *this && std::holds_alternative<bool>(value_->content);
}

bool Json::is_text() const {
    return *this && std::holds_alternative<std::string_view>(value_->content);
}

Json Json::operator[](std::string_view key) const {
    if (!*this) return *this;
    const std::vector<JsonValue>& members = as<JsonValue::Object>("an object").members;
    const auto found = std::ranges::lower_bound(members, key, {}, &JsonValue::key);
    // Some exporters write null for what they have not set.
    if (found != members.end() && found->key == key &&
        !std::holds_alternative<std::monostate>(found->content)) {
        return child(*found);
    }
    Json absent = *this;
    absent.missing_key_ = key;
    return absent;
}

size_t Json::size() const {
    return *this ? as<JsonValue::Array>("an array").size() : 0;
}

Json Json::at(size_t index) const {
    if (index >= size()) fail(fmt::format("has no item {}", index));
    return child(children_of(*value_)[index]);
}

std::vector<Json> Json::items() const {
    std::vector<Json> list;
    list.reserve(size());
    for (size_t i = 0; i < size(); ++i) list.push_back(at(i));
    return list;
}

bool Json::flag(bool fallback) const {
    return *this ? as<bool>("true or false") : fallback;
}

std::string_view Json::text() const {
    return as<std::string_view>("a string");
}

double Json::number() const {
    const double value = as<double>("a number");
    if (std::abs(value) > std::numeric_limits<float>::max()) fail("is too large");
    return value;
}

size_t Json::whole() const {
    const double value = number();
    if (value < 0.0 || value != std::floor(value)) fail("must be a whole number, zero or more");
    if (value > UINT32_MAX) fail("is too large");
    return static_cast<size_t>(value);
}

size_t Json::choice(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text());
    if (found == names.end()) fail(fmt::format("has the unknown value \"{}\"", text()));
    return found - names.begin();
}

int Json::index_in(const Json& list) const {
    if (whole() >= list.size()) {
        fail(fmt::format("is out of range: {} in a list of {}", whole(), list.size()));
    }
    return static_cast<int>(whole());
}

void Json::fail(const std::string& problem) const {
    std::string path = path_to(value_, *root_).value_or("");
    if (!*this) path += fmt::format(".{}", missing_key_);
    throw std::runtime_error((path.empty() ? "the JSON" : path.substr(1)) + " " + problem);
}

Json Json::child(const JsonValue& value) const {
    Json result(*root_);
    result.value_ = &value;
    return result;
}

}  // namespace gnomon::scene::gltf
