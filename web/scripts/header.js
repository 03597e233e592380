// Reads gnomon.h: its enumerations, its structs as they lie in wasm32, and its functions.

/**
 * @typedef {{ name: string, type: string, count: number, offset: number, comment: string }} Field
 * @typedef {{ fields: Field[], size: number, alignment: number, comment: string }} Struct
 * @typedef {{ members: { name: string, value: number }[], comment: string }} Enumeration
 * @typedef {{ enums: Map<string, Enumeration>, structs: Map<string, Struct>,
 *             functions: Map<string, { parameters: string[], result: string }> }} Header
 */

const scalarSizes = {
  bool: 1,
  float: 4,
  double: 8,
  uint32_t: 4,
  uint64_t: 8,
  size_t: 4,
  pointer: 4,
};
const comments = String.raw`((?:^ *//.*\n)*)`;

const prose = (/** @type {string} */ text) => text.replaceAll(/\s*\/\/\s*/g, ' ').trim();
const unprefixed = (/** @type {string} */ name) => name.replace(/^gnomon_/, '');
const roundUp = (/** @type {number} */ n, /** @type {number} */ step) => Math.ceil(n / step) * step;

/** @returns {Enumeration} */
function enumeration(/** @type {string} */ body, /** @type {string} */ comment) {
  let next = 0;
  const members = [...body.replaceAll(/\/\/.*/g, '').matchAll(/(\w+)(?: = (\w+))?/g)].map(
    ([, name, stated]) => {
      const value = stated ? Number(stated) : next;
      next = value + 1;
      return { name, value };
    },
  );
  return { members, comment: prose(comment) };
}

/** @returns {Struct} */
function struct(
  /** @type {string} */ body,
  /** @type {string} */ comment,
  /** @type {Header} */ { enums, structs },
) {
  const fields = [];
  let size = 0;
  let alignment = 1;
  const field = /^ +(?:const )?(\w+)(\*?) (\(\*)?(\w+)((?:\[\d+\])*)[^;]*;(.*(?:\n {8,}\/\/.*)*)/gm;
  for (const [, base, star, callback, name, lengths, note] of body.matchAll(field)) {
    const type = star || callback ? 'pointer' : unprefixed(base);
    const scalar = enums.has(type) ? 4 : scalarSizes[type];
    const element = scalar ? { size: scalar, alignment: scalar } : structs.get(type);
    if (!element) throw new Error(`gnomon.h: ${name} has the unknown type ${base}`);
    const count = (lengths.match(/\d+/g) ?? []).reduce((total, n) => total * Number(n), 1);
    const offset = roundUp(size, element.alignment);
    fields.push({ name, type, count, offset, comment: prose(note) });
    size = offset + count * element.size;
    alignment = Math.max(alignment, element.alignment);
  }
  return { fields, size: roundUp(size, alignment), alignment, comment: prose(comment) };
}

/** Names lose their `gnomon_`. The Vulkan back end is left out. @returns {Header} */
export function parseHeader(/** @type {string} */ whole) {
  const text = whole.slice(0, whole.indexOf('#endif  // GNOMON_GNOMON_H'));
  const all = (/** @type {string} */ pattern) => text.matchAll(new RegExp(pattern, 'gm'));
  /** @type {Header} */
  const header = { enums: new Map(), structs: new Map(), functions: new Map() };

  for (const [, comment, name, body] of all(
    String.raw`${comments}typedef uint32_t gnomon_(\w+);\s*enum \{([^}]*)\}`,
  )) {
    header.enums.set(name, enumeration(body, comment));
  }
  for (const [, comment, name, body] of all(
    String.raw`${comments}typedef struct gnomon_(\w+) \{([^}]*)\}`,
  )) {
    header.structs.set(name, struct(body, comment, header));
  }
  for (const [, result, name, list] of all(
    String.raw`^GNOMON_API (.*?)\s(gnomon_\w+)\(([^)]*)\)`,
  )) {
    const parameters = list === 'void' ? [] : (list.match(/\w+(?=,|$)/g) ?? []);
    header.functions.set(name, { parameters, result: unprefixed(result) });
  }
  return header;
}
