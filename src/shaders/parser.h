// The translator's insides. GLSL declares a name before its use, so one pass of recursive descent
// both types the source and writes the other language: there is no tree.
#pragma once

#include <map>

#include "shaders/prune.h"
#include "shaders/reader.h"
#include "shaders/spelling.h"

namespace gnomon::shaders {

enum class Storage : uint8_t { ReadOnly, Global, Parameter, Local };

struct Variable {
    Type type;
    Storage storage = Storage::Local;
    Constant constant;
    bool written = false;
};
using Scope = std::map<std::string, Variable>;

struct Field {
    std::string name;
    Type type;
};

struct Function {
    Type result;
    std::vector<Field> parameters;
    bool writes = false;  // to a global
};

// All that has been declared so far.
struct Module {
    Language language = Language::Glsl;
    Scope globals;
    std::map<std::string, std::vector<Field>> structs;
    std::map<std::string, Function> functions;
    std::vector<Declaration> output;
};

// Components of a vector that the language cannot assign to in place.
struct VectorPart {
    std::string vector;
    Type type;
    std::string swizzle;  // or else
    std::string index;    // an int
};

// An expression, in the target language.
struct Value {
    std::string text;
    Type type;
    Precedence precedence = Precedence::Primary;
    Constant constant;
    bool writes = false;           // evaluating it writes a global
    Variable* variable = nullptr;  // if it is one, or part of one
    std::optional<VectorPart> part;
    std::string gap;  // what goes before it in a list of arguments
};

struct Parser {
    Module& module;
    Reader in;
    std::vector<Scope> scopes;  // within a function, outermost first
    Function function;          // the one being read

    [[nodiscard]] bool targets(Language language) const { return module.language == language; }
    [[nodiscard]] std::string spell(const Type& type) const {
        return shaders::spell(type, module.language);
    }
};

// declarations.cpp
void parse_declarations(Parser& parser);
std::optional<Type> find_type(const Parser& parser, const std::string& name);
bool at_variable(const Parser& parser);
// Up to the semicolon.
std::string parse_variable(Parser& parser);
// The number in brackets, or 0 if no bracket comes next.
uint32_t parse_length(Parser& parser);
// Declares a function that the language lacks, once, from its GLSL. Gives its name.
std::string require_helper(Parser& parser, const std::string& name, const std::string& glsl);

// statements.cpp: from one brace to its match, in the innermost scope.
std::string parse_body(Parser& parser);

// expressions.cpp
Value parse_expression(Parser& parser);
Value parse_expression(Parser& parser, const Type& expected);
Value combine(Parser& parser, const std::string& operation, Value left, Value right,
              const std::string& spelled);
// Makes the right operand of an operator or its assignment what the language wants beside `left`.
Value as_right_operand(Parser& parser, const std::string& operation, const Type& left, Value right);
void expect_type(Parser& parser, const Value& value, const Type& expected);
// Its text, in brackets if it binds more loosely than `least`.
std::string operand(const Value& value, Precedence least);
// To another scalar type, or from a scalar to a vector.
Value convert(const Parser& parser, Value value, const Type& type);

// calls.cpp: from the bracket that follows the name.
Value parse_call(Parser& parser, const std::string& name);

}  // namespace gnomon::shaders
