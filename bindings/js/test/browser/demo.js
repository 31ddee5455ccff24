// The demo, with a mouse.
import assert from 'node:assert/strict';
import { assertNear } from '../support/fixtures.js';
import * as demo from './demo-page.js';
import { demoTest, markup, open, pixelOf, positionIn, report, squares } from './demo-page.js';
import { frames } from './session.js';

const selection = async (page) => report(page).then(({ title, Triangles }) => [title, Triangles]);

demoTest(
  'at pixel ratio 2, on a scrolled page: drop, hover and snap',
  { deviceScaleFactor: 2 },
  async (page) => {
    await open(page, `${markup}.obj`, squares());
    await page.evaluate(() => scrollTo(0, 60));
    assert.equal(await page.evaluate(() => scrollY), 60);

    await page.mouse.move(...(await pixelOf(page, [0.5, -0.25, 0])));
    const hovered = await report(page);
    assert.deepEqual([hovered.title, hovered.Kind, hovered.Triangle], [markup, 'face', '0']);
    assertNear(positionIn(hovered), [0.5, -0.25, 0], 0.01);
    await demo.shows(page, '#label', markup);
    assert.equal(await page.$('img'), null);
    for (const row of ['#our-time', '#stock-time']) await demo.shows(page, row, ' ms');

    await page.keyboard.press('2');
    const snapNear = async (point) => {
      const [x, y] = await pixelOf(page, point);
      await page.mouse.move(x + 6, y - 5);
      return report(page);
    };
    assert.equal((await snapNear([1, -1, 0])).Position, '1.000, -1.000, 0.000');
    assert.equal((await snapNear([-1, 0, 0])).Kind, 'midpoint');
    assert.equal((await snapNear([-1, -0.5, 0])).Kind, 'edge');
    assert.equal((await snapNear([0.2, 0.1, -0.2])).Kind, 'face', 'a hidden corner is no target');
  },
);

demoTest(
  'the highlight follows a zoom, an orbit and a resize under a still mouse',
  {},
  async (page) => {
    await open(page, 'squares.obj', squares());
    const mouse = await pixelOf(page, [0.5, -0.25, 0]);
    await page.mouse.move(...mouse);
    const changes = {
      zoom: () => page.mouse.wheel({ deltaY: -300 }),
      orbit: () => demo.dragMouse(page, [[mouse[0] - 25, mouse[1]], mouse]),
      resize: () => page.setViewport({ width: 1000, height: 660 }),
    };
    for (const change of Object.values(changes)) {
      const before = (await report(page)).Position;
      await change();
      await page.waitForFunction(
        (old) => !document.querySelector('#facts').textContent.includes(old),
        {},
        before,
      );
      await demo.assertMarkerAt(page, mouse);
      const still = (await report(page)).Position;
      await page.mouse.move(mouse[0] + 9, mouse[1]);
      await frames(page);
      await page.mouse.move(...mouse);
      assert.equal((await report(page)).Position, still, 'it is what a fresh hover finds');
    }
  },
);

demoTest(
  '"Visible only" works on the last lasso after an orbit too, and a selection can be cleared',
  {},
  async (page) => {
    await open(page, 'squares.obj', squares('front'));
    await page.keyboard.press('3');
    await demo.drawLasso(page, 100);
    assert.deepEqual(await selection(page), ['front', '2']);
    await page.click('#visible');
    assert.deepEqual(await selection(page), ['2 objects', '4']);

    // Half a turn: from here the small square is in plain sight.
    const { height } = await demo.boxOf(page, '#canvas');
    await demo.dragMouse(
      page,
      [
        [100, 400],
        [100 + Math.round(height / 2), 400],
      ],
      'right',
    );
    await page.click('#visible');
    assert.deepEqual(await selection(page), ['front', '2']);
    await demo.drawLasso(page, 100);
    assert.deepEqual(await selection(page), ['2 objects', '4']);

    await demo.shows(page, '#mouse-hint', 'Esc clears');
    await page.keyboard.press('Escape');
    assert.deepEqual(await selection(page), ['Nothing selected', undefined]);
    assert.equal(await demo.isShown(page, '#clear'), false);
    await demo.drawLasso(page, 100);
    await page.click('#clear');
    await page.click('#visible');
    assert.deepEqual(await selection(page), ['Nothing selected', undefined]);
  },
);

const withoutWebGl = () => {
  HTMLCanvasElement.prototype.getContext = () => null;
};

demoTest('with no WebGL the page says so', { prepare: withoutWebGl }, async (page) => {
  await demo.shows(page, '#failure', 'WebGL');
  assert.ok(await demo.isShown(page, '#failure'));
});
