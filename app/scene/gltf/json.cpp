#include "scene/gltf/json.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "scene/capacity.h"

namespace gnomon::scene::gltf {
namespace {

// Found by search, so that reading a sound file spends nothing on paths.
std::optional<std::string> path_to(const nlohmann::json* wanted, const nlohmann::json& from) {
    if (&from == wanted) return "";
    if (!from.is_structured()) return {};
    for (const auto& item : from.items()) {
        if (const auto rest = path_to(wanted, item.value())) {
            return (from.is_array() ? "[" + item.key() + "]" : "." + item.key()) + *rest;
        }
    }
    return {};
}

// Parsed values take many times the memory of their text, so size and shape are checked first.
void prescan_json(std::span<const uint8_t> text) {
    Tally values(kJsonValues);
    size_t depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < text.size(); ++i) {
        const uint8_t c = text[i];
        if (c == '"') quoted = !quoted;
        if (c == '\\') ++i;
        if (quoted) continue;
        if (c == '[' || c == '{') kJsonDepth.check(++depth);
        if ((c == ']' || c == '}') && depth > 0) --depth;
        if (c == '[' || c == '{' || c == ',') values.add(1);
    }
    if (quoted || depth > 0) {
        throw std::runtime_error("the JSON is truncated, or leaves a bracket or quote open");
    }
}

}  // namespace

std::shared_ptr<const nlohmann::json> parse_json(std::span<const uint8_t> text) {
    prescan_json(text);
    try {
        return std::make_shared<nlohmann::json>(
            nlohmann::json::parse(text.data(), text.data() + text.size()));
    } catch (const nlohmann::json::parse_error& error) {
        throw std::runtime_error(fmt::format("the JSON is not valid at byte {}", error.byte));
    } catch (const nlohmann::json::out_of_range&) {
        throw std::runtime_error("the JSON holds a number that is not finite");
    }
}

bool Json::is_object() const {
    return *this && value_->is_object();
}

bool Json::is_boolean() const {
    return *this && value_->is_boolean();
}

Json Json::operator[](std::string_view key) const {
    if (!*this) return *this;
    if (!value_->is_object()) fail("must be an object");
    if (const auto found = value_->find(key); found != value_->end()) return child(*found);
    Json absent = *this;
    absent.missing_key_ = key;
    return absent;
}

size_t Json::size() const {
    if (!*this) return 0;
    if (!value_->is_array()) fail("must be an array");
    return value_->size();
}

Json Json::at(size_t index) const {
    if (index >= size()) fail(fmt::format("has no item {}", index));
    return child((*value_)[index]);
}

std::vector<Json> Json::items() const {
    std::vector<Json> list;
    list.reserve(size());
    for (size_t i = 0; i < size(); ++i) list.push_back(at(i));
    return list;
}

bool Json::flag(bool fallback) const {
    if (!*this) return fallback;
    if (!is_boolean()) fail("must be true or false");
    return value_->get<bool>();
}

std::string_view Json::text() const {
    if (!required().is_string()) fail("must be a string");
    return value_->get_ref<const std::string&>();
}

double Json::number() const {
    if (!required().is_number()) fail("must be a number");
    const double value = value_->get<double>();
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

Json Json::child(const nlohmann::json& value) const {
    Json result(*root_);
    result.value_ = &value;
    return result;
}

const nlohmann::json& Json::required() const {
    if (!*this) fail("is missing");
    return *value_;
}

}  // namespace gnomon::scene::gltf
