// Builds the package: the C headers into src/generated, then src and the core into dist.
import { buildSync } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { translateHeaders } from './abi.js';
import { binding, filesUnder } from './paths.js';
import { compile, link } from './wasm.js';

const [src, dist] = [join(binding, 'src'), join(binding, 'dist')];

/** The package's entry points. */
const entries = ['index', 'three/index', 'three/fiber'];

/**
 * Each bundle has a WebAssembly module of its own, with only what its scripts call. An application
 * that uses only the Raycaster is thus spared the rest of the core.
 */
const bundles = {
  core: {
    scripts: ['index', 'three/picker'],
    hot: /^src\/(bvh|camera|exact|geometry|kernel|query|region|scene|selection)\//,
  },
  rays: {
    scripts: ['three/raycaster'],
    hot: /^src\/kernel\//,
    unused: /^src\/(interact|region|selection|query\/(?!ray)\w+)\//,
    defines: ['-DRPI_SINGLE_RAYS_ONLY'],
  },
};

/** These stay in files of their own, so that an application's bundler can drop a whole bundle. */
const unbundled = ['three/index', 'three/fiber'];

/** @type {(name: string, text: string) => void} */
function generate(name, text) {
  mkdirSync(join(src, 'generated'), { recursive: true });
  writeFileSync(join(src, 'generated', name), `${text}\n`);
}

/** Checks the types, and keeps the declarations that the entry points lead to. */
function emitDeclarations() {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', src], { stdio: 'inherit' });
  const reached = new Set(entries.map((entry) => join(dist, `${entry}.d.ts`)));
  for (const file of reached) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/['"](\.[^'"]*)\.js['"]/g)) {
      reached.add(join(dirname(file), `${path}.d.ts`));
    }
  }
  for (const file of filesUnder(dist, '.d.ts')) if (!reached.has(file)) rmSync(file);
}

/**
 * @param {string[]} names
 * @param {import('esbuild').BuildOptions} options
 */
function emitScripts(names, options) {
  return buildSync({
    entryPoints: names.map((name) => join(src, `${name}.ts`)),
    outbase: src,
    outdir: dist,
    // Names stay, so that stack traces can be read.
    minifySyntax: true,
    minifyWhitespace: true,
    format: 'esm',
    target: 'es2022',
    ...options,
  });
}

/** @type {(name: string, bundle: import('./wasm.js').Recipe & { scripts: string[] }) => Promise<void>} */
async function emitBundle(name, { scripts, ...recipe }) {
  const options = { bundle: true, splitting: true, chunkNames: name, external: ['three'] };
  const { outputFiles = [] } = emitScripts(scripts, { ...options, write: false });
  const text = outputFiles.map((file) => file.text).join();
  const called = [...new Set(text.match(/(?<=\.)(rp_\w+|malloc|free)\b/g))];
  const objects = await compile(join(temporary, name), recipe);
  const module = await link(objects, called, join(temporary, `${name}.wasm`));
  // Inside a script, the module needs no second request, no bundler setting and no `await`.
  // Hexadecimal keeps to byte boundaries, so it gzips to a fifth less than base64 does.
  emitScripts(scripts, { ...options, define: { WASM_HEX: `"${module.toString('hex')}"` } });
}

const temporary = mkdtempSync(join(tmpdir(), 'raypick-'));
try {
  rmSync(join(src, 'generated'), { recursive: true, force: true });
  const modules = await translateHeaders(temporary);
  for (const [name, text] of Object.entries(modules)) generate(name, text);
  rmSync(dist, { recursive: true, force: true });
  emitDeclarations();
  await Promise.all(Object.entries(bundles).map((bundle) => emitBundle(...bundle)));
  emitScripts(unbundled, {});
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  rmSync(temporary, { recursive: true, force: true });
}
