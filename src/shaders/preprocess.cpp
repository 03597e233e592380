#include "shaders/preprocess.h"

#include <algorithm>
#include <map>
#include <utility>

#include "shaders/reader.h"

namespace gnomon::shaders {
namespace {

struct SourceFile {
    std::string_view name;
    std::string_view text;
};

constexpr SourceFile kSourceFiles[] = {
#include "sources.inc"
};

// Of includes, and of macros in macros. Only a cycle comes near it.
constexpr int kMaxDepth = 16;

const SourceFile* find_file(std::string_view includer, std::string_view path) {
    const auto folder_of = [](std::string_view name) {
        return name.substr(0, name.rfind('/') + 1);
    };
    std::string_view folder = folder_of(includer);
    for (; path.starts_with("../") && !folder.empty(); path.remove_prefix(3)) {
        folder = folder_of(folder.substr(0, folder.size() - 1));
    }
    const std::string name = std::string(folder).append(path);
    const auto* found = std::find_if(std::begin(kSourceFiles), std::end(kSourceFiles),
                                     [&](const SourceFile& file) { return file.name == name; });
    return found == std::end(kSourceFiles) ? nullptr : found;
}

// A name that is left once macros are expanded has no value, whatever C would make of it.
Constant evaluate(Reader& in, Precedence loosest) {
    Constant value;
    if (in.accept("(")) {
        value = evaluate(in, Precedence::Or);
        in.expect(")");
    } else if (is_among(in.peek(), " ! ~ - + ")) {
        const std::string operation = in.take();
        value = fold(operation, evaluate(in, Precedence::Unary));
    } else {
        value = is_number(in.peek()) ? integer_of(in.take()) : (in.take_name(), std::nullopt);
    }
    while (precedence_of(in.peek()) >= loosest) {
        const std::string operation = in.take();
        value = fold(operation, value, evaluate(in, tighter_than(precedence_of(operation))));
    }
    return value;
}

class Preprocessor {
public:
    Preprocessed run(std::string_view source) && {
        read({"source", source}, 0);
        result_.tokens.push_back({.before = spaces_});
        return std::move(result_);
    }

private:
    struct Branch {
        bool active = false;
        bool settled = false;  // no later arm can be active
        bool in_else = false;
    };
    using Branches = std::vector<Branch>;

    void read(const SourceFile& file, int depth) {
        Branches branches;
        uint32_t number = 0;
        for (const std::string_view line : split_lines(file.text)) {
            file_ = file.name;
            line_ = ++number;
            Tokens tokens = tokenize(line);
            const bool active = branches.empty() || branches.back().active;
            if (tokens.front().text == "#") {
                // A comment above a directive is about the directive.
                const size_t own = result_.tokens.empty() ? 0 : spaces_.find('\n');
                if (const size_t comment = spaces_.find("//", own); comment != std::string::npos) {
                    spaces_.erase(spaces_.rfind('\n', comment) + 1);
                }
                tokens.erase(tokens.begin());
                if (!branch(tokens, branches, active) && active) {
                    obey(tokens, line, depth);
                }
            } else if (active) {
                expand(tokens, result_.tokens, 0);
            }
        }
        if (!branches.empty()) {
            fail("an #if has no #endif");
        }
    }

    // False if the directive is not a conditional one.
    bool branch(const Tokens& directive, Branches& branches, bool active) {
        const std::string& name = directive.front().text;
        if (is_among(name, " if ifdef ifndef ")) {
            const bool taken = active && holds(directive);
            branches.push_back({.active = taken, .settled = taken || !active});
        } else if (!is_among(name, " elif else endif ")) {
            return false;
        } else if (branches.empty() || (branches.back().in_else && name != "endif")) {
            fail("#" + name + " has no #if");
        } else if (name == "endif") {
            branches.pop_back();
        } else {
            Branch& last = branches.back();
            last.in_else = name == "else";
            last.active = !last.settled && (last.in_else || holds(directive));
            last.settled |= last.active;
        }
        return true;
    }

    bool holds(const Tokens& directive) {
        Reader in(directive);
        const std::string name = in.take();
        Constant value;
        if (name.ends_with("def")) {
            value = macros_.contains(in.take_name()) == (name == "ifdef");
        } else {
            in = Reader(expand_condition(in));
            value = evaluate(in, Precedence::Or);
        }
        if (!value || !in.done() || !in.error().empty()) {
            fail("the condition is not one of integers and defined(); test a bool with #ifdef");
        }
        return value.value_or(0) != 0;
    }

    Tokens expand_condition(Reader& in) {
        Tokens expanded;
        while (!in.done()) {
            std::string text = in.take();
            if (text == "defined") {
                const bool bracketed = in.accept("(");
                text = macros_.contains(in.take_name()) ? "1" : "0";
                if (bracketed) in.expect(")");
            }
            std::string spaces = std::move(spaces_);
            expand({{.text = in.error().empty() ? text : "?"}}, expanded, 0);
            spaces_ = std::move(spaces);
        }
        expanded.emplace_back();
        return expanded;
    }

    void obey(const Tokens& directive, std::string_view line, int depth) {
        const std::string& name = directive.front().text;
        if (name == "include") {
            const size_t start = line.find('"') + 1;
            const std::string_view path = line.substr(start, line.find('"', start) - start);
            const SourceFile* file = find_file(file_, path);
            if (file == nullptr || depth == kMaxDepth) {
                return fail("cannot include " + std::string(path));
            }
            spaces_ += spaces_.ends_with("\n\n") ? "" : "\n";
            read(*file, depth + 1);
        } else if (name == "define" && is_name(directive[1].text)) {
            if (directive[2].text == "(" && directive[2].before.empty()) {
                return fail("a macro may not have parameters");
            }
            Tokens& body =
                macros_[directive[1].text] = {directive.begin() + 2, directive.end() - 1};
            if (!body.empty()) body.front().before.clear();
        } else if (name == "undef") {
            macros_.erase(directive[1].text);
        } else if (name == "error") {
            fail(std::string(line.substr(0, line.find('\n'))));
        } else {
            fail("#" + name + " is outside the subset");
        }
    }

    void expand(const Tokens& tokens, Tokens& into, int depth) {
        for (const Token& token : tokens) {
            spaces_ += token.before;
            const auto macro = macros_.find(token.text);
            if (macro != macros_.end() && depth == kMaxDepth) {
                fail("the macro " + token.text + " names itself");
            } else if (macro != macros_.end()) {
                expand(macro->second, into, depth + 1);
            } else if (!token.text.empty()) {
                into.push_back({std::exchange(spaces_, ""), token.text, file_, line_});
            }
        }
    }

    void fail(const std::string& message) {
        if (result_.error.empty()) {
            result_.error = std::string(file_) + ":" + std::to_string(line_) + ": " + message;
        }
    }

    Preprocessed result_;
    std::map<std::string, Tokens> macros_;
    std::string spaces_;  // and comments, since the last token
    std::string_view file_;
    uint32_t line_ = 0;
};

}  // namespace

Preprocessed preprocess(std::string_view source) {
    return Preprocessor().run(source);
}

}  // namespace gnomon::shaders
