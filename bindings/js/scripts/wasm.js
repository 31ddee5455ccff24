// Compiles the core, and links WebAssembly modules that each export a part of it.
import { mkdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { emcc, standalone } from './emcc.js';
import { binding, filesUnder, root } from './paths.js';

/** A browser has no files to read, and no threads to lend. */
const leftOut = /^src\/(io|pool)\//;

const flags = [
  ...['-flto', '-DNDEBUG', '-ffp-contract=off', '-fno-math-errno', '-Wall', '-Wextra'],
  '-DRPI_BASELINE_ONLY',
  // Every engine with SIMD has the other two. Bulk memory would turn each copy of a struct into
  // a call out of WebAssembly.
  ...['-msimd128', '-mnontrapping-fptoint', '-msign-ext'],
  ...(process.env['RAYPICK_EMCC_FLAGS']?.split(' ').filter(Boolean) ?? []),
];

/**
 * @typedef {object} Recipe
 * @property {RegExp} hot the folders to compile for speed; the rest is compiled for size
 * @property {RegExp} [unused] folders that the linker would drop anyway
 * @property {string[]} [defines]
 */

/**
 * @param {string} folder for temporary files
 * @param {Recipe} recipe
 * @returns {Promise<string[]>} object files
 */
export async function compile(folder, { hot, unused, defines = [] }) {
  /** @type {Map<string, string[]>} Two folders may each have a file of one name. */
  const byFolder = new Map();
  const sources = [join(root, 'src'), join(binding, 'native')];
  for (const file of sources.flatMap((source) => filesUnder(source, '.c'))) {
    const name = `${relative(root, dirname(file)).replaceAll(sep, '/')}/`;
    if (leftOut.test(name) || unused?.test(name)) continue;
    byFolder.set(name, [...(byFolder.get(name) ?? []), file]);
  }
  const queue = byFolder.entries();
  const work = async () => {
    for (const [name, files] of queue) {
      mkdirSync(join(folder, name), { recursive: true });
      await emcc(
        ['-c', hot.test(name) ? '-O2' : '-Os', ...flags, ...defines, ...files],
        join(folder, name),
      );
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return filesUnder(folder, '.o');
}

/**
 * The linker has to allow undefined symbols for the callbacks' sake, so look for others here.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function checkImports(bytes) {
  const missing = WebAssembly.Module.imports(new WebAssembly.Module(bytes))
    .filter(
      ({ module, name }) => module !== 'raypick' && name !== 'emscripten_notify_memory_growth',
    )
    .map(({ name }) => name);
  if (missing.length > 0) throw new Error(`undefined in WebAssembly: ${missing.join(', ')}`);
}

/**
 * The linker drops whatever the exported functions do not lead to.
 * @param {string[]} objects
 * @param {string[]} exported
 * @param {string} output
 * @returns {Promise<Buffer>}
 */
export async function link(objects, exported, output) {
  await emcc([
    ...objects,
    '-O2',
    ...flags,
    ...standalone,
    ...['-sALLOW_MEMORY_GROWTH', '-sINITIAL_MEMORY=2MB', '-sMAXIMUM_MEMORY=4GB'],
    // Room for the queries that src/call.ts lets callbacks nest. At the bottom of memory, an
    // overflow traps instead of overwriting data.
    ...['-sTOTAL_STACK=1MB', '-Wl,--stack-first'],
    ...['-sERROR_ON_UNDEFINED_SYMBOLS=0', '-sWARN_ON_UNDEFINED_SYMBOLS=0'],
    `-sEXPORTED_FUNCTIONS=${exported.map((name) => `_${name}`).join(',')}`,
    ...['-o', output],
  ]);
  const bytes = readFileSync(output);
  checkImports(bytes);
  return bytes;
}
