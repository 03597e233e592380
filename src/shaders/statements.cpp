// Statements, and the dropping of those that can never run.
#include "shaders/parser.h"

namespace gnomon::shaders {
namespace {

struct Statement {
    std::string text;    // empty if it does nothing
    bool exits = false;  // what follows it is never reached
};

Statement parse_statement(Parser& parser);

// The assignment of a whole vector that stands for one to a part of it.
std::string assign_part(Parser& parser, const VectorPart& part, const Value& value) {
    const std::string vector = spell(part.type, Language::Glsl);
    const std::string given = spell(value.type, Language::Glsl);
    std::string parameters = vector + " whole, " + given + " part";
    std::string body;
    if (part.swizzle.empty()) {
        parameters += ", int index";
    }
    for (size_t i = 0; i < (part.swizzle.empty() ? part.type.width : part.swizzle.size()); ++i) {
        const std::string nth(1, "xyzw"[i]);
        if (part.swizzle.empty()) {
            body.append("    whole.").append(nth).append(" = index == ").append(std::to_string(i));
            body.append(" ? part : whole.").append(nth).append(";\n");
        } else {
            body.append("    whole.")
                .append(part.swizzle, i, 1)
                .append(" = part.")
                .append(nth)
                .append(";\n");
        }
    }
    const std::string helper = require_helper(
        parser, "gnomon_" + vector + "_with_" + (part.swizzle.empty() ? "one" : part.swizzle),
        vector + " NAME(" + parameters + ") {\n" + body + "    return whole;\n}");
    return part.vector + " = " + helper + "(" + part.vector + ", " +
           operand(value, Precedence::Shift) + (part.index.empty() ? "" : ", " + part.index) + ")";
}

Value one_of(const Parser& parser, const Type& type) {
    const char* text = type.scalar == Scalar::Float  ? "1.0"
                       : type.scalar == Scalar::Uint ? "1u"
                                                     : "1";
    return convert(parser, {text, {type.scalar}}, type);
}

// `assignment` has been read. It is `=`, one such as `+=`, `++` or `--`.
std::string parse_assignment(Parser& parser, const Value& target, const std::string& assignment) {
    if (target.variable == nullptr || target.variable->storage == Storage::ReadOnly ||
        target.writes) {
        parser.in.fail("cannot assign to `" + target.text + "`");
        return "";
    }
    target.variable->written = true;
    parser.function.writes |= target.variable->storage == Storage::Global;

    const bool counts = assignment == "++" || assignment == "--";
    if (counts && !target.part && target.type.is_integer() && target.type.width == 1) {
        return target.text + assignment;
    }
    const std::string operation = assignment.substr(0, assignment.size() - 1);
    const std::string gap = counts ? " " : parser.in.gap(" ");
    Value value = counts ? one_of(parser, target.type) : parse_expression(parser);
    const Value result = operation.empty()
                             ? value
                             : combine(parser, operation, target, value, " " + operation + " ");
    expect_type(parser, result, target.type);
    if (target.part) {
        return assign_part(parser, *target.part, result);
    }
    if (!operation.empty()) {
        value = as_right_operand(parser, operation, target.type, value);
    }
    return target.text + " " + operation + "=" + gap + value.text;
}

// A declaration, an assignment or a call, up to the semicolon.
std::string parse_simple(Parser& parser) {
    Reader& in = parser.in;
    if (at_variable(parser)) {
        return parse_variable(parser);
    }
    if (in.peek() == "++" || in.peek() == "--") {
        const std::string assignment = in.take();
        return parse_assignment(parser, parse_expression(parser), assignment);
    }
    const bool call = parser.module.functions.contains(in.peek());
    const Value first = parse_expression(parser);
    if (is_among(in.peek(), " = += -= *= /= %= &= |= ^= <<= >>= ++ -- ")) {
        return parse_assignment(parser, first, in.take());
    }
    if (!call || first.precedence != Precedence::Primary) {
        in.fail("`" + first.text + "` is not a statement");
    }
    return first.text;
}

Statement parse_block(Parser& parser) {
    Reader& in = parser.in;
    in.expect("{");
    Statement block{"{" + in.trailing()};
    while (!in.done() && in.peek() != "}") {
        const std::string comments = in.leading();
        const Statement statement = parse_statement(parser);
        if (!block.exits && !statement.text.empty()) {
            block.text += comments + statement.text + in.trailing();
            block.exits = statement.exits;
        }
    }
    block.text += in.leading() + "}";
    in.expect("}");
    return block;
}

// In braces, as WGSL demands, and in a scope of its own.
Statement parse_arm(Parser& parser) {
    parser.scopes.emplace_back();
    const bool braced = parser.in.peek() == "{";
    Statement arm = braced ? parse_block(parser) : parse_statement(parser);
    parser.scopes.pop_back();
    return {braced ? arm.text : "{ " + arm.text + " }", arm.exits};
}

Value parse_condition(Parser& parser) {
    parser.in.expect("(");
    Value condition = parse_expression(parser, {Scalar::Bool});
    parser.in.expect(")");
    return condition;
}

Statement parse_if(Parser& parser) {
    const Value condition = parse_condition(parser);
    const Statement then = parse_arm(parser);
    Statement otherwise;
    if (parser.in.accept("else")) {
        otherwise = parser.in.accept("if") ? parse_if(parser) : parse_arm(parser);
    }
    if (condition.constant) {
        return *condition.constant != 0 ? then : otherwise;
    }
    return {"if (" + condition.text + ") " + then.text +
                (otherwise.text.empty() ? "" : " else " + otherwise.text),
            then.exits && otherwise.exits};
}

Statement parse_while(Parser& parser) {
    const Value condition = parse_condition(parser);
    return {"while (" + condition.text + ") " + parse_arm(parser).text};
}

Statement parse_for(Parser& parser) {
    Reader& in = parser.in;
    parser.scopes.emplace_back();
    in.expect("(");
    std::string text = "for (" + (in.peek() == ";" ? "" : parse_simple(parser)) + ";";
    in.expect(";");
    if (in.peek() != ";") {
        text += in.gap(" ");
        text += parse_expression(parser, {Scalar::Bool}).text;
    }
    in.expect(";");
    text += ";";
    if (in.peek() != ")") {
        text += in.gap(" ");
        text += parse_simple(parser);
    }
    in.expect(")");
    text += ") " + parse_arm(parser).text;
    parser.scopes.pop_back();
    // Before HLSL 2021, a loop's counter outlives the loop.
    return {parser.targets(Language::Hlsl) ? "{ " + text + " }" : text};
}

Statement parse_statement(Parser& parser) {
    Reader& in = parser.in;
    if (in.peek() == "{") return parse_arm(parser);
    if (in.accept("if")) return parse_if(parser);
    if (in.accept("while")) return parse_while(parser);
    if (in.accept("for")) return parse_for(parser);
    if (is_among(in.peek(), " do switch discard ")) {
        in.fail("`" + in.take() + "` is outside the subset");
    }

    Statement statement{.exits = is_among(in.peek(), " return break continue ")};
    statement.text = statement.exits ? in.take() : parse_simple(parser);
    if (statement.text == "return" && parser.function.result.scalar != Scalar::Void) {
        statement.text += " " + parse_expression(parser, parser.function.result).text;
    }
    in.expect(";");
    statement.text += ";";
    return statement;
}

}  // namespace

std::string parse_body(Parser& parser) {
    const Statement body = parse_block(parser);
    // WGSL's compilers take even an endless loop to end.
    const bool stub = body.text == "{}";  // as the text's heading shows an accessor
    if (!body.exits && !stub && parser.function.result.scalar != Scalar::Void) {
        parser.in.fail("the function must end in a return");
    }
    return body.text;
}

}  // namespace gnomon::shaders
