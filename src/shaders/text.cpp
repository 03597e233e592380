#include "shaders/text.h"

#include <algorithm>

namespace gnomon::shaders {
namespace {

constexpr std::string_view kSpaces = " \t\r\n";

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

bool is_word_character(char c) {
    return is_letter(c) || (c >= '0' && c <= '9');
}

size_t line_end(std::string_view text, size_t at) {
    return std::min(text.find('\n', at), text.size() - 1) + 1;
}

size_t skip_spaces_and_comments(std::string_view text, size_t at) {
    for (;; at = line_end(text, at)) {
        at = std::min(text.find_first_not_of(kSpaces, at), text.size());
        if (!text.substr(at).starts_with("//")) {
            return at;
        }
    }
}

}  // namespace

Lines split_lines(std::string_view text) {
    Lines lines;
    for (size_t at = 0; at < text.size(); at = line_end(text, at)) {
        lines.push_back(text.substr(at, line_end(text, at) - at));
    }
    return lines;
}

std::string join(std::span<const std::string_view> lines) {
    std::string text;
    for (const std::string_view line : lines) {
        text += line;
    }
    return text;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
    return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

Tokens tokenize(std::string_view text) {
    Tokens tokens;
    for (size_t at = 0; tokens.empty() || !tokens.back().text.empty();) {
        const size_t start = skip_spaces_and_comments(text, at);
        size_t end = start;
        while (end < text.size() && is_word_character(text[end])) {
            ++end;
        }
        end = std::max(end, std::min(start + 1, text.size()));
        tokens.push_back({std::string(text.substr(at, start - at)),
                          std::string(text.substr(start, end - start))});
        at = end;
    }
    return tokens;
}

std::string join(const Tokens& tokens) {
    std::string text;
    for (const Token& token : tokens) {
        text.append(token.before).append(token.text);
    }
    return text;
}

bool is_name(const Token& token) {
    return !token.text.empty() && is_letter(token.text.front());
}

int nesting(const Token& token) {
    const std::string& text = token.text;
    if (text == "(" || text == "[" || text == "{") {
        return 1;
    }
    return text == ")" || text == "]" || text == "}" ? -1 : 0;
}

size_t closing(const Tokens& tokens, size_t open) {
    size_t at = open;
    for (int depth = 1; depth > 0 && at + 1 < tokens.size();) {
        depth += nesting(tokens[++at]);
    }
    return at;
}

}  // namespace gnomon::shaders
