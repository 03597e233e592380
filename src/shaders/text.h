// Lines and tokens of shader source.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gnomon::shaders {

// Each keeps its line break.
using Lines = std::vector<std::string_view>;

Lines split_lines(std::string_view text);
std::string join(std::span<const std::string_view> lines);
std::string_view trimmed(std::string_view text);

// A name, a number, or one other character. The last token of a text is empty.
struct Token {
    std::string before;  // spaces and comments
    std::string text;
};
using Tokens = std::vector<Token>;

Tokens tokenize(std::string_view text);
std::string join(const Tokens& tokens);
bool is_name(const Token& token);

// 1 for an opening bracket of any kind, -1 for a closing one, otherwise 0.
int nesting(const Token& token);
// The index of the bracket that closes the one at `open`.
size_t closing(const Tokens& tokens, size_t open);

}  // namespace gnomon::shaders
