// Literals, variables, their parts, and operators.
#include <algorithm>
#include <limits>

#include "shaders/parser.h"

namespace gnomon::shaders {
namespace {

Value boolean(bool value) {
    return {value ? "true" : "false", {Scalar::Bool}, Precedence::Primary, value};
}

// As 32 bits of the type hold it.
Constant wrapped(Constant value, const Type& type) {
    if (!value || type.width != 1 || type.scalar == Scalar::Float) return std::nullopt;
    return type.scalar == Scalar::Int ? int64_t{static_cast<int32_t>(*value)}
                                      : int64_t{static_cast<uint32_t>(*value)};
}

bool is_bitwise(Precedence precedence) {
    return precedence >= Precedence::BitOr && precedence <= Precedence::BitAnd;
}

Value parse_literal(Parser& parser) {
    const std::string text = parser.in.take();
    if (!text.starts_with("0x") && text.find_first_of(".eE") != std::string::npos &&
        text.find_first_not_of("0123456789.eE+-") == std::string::npos) {
        return {text, {Scalar::Float}};
    }
    const bool is_unsigned = text.ends_with('u');
    const Constant value = integer_of(text);
    if (!value || text.ends_with('U') ||
        (!is_unsigned && *value > std::numeric_limits<int32_t>::max())) {
        parser.in.fail("`" + text + "` is not a float, an int, or a uint that ends in u");
    }
    return {text, {is_unsigned ? Scalar::Uint : Scalar::Int}, Precedence::Primary, value};
}

Value find_variable(Parser& parser, const std::string& name) {
    Scope* scope = &parser.module.globals;
    for (Scope& inner : parser.scopes) {
        scope = inner.contains(name) ? &inner : scope;
    }
    const auto found = scope->find(name);
    if (found == scope->end()) {
        parser.in.fail("`" + name + "` is not declared");
        return {};
    }
    Variable& variable = found->second;
    return {.text = spell(name, parser.module.language),
            .type = variable.type,
            .constant = variable.constant,
            .variable = &variable};
}

Value parse_primary(Parser& parser) {
    Reader& in = parser.in;
    if (in.accept("(")) {
        const Value inner = parse_expression(parser);
        in.expect(")");
        return {operand(inner, Precedence::Primary), inner.type, Precedence::Primary,
                inner.constant, inner.writes};
    }
    if (is_number(in.peek())) return parse_literal(parser);
    const std::string name = in.take_name();
    if (name == "true" || name == "false") return boolean(name == "true");
    if (in.peek() == "(" || find_type(parser, name)) return parse_call(parser, name);
    return find_variable(parser, name);
}

void select_member(Parser& parser, Value& value) {
    const std::string name = parser.in.take_name();
    const std::string whole = operand(value, Precedence::Primary);
    if (value.type.scalar == Scalar::Struct && value.type.length == 0) {
        for (const Field& field : parser.module.structs[value.type.name]) {
            if (field.name == name) {
                value.text = whole + "." + spell(name, parser.module.language);
                value.type = field.type;
                return;
            }
        }
    }
    const auto within = [&](std::string_view set) {
        return name.find_first_not_of(set.substr(0, value.type.width)) == std::string::npos;
    };
    if (!value.type.is_plain() || value.type.width == 1 || name.size() > 4 ||
        !(within("xyzw") || within("rgba"))) {
        return parser.in.fail("`" + whole + "` has no `" + name + "`");
    }
    if (value.part) {
        value.variable = nullptr;  // a part of a part cannot be assigned to
    } else if (name.size() > 1 && parser.targets(Language::Wgsl)) {
        value.part = {.vector = whole, .type = value.type, .swizzle = name};
    }
    value.text = whole + "." + name;
    value.type.width = static_cast<uint32_t>(name.size());
}

void select_element(Parser& parser, Value& value) {
    const Value index = parse_expression(parser);
    parser.in.expect("]");
    const std::string whole = operand(value, Precedence::Primary);
    if (!index.type.is_integer() || index.type.width != 1 ||
        (value.type.length == 0 && value.type.width == 1)) {
        return parser.in.fail("cannot index `" + whole + "` by `" + index.text + "`");
    }
    if (value.part) {
        value.variable = nullptr;
    } else if (value.type.length == 0 && !index.constant && parser.targets(Language::Hlsl)) {
        // FXC cannot address a component at run time.
        value.part = {whole, value.type, "", convert(parser, index, {Scalar::Int}).text};
    }
    value.text = whole + "[" + index.text + "]";
    value.type.width = value.type.length == 0 ? 1 : value.type.width;
    value.type.length = 0;
    value.writes |= index.writes;
}

Value parse_unary(Parser& parser) {
    Reader& in = parser.in;
    if (!is_among(in.peek(), " ! ~ - + ")) {
        Value value = parse_primary(parser);
        while (in.peek() == "." || in.peek() == "[") {
            in.take() == "." ? select_member(parser, value) : select_element(parser, value);
            value.precedence = Precedence::Primary;
        }
        return value;
    }
    const std::string operation = in.take();
    const Value inner = parse_unary(parser);
    const Type& type = inner.type;
    if (operation == "!"
            ? type != Type{Scalar::Bool}
            : !type.is_integer() && (operation == "~" || type.scalar != Scalar::Float)) {
        in.fail("`" + operation + "` does not apply to `" + inner.text + "`");
    }
    Value value{(operation == "+" ? "" : operation) + operand(inner, Precedence::Primary), type,
                Precedence::Unary, wrapped(fold(operation, inner.constant), type), inner.writes};
    if (operation == "-" && type.scalar == Scalar::Uint && !is_glsl(parser.module.language)) {
        value.text = "0u - " + operand(inner, Precedence::Primary);
        value.precedence = Precedence::Sum;
    }
    return value;
}

Value parse_binary(Parser& parser, Precedence loosest) {
    Reader& in = parser.in;
    Value left = parse_unary(parser);
    while (precedence_of(in.peek()) >= loosest) {
        std::string spelled = in.gap(" ");
        const std::string operation = in.take();
        spelled += operation + in.gap(" ");
        Value right = parse_binary(parser, tighter_than(precedence_of(operation)));
        left = combine(parser, operation, std::move(left), std::move(right), spelled);
    }
    return left;
}

void forbid_writes(Parser& parser, const Value& value) {
    if (value.writes) {
        parser.in.fail("`" + value.text + "` writes a global, and would always run: use an if");
    }
}

// Void if the operator does not take such operands.
Type result_of(Precedence kind, const std::string& operation, const Type& left, const Type& right) {
    const bool alike = left.scalar == right.scalar;
    const bool widths_fit = left.width == right.width || left.width == 1 || right.width == 1;
    const Type widest{left.scalar, std::max(left.width, right.width)};
    bool valid = alike && left.scalar != Scalar::Bool && (operation != "%" || left.is_integer());
    if (kind <= Precedence::And) {
        valid = left == Type{Scalar::Bool} && left == right;
    } else if (is_bitwise(kind)) {
        valid = alike && left.is_integer();
    } else if (kind == Precedence::Equality) {
        valid = left == right;
    } else if (kind == Precedence::Order) {
        valid = valid && widest.width == 1;
    } else if (kind == Precedence::Shift) {
        valid = left.is_integer() && right.is_integer() && widest.width == left.width;
    }
    if (!valid || !widths_fit || !left.is_plain() || !right.is_plain()) return {};
    return kind == Precedence::Equality || kind == Precedence::Order ? Type{Scalar::Bool} : widest;
}

// WGSL ranks few operators against one another, and wants brackets between the rest.
std::string wgsl_operand(const Value& value, Precedence kind, bool left) {
    if (left && value.precedence == kind &&
        (kind <= Precedence::BitAnd || kind >= Precedence::Sum)) {
        return value.text;
    }
    if (kind <= Precedence::And) return operand(value, Precedence::Equality);
    if (is_bitwise(kind) || kind == Precedence::Shift) return operand(value, Precedence::Unary);
    return operand(value, std::max(tighter_than(kind), Precedence::Sum));
}

}  // namespace

Value parse_expression(Parser& parser) {
    Reader& in = parser.in;
    Value condition = parse_binary(parser, Precedence::Or);
    if (in.peek() != "?") {
        return condition;
    }
    const std::string question = in.gap(" ") + "? ";
    in.take();
    expect_type(parser, condition, {Scalar::Bool});
    const Value yes = parse_expression(parser);
    const std::string colon = in.gap(" ") + ": ";
    in.expect(":");
    const Value no = parse_expression(parser, yes.type);
    if (condition.constant) {
        return *condition.constant != 0 ? yes : no;
    }
    forbid_writes(parser, yes);
    forbid_writes(parser, no);
    if (!yes.type.is_plain()) {
        in.fail("?: chooses only scalars and vectors");
    }
    if (parser.targets(Language::Wgsl)) {
        return {.text = "select(" + operand(no, Precedence::Sum) + ", " +
                        operand(yes, Precedence::Sum) + ", " + condition.text + ")",
                .type = yes.type,
                .writes = condition.writes};
    }
    return {.text = condition.text + question + yes.text + colon + no.text,
            .type = yes.type,
            .precedence = Precedence::Conditional,
            .writes = condition.writes};
}

Value parse_expression(Parser& parser, const Type& expected) {
    Value value = parse_expression(parser);
    expect_type(parser, value, expected);
    return value;
}

Value combine(Parser& parser, const std::string& operation, Value left, Value right,
              const std::string& spelled) {
    const Precedence kind = precedence_of(operation);
    Value value{.type = result_of(kind, operation, left.type, right.type),
                .precedence = kind,
                .writes = left.writes || right.writes};
    if (value.type.scalar == Scalar::Void) {
        parser.in.fail("`" + operation + "` does not take " + spell(left.type, Language::Glsl) +
                       " and " + spell(right.type, Language::Glsl));
        return {};
    }
    if (!value.writes) {
        value.constant = wrapped(fold(operation, left.constant, right.constant), value.type);
    }
    if (value.constant && value.type.scalar == Scalar::Bool) {
        return boolean(*value.constant != 0);
    }
    if (kind <= Precedence::And) {
        const int64_t neutral = kind == Precedence::And ? 1 : 0;
        if (left.constant) return left.constant == neutral ? right : left;
        if (right.constant == neutral) return left;
        forbid_writes(parser, right);
    }

    const bool compares_vectors = kind == Precedence::Equality && left.type.width > 1;
    if (parser.targets(Language::Wgsl) && is_bitwise(kind)) {
        left = convert(parser, left, value.type);
    }
    right = as_right_operand(parser, operation, left.type, right);
    value.text = parser.targets(Language::Wgsl)
                     ? wgsl_operand(left, kind, true) + spelled + wgsl_operand(right, kind, false)
                     : operand(left, kind) + spelled + operand(right, tighter_than(kind));
    if (compares_vectors && !is_glsl(parser.module.language)) {
        value.text = (operation == "==" ? "all(" : "any(") + value.text + ")";
        value.precedence = Precedence::Primary;
    }
    return value;
}

Value as_right_operand(Parser& parser, const std::string& operation, const Type& left,
                       Value right) {
    const Precedence kind = precedence_of(operation);
    if (parser.targets(Language::Wgsl) && (kind == Precedence::Shift || is_bitwise(kind))) {
        const Scalar scalar = kind == Precedence::Shift ? Scalar::Uint : left.scalar;
        return convert(parser, std::move(right), {scalar, left.width});
    }
    if (parser.targets(Language::Hlsl) && kind == Precedence::Shift) {
        // Or FXC would take an int for a uint, and shift in zeros.
        const Type count{left.scalar, right.type.width};
        return convert(parser, std::move(right), count);
    }
    return right;
}

void expect_type(Parser& parser, const Value& value, const Type& expected) {
    if (value.type != expected) {
        parser.in.fail("`" + value.text + "` is " + spell(value.type, Language::Glsl) + ", not " +
                       spell(expected, Language::Glsl) + ": nothing converts by itself");
    }
}

std::string operand(const Value& value, Precedence least) {
    return value.precedence < least ? "(" + value.text + ")" : value.text;
}

Value convert(const Parser& parser, Value value, const Type& type) {
    if (value.type == type) {
        return value;
    }
    const bool splat = value.type.width != type.width;
    std::string text = value.text;
    Precedence precedence = Precedence::Primary;
    if (splat && parser.targets(Language::Wgsl)) {
        text = convert(parser, value, {type.scalar}).text;
    }
    if (splat && parser.targets(Language::Hlsl)) {
        text = "(" + parser.spell(type) + ")" + operand(value, Precedence::Primary);
        precedence = Precedence::Unary;
    } else if (!splat && type.scalar == Scalar::Uint && is_number(text) && value.constant &&
               integer_of(text)) {
        text += "u";
    } else {
        text = parser.spell(type) + "(" + text + ")";
    }
    return {.text = text,
            .type = type,
            .precedence = precedence,
            .constant = type.is_integer() ? wrapped(value.constant, type) : std::nullopt,
            .writes = value.writes,
            .gap = value.gap};
}

}  // namespace gnomon::shaders
