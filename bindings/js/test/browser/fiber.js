// A react-three-fiber app, built by Vite, before and after the switch.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { binding } from '../../scripts/paths.js';
import { serve } from '../../scripts/serve.js';
import { frames, pageTests } from './session.js';

const appTest = pageTests(async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'raypick-'));
  const root = join(binding, 'test', 'browser', 'fiber-app');
  await build({ root, configFile: false, logLevel: 'error', build: { outDir } });
  const { url, close } = await serve({ entryPoints: [], folder: outDir });
  return { url, close: () => close().finally(() => rmSync(outDir, { recursive: true })) };
});

/** For each place in turn, what a move there and a click do. */
const visits = [
  [[-2, 2], 'over glass, over behind glass, click glass, click behind glass'],
  [[0, 2], 'out glass, out behind glass, over wall, click wall'],
  [[2, 2], 'out wall, over hit box, click hit box'],
  [[2, 0], 'out hit box, over row 2, click row 2'],
  [[-2, 0], 'out row 2, over row 0, click row 0'],
  [[-2, -2], 'out row 0, over child, over group, click child, click group'],
  [[0, -2], 'out child, out group, missed'],
  [[2, -2], 'over points 1, click points 1'],
  [[2.4, -2], 'out points 1, missed'],
];

appTest('<Raypick /> changes no event of react-three-fiber', {}, async (page) => {
  await page.waitForFunction(() => window.drawn);
  for (const switched of [false, true, false]) {
    await page.evaluate((switched) => window.setSwitched(switched), switched);
    await frames(page);
    await page.evaluate(() => (window.stockTests = 0));
    for (const [[x, y], expected] of visits) {
      await page.mouse.click(205 + 50 * x, 203 - 50 * y);
      assert.equal(await page.evaluate(() => window.log.splice(0).join(', ')), expected);
    }
    assert.equal(await page.evaluate(() => window.stockTests === 0), switched);
  }
});
