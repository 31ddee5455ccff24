// The docs' snippets in a page with an import map: the package as it is, with no bundler.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { dirname, relative } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/paths.js';
import { serve } from '../../scripts/serve.js';
import { snippets } from '../support/snippets.js';
import { pageTests } from './session.js';

const { resolve } = createRequire(import.meta.url);
const urlOf = (path) => `/${relative(root, path)}`;
const imports = {
  raypick: urlOf(resolve('raypick')),
  'raypick/three': urlOf(resolve('raypick/three')),
  three: `${urlOf(dirname(resolve('three')))}/three.module.js`,
};

const docsTest = pageTests(() => serve({ entryPoints: [], folder: root }));

test('the docs have snippets', () => assert.ok(snippets.length > 0));

docsTest("the docs' snippets print what they say", {}, async (page) => {
  await page.evaluate((imports) => {
    const map = { type: 'importmap', textContent: JSON.stringify({ imports }) };
    document.body.replaceChildren(Object.assign(document.createElement('script'), map));
    window.lines = [];
    console.log = (...values) => window.lines.push(values.map(String).join(' '));
  }, imports);
  for (const { name, code, printed, needsPage } of snippets) {
    await page.evaluate(async (code) => {
      for (const canvas of document.querySelectorAll('canvas')) canvas.remove();
      await import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
    }, code);
    if (needsPage) await page.click('canvas');
    assert.deepEqual(await page.evaluate(() => window.lines.splice(0)), printed, name);
  }
});
