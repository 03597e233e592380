// Lines and tokens of shader source.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gnomon::shaders {

// Each keeps its line break.
std::vector<std::string_view> split_lines(std::string_view text);

// `text` with each `from` replaced.
std::string replaced(std::string text, std::string_view from, std::string_view to);

// Whether `word` is among `words`, which have a space between them and at each end.
bool is_among(std::string_view word, std::string_view words);

// A name, a number or an operator. The last token of a text is empty.
struct Token {
    std::string before;  // spaces and comments
    std::string text;
    std::string_view file;
    uint32_t line = 0;
};
using Tokens = std::vector<Token>;

Tokens tokenize(std::string_view text);
bool is_name(std::string_view token);
bool is_number(std::string_view token);

// The same tokens, with no comments or needless spaces, and a line for each declaration.
std::string compacted(std::string_view text);

}  // namespace gnomon::shaders
