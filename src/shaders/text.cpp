#include "shaders/text.h"

#include <algorithm>

namespace gnomon::shaders {
namespace {

constexpr std::string_view kLongOperators =
    " <<= >>= << >> <= >= == != && || ^^ ++ -- += -= *= /= %= &= |= ^= -> /* ";

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

size_t line_end(std::string_view text, size_t at) {
    return std::min(text.find('\n', at), text.size() - 1) + 1;
}

size_t skip_spaces_and_comments(std::string_view text, size_t at) {
    for (;; at = line_end(text, at)) {
        at = std::min(text.find_first_not_of(" \t\r\n", at), text.size());
        if (!text.substr(at).starts_with("//")) {
            return at;
        }
    }
}

// Of the token that starts the text.
size_t token_length(std::string_view text) {
    const bool number = is_number(text);
    if (!number && !is_name(text)) {
        const std::string_view two = text.substr(0, 2);
        if (text.starts_with("<<=") || text.starts_with(">>=")) {
            return 3;
        }
        return two.size() == 2 && is_among(two, kLongOperators) ? 2 : text.substr(0, 1).size();
    }
    size_t end = 1;
    for (; end < text.size(); ++end) {
        const char c = text[end];
        const bool exponent_sign = (c == '-' || c == '+') && !text.starts_with("0x") &&
                                   (text[end - 1] == 'e' || text[end - 1] == 'E');
        if (!is_letter(c) && !is_digit(c) && !(number && (c == '.' || exponent_sign))) {
            break;
        }
    }
    return end;
}

}  // namespace

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (size_t at = 0; at < text.size(); at = line_end(text, at)) {
        lines.push_back(text.substr(at, line_end(text, at) - at));
    }
    return lines;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

bool is_among(std::string_view word, std::string_view words) {
    return words.find(" " + std::string(word) + " ") != std::string_view::npos;
}

Tokens tokenize(std::string_view text) {
    Tokens tokens;
    for (size_t at = 0; tokens.empty() || !tokens.back().text.empty();) {
        const size_t start = skip_spaces_and_comments(text, at);
        const size_t length = token_length(text.substr(start));
        tokens.push_back(
            {std::string(text.substr(at, start - at)), std::string(text.substr(start, length))});
        at = start + length;
    }
    return tokens;
}

bool is_name(std::string_view token) {
    return !token.empty() && is_letter(token.front());
}

bool is_number(std::string_view token) {
    token.remove_prefix(token.starts_with('.') ? 1 : 0);
    return !token.empty() && is_digit(token.front());
}

std::string compacted(std::string_view text) {
    std::string compact;
    std::string last;
    int depth = 0;
    for (const Token& token : tokenize(text)) {
        if (depth == 0 && (last == ";" || last == "}") && token.text != ";") {
            compact += '\n';
        } else if (!last.empty() && token_length(last + token.text) != last.size()) {
            compact += ' ';  // or the two would read as one
        }
        depth += static_cast<int>(token.text == "{") - static_cast<int>(token.text == "}");
        compact += last = token.text;
    }
    return compact;
}

}  // namespace gnomon::shaders
