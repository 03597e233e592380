// Structs, variables and functions.
#include "shaders/parser.h"

namespace gnomon::shaders {
namespace {

constexpr int64_t kMaxArrayLength = 4096;

Type parse_type(Parser& parser) {
    const std::string name = parser.in.take();
    const std::optional<Type> type = find_type(parser, name);
    if (!type) {
        parser.in.fail("`" + name + "` is not a type of the subset");
    }
    return type.value_or(Type{});
}

Field parse_field(Parser& parser, Type type) {
    std::string name = parser.in.take_name();
    type.length = parse_length(parser);
    if (type.scalar == Scalar::Void) {
        parser.in.fail("only a function can be void");
    }
    return {std::move(name), std::move(type)};
}

struct Qualifiers {
    bool constant = false;
    bool precise = false;
};

std::string storage_keywords(const Parser& parser, Qualifiers qualifiers, bool value_is_known) {
    const bool global = parser.scopes.empty();
    if (parser.targets(Language::Wgsl)) {
        if (qualifiers.constant) return global ? "const " : "let ";
        return global ? "var<private> " : "var ";
    }
    if (is_old_glsl(parser.module.language)) {
        // There a `const` takes no value from run time.
        return qualifiers.constant && (global || value_is_known) ? "const " : "";
    }
    // Without `static`, a global of HLSL is a uniform.
    return std::string(global && parser.targets(Language::Hlsl) ? "static " : "") +
           (qualifiers.precise ? "precise " : "") + (qualifiers.constant ? "const " : "");
}

std::string parse_declarator(Parser& parser, const Type& element, Qualifiers qualifiers) {
    const auto [name, type] = parse_field(parser, element);
    const bool global = parser.scopes.empty();
    Variable variable{type, global ? Storage::Global : Storage::Local};
    std::string initialiser;
    if (parser.in.accept("=")) {
        initialiser = " =" + parser.in.gap(" ");
        const Value value = parse_expression(parser, type);
        initialiser += value.text;
        if (qualifiers.constant) {
            variable = {type, Storage::ReadOnly, value.constant};
        }
    } else if (qualifiers.constant) {
        parser.in.fail("the constant `" + name + "` has no value");
    } else if (parser.targets(Language::Hlsl) && !global && !type.is_plain() && type.length == 0) {
        initialiser = " = (" + type.name + ")0";  // FXC refuses to copy a struct with a gap in it
    }
    if (!(global ? parser.module.globals : parser.scopes.back()).emplace(name, variable).second) {
        parser.in.fail("`" + name + "` is declared twice");
    }
    return storage_keywords(parser, qualifiers, variable.constant.has_value()) +
           declare(type, name, parser.module.language) + initialiser;
}

Declaration parse_struct(Parser& parser) {
    Reader& in = parser.in;
    const bool wgsl = parser.targets(Language::Wgsl);
    const std::string name = in.take_name();
    in.expect("{");
    std::string text = "struct " + name + " {";
    std::vector<Field> fields;
    while (!in.done() && in.peek() != "}") {
        text += in.gap(" ");
        fields.push_back(parse_field(parser, parse_type(parser)));
        in.expect(";");
        text += declare(fields.back().type, fields.back().name, parser.module.language);
        text += wgsl ? "," : ";";
    }
    text += in.gap(" ") + (wgsl ? "}" : "};");
    in.expect("}");
    in.expect(";");
    parser.module.structs[name] = std::move(fields);
    return {name, text};
}

// Gives what stood before each, and leaves them in the function's scope.
std::vector<std::string> parse_parameters(Parser& parser) {
    Reader& in = parser.in;
    std::vector<std::string> gaps;
    in.expect("(");
    for (bool more = in.peek() != ")"; more; more = in.accept(",")) {
        gaps.push_back(in.gap(gaps.empty() ? "" : " "));
        const Field field = parse_field(parser, parse_type(parser));
        if (field.type.length != 0) {
            in.fail("an array cannot be a parameter: make it global, or put it in a struct");
        }
        parser.scopes.back()[field.name] = {field.type, Storage::Parameter};
        parser.function.parameters.push_back(field);
    }
    in.expect(")");
    return gaps;
}

// A prototype gives no text.
Declaration parse_function(Parser& parser) {
    const Language language = parser.module.language;
    const bool wgsl = language == Language::Wgsl;
    parser.function = {parse_type(parser)};
    const std::string name = parser.in.take_name();
    parser.scopes.emplace_back();
    const std::vector<std::string> gaps = parse_parameters(parser);
    const bool prototype = parser.in.accept(";");
    std::string body = prototype ? "" : parse_body(parser);

    std::string parameters;
    for (size_t i = 0; i < gaps.size(); ++i) {
        auto [parameter, type] = parser.function.parameters[i];
        if (wgsl && parser.scopes.back()[parameter].written) {  // which WGSL's cannot be
            body.insert(1, " var " + spell(parameter, language) + " = " + parameter + "_given;");
            parameter += "_given";
        }
        parameters += (i == 0 ? "" : ",") + gaps[i] + declare(type, parameter, language);
    }
    parser.scopes.clear();
    if (!parser.module.functions.emplace(name, parser.function).second) {
        parser.in.fail("`" + name + "` is declared twice: the subset has no overloads");
    }
    if (prototype) {
        return {};
    }
    const Type& result = parser.function.result;
    if (!wgsl) {
        return {name, declare(result, name, language) + "(" + parameters + ") " + body};
    }
    const std::string arrow =
        result.scalar == Scalar::Void ? "" : "-> " + parser.spell(result) + " ";
    return {name, "fn " + spell(name, language) + "(" + parameters + ") " + arrow + body};
}

}  // namespace

void parse_declarations(Parser& parser) {
    Reader& in = parser.in;
    while (!in.done()) {
        const std::string comments = in.leading();
        Declaration declaration;
        if (in.accept("struct")) {
            declaration = parse_struct(parser);
        } else if (in.peek(2) == "(") {
            declaration = parse_function(parser);
        } else {
            declaration.name = in.peek(find_type(parser, in.peek()) ? 1 : 2);
            declaration.text = parse_variable(parser) + ";";
            in.expect(";");
        }
        if (!declaration.text.empty()) {
            parser.module.output.push_back({spell(declaration.name, parser.module.language),
                                            comments + declaration.text + in.trailing()});
        }
    }
}

std::optional<Type> find_type(const Parser& parser, const std::string& name) {
    if (parser.module.structs.contains(name)) {
        return Type{.scalar = Scalar::Struct, .name = name};
    }
    return built_in_type(name);
}

bool at_variable(const Parser& parser) {
    return is_name(parser.in.peek()) && is_name(parser.in.peek(1));
}

std::string parse_variable(Parser& parser) {
    Qualifiers qualifiers;
    qualifiers.precise = parser.in.accept("precise");
    qualifiers.constant = parser.in.accept("const");
    std::string text = parse_declarator(parser, parse_type(parser), qualifiers);
    if (parser.in.peek() == ",") {
        parser.in.fail("declare one variable at a time");
    }
    return text;
}

uint32_t parse_length(Parser& parser) {
    if (!parser.in.accept("[")) {
        return 0;
    }
    const int64_t length = parse_expression(parser).constant.value_or(0);
    if (length <= 0 || length > kMaxArrayLength) {
        parser.in.fail("an array's length must be a constant from 1 to 4096");
    }
    parser.in.expect("]");
    return static_cast<uint32_t>(length);
}

std::string require_helper(Parser& parser, const std::string& name, const std::string& glsl) {
    if (!parser.module.functions.contains(name)) {
        Parser helper{parser.module, Reader(tokenize("\n\n" + replaced(glsl, "NAME", name)))};
        parse_declarations(helper);
        if (!helper.in.error().empty()) {
            parser.in.fail("in " + name + helper.in.error());
        }
    }
    return name;
}

}  // namespace gnomon::shaders
