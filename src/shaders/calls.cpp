// Constructors, and calls to built-in functions and to the source's own.
#include <algorithm>

#include "shaders/built_ins.h"
#include "shaders/parser.h"

namespace gnomon::shaders {
namespace {

using Arguments = std::vector<Value>;

Arguments parse_arguments(Parser& parser) {
    Reader& in = parser.in;
    Arguments arguments;
    in.expect("(");
    for (bool more = in.peek() != ")"; more; more = in.accept(",")) {
        std::string gap = in.gap(arguments.empty() ? "" : " ");
        arguments.push_back(parse_expression(parser));
        arguments.back().gap = std::move(gap);
    }
    in.expect(")");
    return arguments;
}

std::string listed(const Parser& parser, const Arguments& arguments) {
    std::string text;
    for (const Value& argument : arguments) {
        // WGSL would read `a < b, c > d` as a template's arguments.
        const bool guarded = parser.targets(Language::Wgsl) && arguments.size() > 1;
        text += (text.empty() ? "" : ",") + argument.gap +
                operand(argument, guarded ? Precedence::Sum : Precedence::None);
    }
    return text;
}

void expect_fields(Parser& parser, const std::string& name, const Arguments& arguments,
                   const std::vector<Field>& fields) {
    if (arguments.size() != fields.size()) {
        return parser.in.fail("`" + name + "` takes " + std::to_string(fields.size()) + " values");
    }
    for (size_t i = 0; i < fields.size(); ++i) {
        expect_type(parser, arguments[i], fields[i].type);
    }
}

Value construct_array(Parser& parser, const Type& type, const Arguments& arguments) {
    const Field element{.type = {type.scalar, type.width, 0, type.name}};
    expect_fields(parser, "the array", arguments, std::vector<Field>(type.length, element));
    if (parser.targets(Language::Hlsl)) {
        return {"{" + listed(parser, arguments) + "}", type};
    }
    const std::string length =
        parser.targets(Language::Wgsl) ? "" : "[" + std::to_string(type.length) + "]";
    return {parser.spell(type) + length + "(" + listed(parser, arguments) + ")", type};
}

Value construct_struct(Parser& parser, const Type& type, const Arguments& arguments) {
    const std::vector<Field> fields = parser.module.structs[type.name];
    expect_fields(parser, type.name, arguments, fields);
    std::string function = type.name;
    if (parser.targets(Language::Hlsl)) {
        std::string parameters;
        std::string body = "    " + type.name + " gnomon_made;\n";
        for (const Field& field : fields) {
            parameters +=
                (parameters.empty() ? "" : ", ") + declare(field.type, field.name, Language::Glsl);
            body += "    gnomon_made." + field.name + " = " + field.name + ";\n";
        }
        function = require_helper(
            parser, "gnomon_make_" + type.name,
            type.name + " NAME(" + parameters + ") {\n" + body + "    return gnomon_made;\n}");
    }
    return {function + "(" + listed(parser, arguments) + ")", type};
}

Value construct_vector(Parser& parser, const Type& type, Arguments arguments) {
    uint32_t components = 0;
    for (const Value& argument : arguments) {
        components += argument.type.is_plain() ? argument.type.width : 5;
    }
    if (!type.is_plain() || (components != type.width && components != 1)) {
        parser.in.fail(spell(type, Language::Glsl) + " takes one component, or exactly its own");
        return {};
    }
    if (arguments.size() == 1) {
        Value value = convert(parser, arguments.front(), type);
        value.variable = nullptr;
        return value;
    }
    for (Value& argument : arguments) {
        if (parser.targets(Language::Wgsl)) {
            argument = convert(parser, argument, {type.scalar, argument.type.width});
        }
    }
    return {parser.spell(type) + "(" + listed(parser, arguments) + ")", type};
}

// The result's type and then each argument's, if the function takes such arguments.
std::vector<Type> match(const BuiltIn& function, const Arguments& arguments, uint32_t widest) {
    std::vector<Type> types;
    Reader codes(tokenize(function.signature));
    while (!codes.done()) {
        const std::string code = codes.take();
        const Scalar scalar = code[0] == 'n'
                                  ? std::max(arguments.front().type.scalar, Scalar::Int)
                                  : static_cast<Scalar>(std::string_view("biuf").find(code[0]));
        types.push_back({scalar, code.size() > 1 ? static_cast<uint32_t>(code[1] - '0') : widest});
    }
    const auto fits = [](const Value& given, const Type& wanted) {
        return given.type.is_plain() && (given.type == wanted || given.type == Type{wanted.scalar});
    };
    const bool all_fit =
        std::equal(arguments.begin(), arguments.end(), types.begin() + 1, types.end(), fits);
    return all_fit ? types : std::vector<Type>();
}

std::string require_fallback(Parser& parser, const std::string& name, std::string_view fallback,
                             const Type& result, uint32_t width) {
    std::string each = width == 1 ? "c ? b : a" : "";
    for (uint32_t i = 0; width > 1 && i < width; ++i) {
        each += replaced(i == 0 ? "c.# ? b.# : a.#" : ", c.# ? b.# : a.#", "#", {&"xyzw"[i], 1});
    }
    std::string glsl = replaced(std::string(fallback), "$EACH", each);
    glsl = replaced(glsl, "$R", spell(result, Language::Glsl));
    for (const auto& [mark, scalar] : {std::pair{"$B", Scalar::Bool},
                                       {"$I", Scalar::Int},
                                       {"$U", Scalar::Uint},
                                       {"$F", Scalar::Float}}) {
        glsl = replaced(glsl, mark, spell({scalar, width}, Language::Glsl));
    }
    return require_helper(parser, "gnomon_" + name + "_" + spell(result, Language::Glsl), glsl);
}

Value call_built_in(Parser& parser, const std::string& name, Arguments arguments) {
    uint32_t widest = 1;
    for (const Value& argument : arguments) {
        widest = std::max(widest, argument.type.width);
    }
    for (const BuiltIn& function : kBuiltIns) {
        if (!is_among(name, function.names) || arguments.empty()) continue;
        const std::vector<Type> types = match(function, arguments, widest);
        if (types.empty()) continue;

        // By Language.
        const std::string_view spellings[] = {"", function.hlsl, function.wgsl, function.glsl330,
                                              function.essl300};
        std::string text(spellings[static_cast<size_t>(parser.module.language)]);
        for (size_t i = 0; i < arguments.size(); ++i) {
            if (parser.targets(Language::Wgsl) || text == "-") {
                arguments[i] = convert(parser, arguments[i], types[i + 1]);
            }
        }
        if (text == "-") {
            text = require_fallback(parser, name, function.fallback, types.front(), widest);
        }
        if (text.find('$') == std::string::npos) {
            return {(text.empty() ? name : text) + "(" + listed(parser, arguments) + ")",
                    types.front()};
        }
        for (size_t i = 0; i < arguments.size(); ++i) {
            text =
                replaced(text, "$" + std::to_string(i), operand(arguments[i], Precedence::Unary));
        }
        return {replaced(text, "$R", parser.spell(types.front())), types.front()};
    }
    parser.in.fail("the subset has no `" + name + "` for such arguments");
    return {};
}

}  // namespace

Value parse_call(Parser& parser, const std::string& name) {
    std::optional<Type> type = find_type(parser, name);
    if (type) {
        type->length = parse_length(parser);
    }
    const Arguments arguments = parse_arguments(parser);
    const auto own = parser.module.functions.find(name);
    Value value;
    if (type && type->length != 0) {
        value = construct_array(parser, *type, arguments);
    } else if (type && type->scalar == Scalar::Struct) {
        value = construct_struct(parser, *type, arguments);
    } else if (type) {
        value = construct_vector(parser, *type, arguments);
    } else if (own != parser.module.functions.end()) {
        expect_fields(parser, name, arguments, own->second.parameters);
        value = {
            .text = spell(name, parser.module.language) + "(" + listed(parser, arguments) + ")",
            .type = own->second.result,
            .writes = own->second.writes};
    } else {
        value = call_built_in(parser, name, arguments);
    }
    value.writes |= std::any_of(arguments.begin(), arguments.end(),
                                [](const Value& argument) { return argument.writes; });
    parser.function.writes |= value.writes;
    return value;
}

}  // namespace gnomon::shaders
