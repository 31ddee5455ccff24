import assert from 'node:assert/strict';
import { join } from 'node:path';
import { binding } from '../../scripts/paths.js';
import { serve } from '../../scripts/serve.js';
import { assertNear } from '../support/fixtures.js';
import { frames, pageTests } from './session.js';

const folder = join(binding, 'test', 'browser', 'site');
const pictureTest = pageTests(() => serve({ entryPoints: [join(folder, 'picture.js')], folder }));

const run = (page, name, argument) =>
  page.evaluate(
    async (name, argument) => (await import('/picture.js'))[name](argument),
    name,
    argument,
  );

for (const ratio of [1, 2]) {
  pictureTest(
    `at pixel ratio ${ratio}, picks name the object that WebGL drew`,
    { deviceScaleFactor: ratio },
    async (page, t) => {
      for (const seed of [2 * ratio - 1, 2 * ratio]) {
        await run(page, 'draw', seed);
        const tally = await run(page, 'compareWithPicture');
        t.diagnostic(JSON.stringify(tally));
        assert.ok(tally.drawn > 500);
        // A rasteriser rounds vertices to a fraction of a pixel, and points are squares to it.
        assert.ok(tally.differed <= 0.001 * tally.agreed, JSON.stringify(tally));
      }
    },
  );

  pictureTest(
    `at pixel ratio ${ratio}, real events land right in an offset canvas on a scrolled page`,
    { deviceScaleFactor: ratio },
    async (page) => {
      await run(page, 'showWall');
      await page.evaluate(() => scrollTo(600, 850));
      // The frame is at 700, 900, and the picture is inside 12 + 16 and 6 + 4 pixels of border and padding.
      const hitFrom = async (x, y, scale = 1) => {
        await page.mouse.move(100 + scale * (28 + x), 50 + scale * (10 + y));
        await frames(page);
        return run(page, 'projectedHit');
      };
      for (const point of [
        [0, 0],
        [319, 239],
        [57, 181],
      ])
        assertNear(await hitFrom(...point), point, 1e-6);
      for (const point of [
        [-1, 9],
        [9, -1],
        [320, 9],
        [9, 240],
      ])
        assert.equal(await hitFrom(...point), null);

      await page.addStyleTag({ content: '#frame { scale: 2; transform-origin: 0 0 }' });
      assertNear(await hitFrom(57, 181, 2), [57, 181], 1e-6);
      await page.addStyleTag({
        content: '#frame canvas { box-sizing: border-box; width: 358px; height: 255px }',
      });
      assertNear(await hitFrom(300, 7, 2), [300, 7], 1e-6);
      await page.addStyleTag({ content: '#frame { display: none }' });
      assert.equal(await run(page, 'projectedHit'), null);
    },
  );
}

pictureTest('an alpha test cuts out of picks what it cuts out of the picture', {}, async (page) => {
  for (const source of ['canvas', 'bitmap']) {
    await run(page, 'drawCutout', source);
    const tally = await run(page, 'compareWithPicture');
    assert.ok(tally.drawn > 500 && tally.drawn < tally.agreed / 2, JSON.stringify(tally));
    // A GPU blends texels with weights of only eight bits.
    assert.ok(tally.differed <= 0.002 * tally.agreed, JSON.stringify(tally));
  }
});

pictureTest("the Picker and the Raycaster agree with three.js's own", {}, async (page) => {
  for (const check of ['checkAgreement', 'checkStandIn']) {
    assert.ok(Object.keys(await run(page, check, 101)).length > 3);
  }
});
