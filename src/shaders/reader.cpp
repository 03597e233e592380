#include "shaders/reader.h"

#include <algorithm>
#include <charconv>

namespace gnomon::shaders {

const std::string& Reader::peek(size_t ahead) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)].text;
}

std::string Reader::take() {
    return done() ? "" : tokens_[at_++].text;
}

bool Reader::accept(std::string_view text) {
    const bool there = peek() == text;
    at_ += there ? 1 : 0;
    return there;
}

void Reader::expect(std::string_view text) {
    if (!accept(text)) {
        fail("expected `" + std::string(text) + "`, not `" + peek() + "`");
    }
}

std::string Reader::take_name() {
    if (!is_name(peek())) {
        fail("expected a name, not `" + peek() + "`");
    }
    return take();
}

std::string Reader::trailing() const {
    const std::string& before = tokens_[at_].before;
    return at_ == 0 || before.find('\n') == std::string::npos ? ""
                                                              : before.substr(0, before.find('\n'));
}

std::string Reader::leading() const {
    return tokens_[at_].before.substr(trailing().size());
}

std::string Reader::gap(std::string_view usual) const {
    const std::string& before = tokens_[at_].before;
    return before.find('\n') == std::string::npos ? std::string(usual) : before;
}

void Reader::fail(const std::string& message) {
    if (error_.empty()) {
        const Token& last = tokens_[at_ == 0 ? 0 : at_ - 1];
        error_ = std::string(last.file) + ":" + std::to_string(last.line) + ": " + message;
    }
    at_ = tokens_.size() - 1;
}

Precedence precedence_of(std::string_view operation) {
    constexpr std::string_view kFromOr[] = {" || ",  " && ",    " | ",         " ^ ",
                                            " & ",   " == != ", " < > <= >= ", " << >> ",
                                            " + - ", " * / % "};
    Precedence precedence = Precedence::Or;
    for (const std::string_view operations : kFromOr) {
        if (is_among(operation, operations)) {
            return precedence;
        }
        precedence = tighter_than(precedence);
    }
    return Precedence::None;
}

Precedence tighter_than(Precedence precedence) {
    return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

Constant integer_of(std::string_view literal) {
    literal.remove_suffix(literal.ends_with('u') || literal.ends_with('U') ? 1 : 0);
    const bool hexadecimal = literal.starts_with("0x");
    literal.remove_prefix(hexadecimal ? 2 : 0);
    const bool octal = !hexadecimal && literal.size() > 1 && literal.front() == '0';
    uint32_t value = 0;
    const char* end = literal.data() + literal.size();
    const auto read = std::from_chars(literal.data(), end, value, hexadecimal ? 16 : 10);
    return !octal && read.ec == std::errc() && read.ptr == end ? Constant(value) : std::nullopt;
}

Constant fold(std::string_view operation, Constant operand) {
    if (!operand || operation == "+") return operand;
    if (operation == "!") return *operand == 0;
    return operation == "-" ? -*operand : ~*operand;
}

Constant fold(std::string_view operation, Constant left, Constant right) {
    // One side may settle these.
    if (operation == "&&" && (left == 0 || right == 0)) return 0;
    if (operation == "||" && (left.value_or(0) != 0 || right.value_or(0) != 0)) return 1;
    if (!left || !right) return std::nullopt;

    const int64_t a = *left;
    const int64_t b = *right;
    const auto wrapping = [](int64_t value) { return static_cast<uint64_t>(value); };
    if (operation == "&&" || operation == "||") return a != 0;
    if (operation == "|") return a | b;
    if (operation == "^") return a ^ b;
    if (operation == "&") return a & b;
    if (operation == "==") return a == b;
    if (operation == "!=") return a != b;
    if (operation == "<") return a < b;
    if (operation == ">") return a > b;
    if (operation == "<=") return a <= b;
    if (operation == ">=") return a >= b;
    if (operation == "+") return wrapping(a) + wrapping(b);
    if (operation == "-") return wrapping(a) - wrapping(b);
    if (operation == "*") return wrapping(a) * wrapping(b);
    if (operation == "/" && b > 0) return a / b;
    if (operation == "%" && b > 0) return a % b;
    if (operation == "<<" && wrapping(b) < 32) return wrapping(a) << b;
    if (operation == ">>" && wrapping(b) < 32) return a >> b;
    return std::nullopt;
}

}  // namespace gnomon::shaders
