// Turns gnomon.h into TypeScript, so that the two cannot drift apart: a type for each enumeration
// and struct, and code that moves them in and out of WebAssembly's memory.
//
// The code is spelt out field by field. A loop over a table would box every number that it moved,
// and a steady frame must make no garbage.

/** @import { Field, Header, Struct } from './header.js' */

/** Written by hand in src/core/marshal.ts. */
const byHand = { vector: 'Vector', matrix: 'Matrix' };
const accessors = { float: 'Float32', double: 'Float64', uint32_t: 'Uint32', size_t: 'Uint32' };

const camel = (/** @type {string} */ name) => name.replaceAll(/_(\w)/g, (_, c) => c.toUpperCase());
const pascal = (/** @type {string} */ name) => camel(`_${name}`);

/** Pointers and handles have owners, so src/core deals with them. */
const isPlain = (/** @type {Field} */ { type }) => !/^pointer$|_id$|_allocator$/.test(type);

/** `has_bias` becomes whether `bias` is given. */
const flagOf = (/** @type {Struct} */ struct, /** @type {Field} */ field) =>
  struct.fields.find(({ name }) => name === `has_${field.name}`);

const plainFields = (/** @type {Struct} */ struct) =>
  struct.fields.filter((field) => isPlain(field) && !field.name.startsWith('has_'));

function doc(/** @type {string} */ comment) {
  const text = comment
    .replaceAll('INFINITY', 'Infinity')
    .replaceAll(/\b(?:gnomon_)?([a-z]+(?:_[a-z]+)*)\b/g, (_, name) => camel(name));
  return text ? `/** ${text} */\n` : '';
}

/** A set of `method`s is an array of their names. */
const memberOf = (/** @type {string} */ type) => type.match(/^(\w+)_set$/)?.[1];

function enumerationCode(/** @type {string} */ name, /** @type {Header} */ header) {
  const { members, comment } = header.enums.get(name);
  const names = [];
  for (const member of members) {
    const short = member.name.slice('GNOMON_'.length).toLowerCase().replace(`${name}_`, '');
    names[member.value] = `'${short.replaceAll('_', '-')}'`;
  }
  return `${doc(comment)}export type ${pascal(name)} = ${names.filter(Boolean).join(' | ')};
export const ${camel(name)}Names = [${names.join(', ')}] as readonly ${pascal(name)}[];`;
}

/** A field's type, a statement that writes `value` to it, and an expression that reads it. */
function fieldCode(/** @type {Field} */ field, /** @type {Header} */ header) {
  const { type, count } = field;
  const key = camel(field.name);
  const value = `from.${key}`;
  const at = `at + ${field.offset}`;
  const word = `view.getUint32(${at}, true)`;
  const setWord = (/** @type {string} */ n) => `view.setUint32(${at}, ${n}, true)`;
  if (count > 1) {
    const floats = `heap, ${at}, ${count}`;
    return [
      'ArrayLike<number>',
      `m.writeFloats(${floats}, ${value}, '${key}')`,
      `m.readFloats(${floats})`,
    ];
  }
  if (type === 'bool') {
    return ['boolean', `view.setUint8(${at}, ${value} ? 1 : 0)`, `view.getUint8(${at}) !== 0`];
  }
  if (type === 'uint64_t') {
    return ['number', `m.writeSize(heap, ${at}, ${value}, '${key}')`, `m.readSize(heap, ${at})`];
  }
  if (accessors[type] === 'Uint32') return ['number', setWord(`m.whole(${value}, '${key}')`), word];
  if (type in accessors) {
    const kind = accessors[type];
    return ['number', `view.set${kind}(${at}, ${value}, true)`, `view.get${kind}(${at}, true)`];
  }
  const member = memberOf(type);
  if (member) {
    const names = `${camel(member)}Names`;
    const write = setWord(`m.bitsOf(${names}, ${value}, '${key}')`);
    return [`readonly ${pascal(member)}[]`, write, `m.namesIn(${names}, ${word})`];
  }
  if (header.enums.has(type)) {
    const names = `${camel(type)}Names`;
    return [pascal(type), setWord(`m.valueOf(${names}, ${value}, '${key}')`), `${names}[${word}]`];
  }
  const from = type in byHand ? 'm.' : '';
  return [
    from + pascal(type),
    `${from}write${pascal(type)}(heap, ${at}, ${value}, '${key}')`,
    `${from}read${pascal(type)}(heap, ${at})`,
  ];
}

