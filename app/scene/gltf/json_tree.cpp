#include "scene/gltf/json_tree.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include "scene/capacity.h"

namespace gnomon::scene::gltf {
namespace {

// Values wait on a stack until their array or object ends.
class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
public:
    using Size = rapidjson::SizeType;

    bool Null() { return push(std::monostate()); }
    bool Bool(bool value) { return push(value); }
    bool String(const char* text, Size size, bool) { return push(std::string_view(text, size)); }
    bool StartArray() { return open(); }
    bool StartObject() { return open(); }

    bool Key(const char* text, Size size, bool) {
        key_ = {text, size};
        return true;
    }

    // RapidJSON's own conversion is inexact. A number too small for a double stays 0.
    bool RawNumber(const char* text, Size size, bool) {
        double value = 0.0;
        const bool fits = std::from_chars(text, text + size, value).ec == std::errc();
        const bool tiny = std::string_view(text, size).find('-', 1) != std::string_view::npos;
        return push(fits || tiny ? value : std::numeric_limits<double>::infinity());
    }

    bool EndArray(Size count) {
        JsonValue::Array items = close(count);
        stack_.back().content = std::move(items);
        return true;
    }

    bool EndObject(Size count) {
        JsonValue::Object object{close(count)};
        std::ranges::sort(object.members, {}, &JsonValue::key);
        stack_.back().content = std::move(object);
        return true;
    }

    JsonValue root() { return std::move(stack_.front()); }

private:
    template <typename T>
    bool push(T content) {
        values_.add(1);
        stack_.push_back({key_, content});
        return true;
    }

    bool open() {
        kJsonDepth.check(++depth_);
        return Null();
    }

    std::vector<JsonValue> close(Size count) {
        --depth_;
        std::vector<JsonValue> items(std::move_iterator(stack_.end() - count),
                                     std::move_iterator(stack_.end()));
        stack_.resize(stack_.size() - count);
        return items;
    }

    std::vector<JsonValue> stack_;
    std::string_view key_;
    Tally values_{kJsonValues};
    size_t depth_ = 0;
};

}  // namespace

JsonValue parse_json(std::vector<uint8_t>& text) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    const size_t length = text.size();
    text.push_back(0);
    auto* start = reinterpret_cast<char*>(text.data());
    if (std::string_view(start, length).starts_with(kByteOrderMark)) {
        std::fill_n(start, kByteOrderMark.size(), ' ');
    }
    rapidjson::InsituStringStream stream(start);
    TreeBuilder builder;
    const rapidjson::ParseResult result =
        rapidjson::Reader()
            .Parse<rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag>(stream,
                                                                                        builder);
    if (!result.IsError()) return builder.root();
    if (stream.Tell() >= length) throw std::runtime_error("the JSON is truncated");
    throw std::runtime_error(fmt::format("the JSON is not valid at byte {}: {}",
                                         result.Offset() + 1,
                                         rapidjson::GetParseError_En(result.Code())));
}

}  // namespace gnomon::scene::gltf
