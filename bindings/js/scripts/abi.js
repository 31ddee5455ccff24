// Turns the C headers into TypeScript: every offset, size, type, constant and signature is the
// compiler's own, so a change to a header either carries over or fails the type check.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { emcc, standalone } from './emcc.js';
import { binding } from './paths.js';

/**
 * A node of clang's syntax tree.
 * @typedef {{ kind: string, name?: string, type?: { qualType: string }, inner?: Node[] }} Node
 */

const header = join(binding, 'native', 'native.h');

/** For each C type that a field may have: its accessors' suffix in src/runtime.ts, and its size. */
const scalars = new Map([
  ['uint8_t', { access: 'U8', bytes: 1 }],
  ['int32_t', { access: 'I32', bytes: 4 }],
  ['uint32_t', { access: 'U32', bytes: 4 }],
  ['size_t', { access: 'U32', bytes: 4 }],
  ['uint64_t', { access: 'U64', bytes: 8 }],
  ['rp_id', { access: 'U64', bytes: 8 }],
  ['float', { access: 'F32', bytes: 4 }],
  ['double', { access: 'F64', bytes: 8 }],
]);

/** Structs that JavaScript sees as flat arrays of numbers. */
const flatStructs = ['rp_vec2', 'rp_vec3', 'rp_mat4'];

/** @type {(node: Node, kind: string) => Node[]} */
const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
/** @type {(node: Node) => string} */
const nameOf = (node) => node.name ?? '';
/** @type {(node: Node) => string} */
const typeOf = (node) => node.type?.qualType ?? '';
/** @type {(node: Node) => boolean} */
const isOurs = (node) => /^rp_/i.test(nameOf(node));
/** @type {(type: string) => ReturnType<typeof scalars.get>} */
const scalarOf = (type) => scalars.get(type.includes('*') ? 'uint32_t' : type);

/**
 * Has the compiler work out constant expressions for WebAssembly.
 * @param {string[]} expressions
 * @param {string} folder for temporary files
 * @returns {Promise<(expression: string) => number>}
 */
async function evaluate(expressions, folder) {
  const [source, output] = [join(folder, 'probe.c'), join(folder, 'probe.wasm')];
  writeFileSync(
    source,
    `#include "native.h"
    static const uint32_t values[] = {${expressions.join(',\n')}};
    uint32_t value(int index) { return values[index]; }`,
  );
  await emcc([source, '-O1', ...standalone, '-sEXPORTED_FUNCTIONS=_value', '-o', output]);
  const probe = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(output)));
  const value = /** @type {(index: number) => number} */ (probe.exports['value']);
  return (expression) => value(expressions.indexOf(expression));
}

/**
 * In WebAssembly a struct is passed by its address, and returned through a first parameter.
 * @param {Node} declaration
 * @param {Map<string, Node[]>} structs
 */