function structCode(/** @type {string} */ name, /** @type {Header} */ header) {
  const struct = header.structs.get(name);
  const type = pascal(name);
  const members = [];
  const writes = struct.fields
    .filter((field) => !isPlain(field))
    .map((field) => `case '${camel(field.name)}': break;`);
  const reads = [];
  for (const field of plainFields(struct)) {
    const key = camel(field.name);
    const [member, write, read] = fieldCode(field, header);
    const flag = flagOf(struct, field);
    const setFlag = flag ? `view.setUint8(at + ${flag.offset}, 1); ` : '';
    members.push(`${doc(field.comment)}${key}?: ${member} | undefined;`);
    writes.push(`case '${key}': if (from.${key} !== undefined) { ${setFlag}${write}; } break;`);
    reads.push(`${flag ? `if (view.getUint8(at + ${flag.offset})) ` : ''}to.${key} = ${read};`);
  }
  const offsets = struct.fields.map((field) => `${camel(field.name)}: ${field.offset}`);
  const view = (/** @type {string[]} */ lines) =>
    lines.some((line) => line.includes('view.'))
      ? 'const view = heap.view;'
      : 'void heap; void at;';
  return `${doc(struct.comment)}export interface ${type} {\n${members.join('\n')}\n}
export const sizeOf${type} = ${struct.size};
export const ${camel(name)}Offsets = { ${offsets.join(', ')} } as const;
export function write${type}(heap: Heap, at: number, from: ${type}, what: string): void {
${view(writes)}
m.requireObject(from, what);
for (const key in from) switch (key) {
${writes.join('\n')}
default: m.refuseField(what, key);
}
}
export function read${type}(heap: Heap, at: number, to: ${type} = {}): m.Complete<${type}> {
${view(reads)}
${reads.join('\n')}
return to as m.Complete<${type}>;
}`;
}

/** In wasm32 a struct is passed as its address, and returned through a first parameter. */
function exportsCode(/** @type {Header} */ { functions, structs }) {
  const lines = [...functions].map(([name, { parameters, result }]) => {
    const all = structs.has(result) ? ['result', ...parameters] : parameters;
    const returns = structs.has(result) || result === 'void' ? 'void' : 'number';
    return `${name}(${all.map((p) => `${p}: number`).join(', ')}): ${returns};`;
  });
  return `export interface CApi {\n${lines.join('\n')}\n}`;
}

export function typeScript(/** @type {Header} */ header) {
  return [
    `// Generated from gnomon.h.
import type { Heap } from '../core/heap.js';
import * as m from '../core/marshal.js';`,
    ...[...header.enums.keys()].filter((n) => !memberOf(n)).map((n) => enumerationCode(n, header)),
    ...[...header.structs.keys()].filter((n) => !(n in byHand)).map((n) => structCode(n, header)),
    exportsCode(header),
  ].join('\n\n');
}

/** C that compiles only if the compiler lays the structs out as the TypeScript does. */
export function layoutChecks(/** @type {Header} */ { structs }) {
  const checks = [...structs].flatMap(([name, { size, fields }]) => [
    `sizeof(gnomon_${name}) == ${size}`,
    ...fields.map((field) => `offsetof(gnomon_${name}, ${field.name}) == ${field.offset}`),
  ]);
  const lines = checks.map((check) => `_Static_assert(${check}, "");\n`);
  return `#include <gnomon/gnomon.h>\n${lines.join('')}`;
}
