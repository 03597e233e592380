// Checked reading of JSON. A value of the wrong kind throws an error that says where it is.
#pragma once

#include <span>
#include <string_view>

#include <glm/gtc/type_ptr.hpp>

#include "scene/gltf/json_tree.h"
#include "scene/scene.h"

namespace gnomon::scene::gltf {

// A place in a document, which may be absent. Readers with no fallback require it.
class Json {
public:
    explicit Json(const JsonValue& root) : root_(&root), value_(&root) {}

    explicit operator bool() const { return missing_key_.empty(); }
    bool is_object() const;
    bool is_boolean() const;
    bool is_text() const;

    // `key` must outlive the result.
    Json operator[](std::string_view key) const;
    Json extension(std::string_view name) const { return (*this)["extensions"][name]; }

    // An absent array is empty.
    size_t size() const;
    Json at(size_t index) const;
    std::vector<Json> items() const;

    bool flag(bool fallback) const;
    std::string_view text() const;
    std::string_view text(std::string_view fallback) const { return *this ? text() : fallback; }
    double number() const;  // within the range of a float
    double number(double fallback) const { return *this ? number() : fallback; }
    float real(float fallback) const { return static_cast<float>(number(fallback)); }
    size_t whole() const;  // below 2^32, so the product of two cannot wrap
    size_t whole(size_t fallback) const { return *this ? whole() : fallback; }

    // A glm vector or matrix.
    template <typename T>
    T numbers(T fallback) const {
        if (!*this) return fallback;
        constexpr size_t kCount = sizeof(T) / sizeof(typename T::value_type);
        if (size() != kCount) fail("must hold " + std::to_string(kCount) + " numbers");
        for (size_t i = 0; i < kCount; ++i) glm::value_ptr(fallback)[i] = at(i).number();
        return fallback;
    }

    // The position of this text among `names`.
    size_t choice(std::span<const std::string_view> names) const;

    // This value as an index into `list`.
    int index_in(const Json& list) const;
    int optional_index_in(const Json& list) const { return *this ? index_in(list) : kNone; }
    Json item_of(const Json& list) const { return list.at(index_in(list)); }

    // Throws, for example, "accessors[3].count " + problem.
    [[noreturn]] void fail(const std::string& problem) const;

private:
    Json child(const JsonValue& value) const;
    template <typename T>
    const T& as(const char* kind) const;

    const JsonValue* root_;
    const JsonValue* value_;  // if absent, the object that lacks it
    std::string_view missing_key_;
};

}  // namespace gnomon::scene::gltf
