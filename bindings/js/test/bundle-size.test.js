import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { join } from 'node:path';
import { root } from '../scripts/paths.js';

/** Gzipped bytes of an app that draws with three.js and takes its Raycaster from `source`. */
async function bytesWith(source) {
  const input = join(root, 'app.js');
  const code = `import { WebGLRenderer } from 'three';
    import { Raycaster } from '${source}';
    console.log(new WebGLRenderer(), new Raycaster());`;
  const app = {
    name: 'app',
    resolveId: (id) => (id === input ? id : null),
    load: (id) => (id === input ? code : null),
  };
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    plugins: [app],
    build: { write: false, rolldownOptions: { input } },
  });
  return output.reduce((sum, file) => sum + gzipSync(file.code ?? file.source).length, 0);
}

test("switching to raypick's Raycaster adds under 100 kB to an app, as Vite bundles it", async (t) => {
  const added = (await bytesWith('raypick/three')) - (await bytesWith('three'));
  t.diagnostic(`${added} bytes, gzipped`);
  assert.ok(added > 10_000 && added < 100_000, `${added} bytes`);
});
