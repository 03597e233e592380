#include "scene/gltf/json_tree.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "scene/capacity.h"

namespace gnomon::scene::gltf {
namespace {

// Feeds the parser, which copies all that it reads, a byte at a time, and refuses a name in
// Latin-1. So it is shown one space for each run; an empty string for any with no escape but `\/`,
// which is all that base64 has; and in other strings, a stand-in for each byte beyond ASCII.
class Cursor {
public:
    explicit Cursor(std::span<char> text) : text_(text) {}

    size_t offset() const { return at_; }
    bool ran_out() const { return ran_out_; }

    // The string that has just ended, within the text. No escape is shorter than what it means.
    std::string_view keep(std::string& parsed) {
        if (parsed.empty()) return withheld_;
        const std::span<char> source = text_.subspan(string_start_, at_ - 1 - string_start_);
        auto next = source.begin();
        for (char& letter : parsed) {
            if (letter != kStandIn) continue;
            next = std::find_if(next, source.end(), has_stand_in);
            if (next != source.end()) letter = *next++;
        }
        std::ranges::copy(parsed, source.begin());
        return {source.data(), parsed.size()};
    }

    // The default is the end.
    struct Iterator : std::iterator_traits<std::istreambuf_iterator<char>> {
        Cursor* cursor = nullptr;

        char operator*() const { return cursor->byte(); }
        Iterator& operator++() { return cursor->advance(), *this; }
        bool operator==(const Iterator& /*end*/) const { return cursor->ended(); }
    };

private:
    static constexpr char kStandIn = 0x7F;

    static bool has_stand_in(char byte) { return static_cast<uint8_t>(byte) >= kStandIn; }

    static bool is_space(char byte) {
        return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
    }

    bool ended() { return ran_out_ = at_ == text_.size(); }
    char byte() const { return in_string_ && has_stand_in(text_[at_]) ? kStandIn : text_[at_]; }

    void advance() {
        const char passed = text_[at_++];
        while (!in_string_ && is_space(passed) && at_ < text_.size() && is_space(text_[at_])) ++at_;
        if (std::exchange(escaped_, passed == '\\' && !escaped_) || passed != '"') return;
        in_string_ = !in_string_;
        if (!in_string_) return;
        string_start_ = at_;
        const std::string_view rest(text_.data() + at_, text_.size() - at_);
        const std::string_view content = rest.substr(0, rest.find('"'));
        for (size_t at = content.find('\\'); at < content.size(); at = content.find('\\', at + 1)) {
            if (!content.substr(at).starts_with("\\/")) return;
        }
        char* const first = text_.data() + at_;
        withheld_ = {first, std::remove(first, first + content.size(), '\\')};
        at_ += content.size();
    }

    std::span<char> text_;
    std::string_view withheld_;
    size_t at_ = 0;
    size_t string_start_ = 0;
    bool ran_out_ = false;
    bool in_string_ = false;
    bool escaped_ = false;
};

// Values wait on a stack until their array or object ends.
class TreeBuilder final : public nlohmann::json::json_sax_t {
public:
    explicit TreeBuilder(Cursor& cursor) : cursor_(cursor) {}

    bool null() override { return push(std::monostate()); }
    bool boolean(bool value) override { return push(value); }
    bool number_integer(int64_t value) override { return push(static_cast<double>(value)); }
    bool number_unsigned(uint64_t value) override { return push(static_cast<double>(value)); }
    bool number_float(double value, const std::string& /*text*/) override { return push(value); }
    bool string(std::string& parsed) override { return push(cursor_.keep(parsed)); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_array(size_t /*count*/) override { return open(); }
    bool start_object(size_t /*count*/) override { return open(); }

    bool key(std::string& parsed) override {
        key_ = cursor_.keep(parsed);
        return true;
    }

    bool end_array() override {
        JsonValue::Array items = close();
        stack_.back().content = std::move(items);
        return true;
    }

    bool end_object() override {
        JsonValue::Object object{close()};
        std::ranges::sort(object.members, {}, &JsonValue::key);
        stack_.back().content = std::move(object);
        return true;
    }

    bool parse_error(size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        if (cursor_.ran_out()) throw std::runtime_error("the JSON is truncated");
        // The cause, without the library's own position or its quotation of the text.
        std::string_view cause = error.what();
        cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
        const size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1);
        throw std::runtime_error(
            fmt::format("the JSON is not valid at byte {}: {}", cursor_.offset(), cause));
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
        null();
        starts_.push_back(std::ssize(stack_));
        kJsonDepth.check(starts_.size());
        return true;
    }

    std::vector<JsonValue> close() {
        const auto first = stack_.begin() + starts_.back();
        starts_.pop_back();
        std::vector<JsonValue> items{std::move_iterator(first), std::move_iterator(stack_.end())};
        stack_.erase(first, stack_.end());
        return items;
    }

    Cursor& cursor_;
    std::vector<JsonValue> stack_;
    std::vector<ptrdiff_t> starts_;  // in the stack, of the items of each open array or object
    std::string_view key_;
    Tally values_{kJsonValues};
};

}  // namespace

JsonValue parse_json(std::vector<uint8_t>& text) {
    Cursor cursor({reinterpret_cast<char*>(text.data()), text.size()});
    TreeBuilder builder(cursor);
    nlohmann::json::sax_parse(Cursor::Iterator{.cursor = &cursor}, Cursor::Iterator{}, &builder);
    return builder.root();
}

}  // namespace gnomon::scene::gltf
