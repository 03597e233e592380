#include "shaders/prune.h"

#include <algorithm>
#include <set>

#include "shaders/text.h"

namespace gnomon::shaders {
namespace {

// The end of the statement or declaration that starts at a line, or after the comments there.
size_t statement_end(const Lines& lines, size_t at) {
    int depth = 0;
    std::string last;
    while (at < lines.size() && (depth > 0 || (last != ";" && last != "}"))) {
        for (const Token& token : tokenize(lines[at++])) {
            depth += nesting(token);
            last = token.text.empty() ? last : token.text;
        }
    }
    return at;
}

// In a function, a struct and a constant alike, it is the last name before any punctuation.
std::string declared_name(const Tokens& tokens) {
    const auto punctuation = std::find_if_not(tokens.begin(), tokens.end(), is_name);
    return punctuation == tokens.begin() ? "" : std::prev(punctuation)->text;
}

}  // namespace

std::string without_branches(std::string_view source, std::string_view condition) {
    const std::string opening = "if (" + std::string(condition);
    const Lines lines = split_lines(source);
    std::string kept;
    for (size_t at = 0; at < lines.size();) {
        if (trimmed(lines[at]).starts_with(opening)) {
            const size_t end = statement_end(lines, at);
            const std::string indent(lines[at].find('i'), ' ');
            const std::string block = join(std::span(lines).subspan(at, end - at));
            if (block.find("\n" + indent + "} else") == std::string::npos) {
                at = end;
                continue;
            }
        }
        kept += lines[at++];
    }
    return kept;
}

std::string reachable_from(std::string_view source, std::span<const std::string_view> roots) {
    const Lines lines = split_lines(source);
    std::vector<std::string> declarations;
    for (size_t at = 0, end = 0; at < lines.size(); at = end) {
        end = statement_end(lines, at);
        declarations.push_back(join(std::span(lines).subspan(at, end - at)));
    }
    // A name is declared before it is used, so one pass from the end finds them all.
    std::reverse(declarations.begin(), declarations.end());
    std::set<std::string> used(roots.begin(), roots.end());
    std::string kept;
    for (const std::string& declaration : declarations) {
        const Tokens tokens = tokenize(declaration);
        if (used.contains(declared_name(tokens))) {
            for (const Token& token : tokens) {
                used.insert(token.text);
            }
            kept.insert(0, declaration);
        } else if (declaration.starts_with('\n') && !kept.starts_with('\n')) {
            kept.insert(0, "\n");  // the blank line that set its group apart
        }
    }
    return kept;
}

}  // namespace gnomon::shaders
