// A cursor over tokens, and the operators that the preprocessor and the parser share.
#pragma once

#include <optional>

#include "shaders/text.h"

namespace gnomon::shaders {

// After the first failure it stands at the end, so that every loop over it stops.
class Reader {
public:
    explicit Reader(Tokens tokens) : tokens_(std::move(tokens)) {}

    [[nodiscard]] const std::string& peek(size_t ahead = 0) const;
    [[nodiscard]] bool done() const { return peek().empty(); }
    std::string take();
    bool accept(std::string_view text);
    void expect(std::string_view text);
    std::string take_name();

    // What stands between the last token and the next is in two parts: the rest of the last one's
    // line, and all that follows that.
    [[nodiscard]] std::string trailing() const;
    [[nodiscard]] std::string leading() const;
    // Both parts if the source breaks its line here, and otherwise `usual`.
    [[nodiscard]] std::string gap(std::string_view usual) const;

    void fail(const std::string& message);
    // The first failure, with its file and line; or empty.
    [[nodiscard]] const std::string& error() const { return error_; }

private:
    Tokens tokens_;
    size_t at_ = 0;
    std::string error_;
};

// Loosest first.
enum class Precedence : uint8_t {
    None,
    Conditional,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Order,
    Shift,
    Sum,
    Product,
    Unary,
    Primary,
};

// None unless it is a binary operator.
Precedence precedence_of(std::string_view operation);
Precedence tighter_than(Precedence precedence);

// An integer or a bool, if it is known before the shader runs.
using Constant = std::optional<int64_t>;

// Of a decimal or hexadecimal literal of 32 bits, with or without a `u`.
Constant integer_of(std::string_view literal);
Constant fold(std::string_view operation, Constant operand);
Constant fold(std::string_view operation, Constant left, Constant right);

}  // namespace gnomon::shaders