function signature(declaration, structs) {
  /** @type {(type: string) => string} */
  const translate = (type) => (scalarOf(type)?.access === 'U64' ? 'bigint' : 'number');
  const parameters = children(declaration, 'ParmVarDecl').map(
    (parameter) => `${nameOf(parameter)}: ${translate(typeOf(parameter))}`,
  );
  const returned = typeOf(declaration).replace(/\s*\(.*/, '');
  if (structs.has(returned)) parameters.unshift('result: number');
  const result = returned === 'void' || structs.has(returned) ? 'void' : translate(returned);
  return `${nameOf(declaration)}: (${parameters.join(', ')}) => ${result};`;
}

/**
 * Code that reads a value at `address + offset`, or nothing for a type that JavaScript cannot read.
 * @param {string} type
 * @param {string} offset
 * @param {Map<string, Node[]>} structs
 * @returns {string | undefined}
 */
function reading(type, offset, structs) {
  const scalar = scalarOf(type);
  if (scalar) return `get${scalar.access}(address, ${offset} as number)`;
  if (structs.has(type)) return `read_${type}(address + ${offset})`;
  const [, element = '', length = '0'] = /^(\w+) ?\[(\d+)\]$/.exec(type) ?? [];
  const bytes = structs.has(element) ? `${element}.SIZEOF` : scalarOf(element)?.bytes;
  if (!bytes) return undefined;
  return tuple(
    Array.from({ length: Number(length) }, (_, i) =>
      reading(element, `(${offset} + ${i} * ${bytes})`, structs),
    ),
  );
}

/** @type {(values: unknown[]) => string} */
const tuple = (values) => `([${values.join(', ')}] satisfies [unknown, ...unknown[]])`;

/**
 * A function that copies a struct out of memory, with its fields' names in camel case.
 * @param {string} name
 * @param {Map<string, Node[]>} structs
 */
function reader(name, structs) {
  const fields = (structs.get(name) ?? []).flatMap((field) => {
    const code = reading(typeOf(field), `${name}.${nameOf(field)}`, structs);
    const key = nameOf(field).replace(/_(.)/g, (pair) => pair[1].toUpperCase());
    return code && !/^(size$|reserved)/.test(key) ? [{ key, code }] : [];
  });
  const codes = fields.map(({ code }) => code);
  const flat = codes.length === 1 ? codes[0] : tuple(codes);
  const keyed = `({ ${fields.map(({ key, code }) => `${key}: ${code}`).join(', ')} })`;
  return `export const read_${name} = (address: number) => ${flatStructs.includes(name) ? flat : keyed};`;
}

/**
 * The offsets of all fields of one type. An accessor takes no others.
 * @param {string} access
 * @param {Map<string, Node[]>} structs
 */
function fieldUnion(access, structs) {
  const members = [...structs].flatMap(([name, fields]) =>
    fields
      .filter((field) => scalarOf(typeOf(field))?.access === access)
      .map((field) => `${name}.${nameOf(field)}`),
  );
  return `export type ${access}Field = ${['Start.OFFSET', ...members].join(' | ')};`;
}

/**
 * @param {string} folder for temporary files
 * @returns {Promise<Record<string, string>>} TypeScript modules, by file name
 */
export async function translateHeaders(folder) {
  const [json, macros] = await Promise.all([
    emcc(['-fsyntax-only', '-Xclang', '-ast-dump=json', '-xc', header]),
    emcc(['-E', '-dM', '-xc', header]),
  ]);
  /** @type {unknown} */
  const parsed = JSON.parse(json);
  const tree = /** @type {Node} */ (parsed);
  const structs = new Map(
    children(tree, 'RecordDecl')
      .filter((node) => isOurs(node) && node.inner)
      .map((node) => [nameOf(node), children(node, 'FieldDecl')]),
  );
  const constants = children(tree, 'EnumDecl')
    .flatMap((node) => children(node, 'EnumConstantDecl'))
    .filter(isOurs)
    .map(nameOf)
    .concat(macros.match(/(?<=^#define )RP_\w+(?= (\d+|0x[\dA-F]+)u?$)/gm) ?? []);

  /** @type {Record<string, string[][]>} For each enum, its members and their C expressions. */
  const enums = {
    RP: constants.map((name) => [name.slice('RP_'.length), name]),
    Start: [['OFFSET', '0']],
    Sizeof: [
      ['ID', 'sizeof(rp_id)'],
      ['POINTER', 'sizeof(void *)'],
      ['SIZE', 'sizeof(size_t)'],
      ['DOUBLE', 'sizeof(double)'],
    ],
  };
  for (const [name, fields] of structs) {
    const offsets = fields.map(nameOf).map((field) => [field, `offsetof(${name}, ${field})`]);
    enums[name] = [['SIZEOF', `sizeof(${name})`], ...offsets];
  }
  const valueOf = await evaluate(
    Object.values(enums).flatMap((members) => members.map(([, expression]) => expression)),
    folder,
  );

  const accesses = [...new Set([...scalars.values()].map(({ access }) => access))];
  const functions = children(tree, 'FunctionDecl').filter(isOurs);
  const errors = constants.filter((name) => name.startsWith('RP_ERROR_'));
  return {
    'abi.ts': [
      ...Object.entries(enums).flatMap(([name, members]) => [
        `export const enum ${name} {`,
        ...members.map(([member, expression]) => `  ${member} = ${valueOf(expression)},`),
        '}',
      ]),
      ...accesses.map((access) => fieldUnion(access, structs)),
      'export interface Functions {',
      ...functions.map((declaration) => `  ${signature(declaration, structs)}`),
      '}',
    ].join('\n'),
    'readers.ts': [
      `import { ${accesses.map((access) => `get${access}`).join(', ')} } from '../runtime.js';`,
      `import { ${[...structs.keys()].join(', ')} } from './abi.js';`,
      ...[...structs.keys()].map((name) => reader(name, structs)),
    ].join('\n'),
    'statuses.ts': [
      'export const statusNames = {',
      ...errors.map((name) => `  ${valueOf(name)}: '${name.replace('RP_ERROR_', '')}',`),
      '} as const;',
    ].join('\n'),
  };
}
