#include "shaders/source.h"

#include <algorithm>

#include "shaders/text.h"

namespace gnomon::shaders {
namespace {

struct SourceFile {
    std::string_view name;
    std::string_view text;
};

constexpr SourceFile kSourceFiles[] = {
#include "sources.inc"
};

std::string_view text_of(std::string_view name) {
    for (const SourceFile& file : kSourceFiles) {
        if (file.name == name) {
            return file.text;
        }
    }
    return {};
}

// Every other condition in the sources asks about another method, or about a default.
bool holds(std::string_view condition) {
    return condition == "#ifdef GNOMON_ATLAS";
}

std::string_view quoted(std::string_view line) {
    const size_t start = line.find('"') + 1;
    return line.substr(start, line.rfind('"') - start);
}

}  // namespace

std::string portable_source(std::string_view file) {
    std::string source;
    std::vector<bool> conditions;
    for (const std::string_view line : split_lines(text_of(file))) {
        const std::string_view code = trimmed(line);
        if (code.starts_with("#if")) {
            conditions.push_back(holds(code));
        } else if (code.starts_with("#else")) {
            conditions.back().flip();
        } else if (code.starts_with("#endif")) {
            conditions.pop_back();
        } else if (std::find(conditions.begin(), conditions.end(), false) != conditions.end()) {
            continue;
        } else if (code.starts_with("#include")) {
            source += "\n" + portable_source(quoted(code));
        } else {
            source += line;
        }
    }
    return source;
}

}  // namespace gnomon::shaders
