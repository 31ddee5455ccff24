// Compiles the core to one WebAssembly module.
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { emcc, standalone } from './emcc.js';
import { binding, filesUnder, root } from './paths.js';

const coreLayers = 'base exact camera region bvh kernel geometry scene selection query'.split(' ');

/** What picks and builds spend their time in. The rest is compiled for size. */
const hot = new RegExp(
  `^src/(${[
    'bvh/(build_lbvh|cluster|collapse|node|partition).c',
    'kernel/',
    'camera/view.c',
    'exact/crossing.c',
    'geometry/(coarse|points|pose|triangles).c',
    'query/ray/(kernels_baseline|pick).c',
  ].join('|')})`,
);

const flags = [
  ...['-flto', '-DNDEBUG', '-ffp-contract=off', '-fno-math-errno', '-Wall', '-Wextra'],
  '-DRPI_BASELINE_ONLY',
  // Every engine with SIMD has the other two. Bulk memory would turn each copy of a struct into
  // a call out of WebAssembly.
  ...['-msimd128', '-mnontrapping-fptoint', '-msign-ext'],
  ...(process.env['RAYPICK_EMCC_FLAGS']?.split(' ').filter(Boolean) ?? []),
];

/**
 * @param {string} folder for temporary files
 * @returns {string[]} object files
 */
function compileSources(folder) {
  const sources = [...coreLayers.map((layer) => join(root, 'src', layer)), join(binding, 'native')];
  /** @type {Map<string, { level: string, files: string[] }>} By where their objects go. */
  const batches = new Map();
  for (const file of sources.flatMap((source) => filesUnder(source, '.c'))) {
    const name = relative(root, file).replaceAll(sep, '/');
    const level = hot.test(name) ? '-O2' : '-Os';
    const target = join(folder, dirname(name) + level);
    batches.set(target, { level, files: [...(batches.get(target)?.files ?? []), file] });
  }
  for (const [target, { level, files }] of batches) {
    mkdirSync(target, { recursive: true });
    emcc(['-c', level, ...flags, ...files], target);
  }
  return filesUnder(folder, '.o');
}

/** Only what the TypeScript calls is exported, so the linker drops the rest. */
function calledFunctions() {
  const text = filesUnder(join(binding, 'src'), '.ts').map((file) => readFileSync(file, 'utf8'));
  return [...new Set(text.join('\n').match(/(?<=\bwasm\.)(rp_\w+|malloc|free)\b/g))];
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
 * @param {string} folder for temporary files
 * @returns {Buffer}
 */
export function compileCore(folder) {
  const output = join(folder, 'raypick.wasm');
  emcc([
    ...compileSources(folder),
    '-O2',
    ...flags,
    ...standalone,
    ...['-sALLOW_MEMORY_GROWTH', '-sINITIAL_MEMORY=2MB', '-sMAXIMUM_MEMORY=4GB'],
    // Room for the queries that src/call.ts lets callbacks nest. At the bottom of memory, an
    // overflow traps instead of overwriting data.
    ...['-sTOTAL_STACK=1MB', '-Wl,--stack-first'],
    ...['-sERROR_ON_UNDEFINED_SYMBOLS=0', '-sWARN_ON_UNDEFINED_SYMBOLS=0'],
    `-sEXPORTED_FUNCTIONS=${calledFunctions()
      .map((name) => `_${name}`)
      .join(',')}`,
    ...['-o', output],
  ]);
  const bytes = readFileSync(output);
  checkImports(bytes);
  return bytes;
}
