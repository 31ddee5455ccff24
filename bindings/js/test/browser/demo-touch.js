// The demo, on a phone.
import assert from 'node:assert/strict';
import * as demo from './demo-page.js';
import { boxOf, demoTest, open, pixelOf, report, squares } from './demo-page.js';
import { frames } from './session.js';

const phone = { width: 360, height: 680, hasTouch: true };

const tapOn = async (page, selector) =>
  page.touchscreen.tap(...(await demo.centreOf(page, selector)));

/** Each path is one finger's. */
async function swipe(page, ...paths) {
  const fingers = [];
  for (const [first] of paths) fingers.push(await page.touchscreen.touchStart(...first));
  for (let step = 1; step < paths[0].length; step++) {
    for (const [i, finger] of fingers.entries()) await finger.move(...paths[i][step]);
    await frames(page);
  }
  for (const finger of fingers) await finger.end();
}

const apart = (a, b) =>
  a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
const within = (a, b) =>
  a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;

for (const size of [phone, { ...phone, width: 740, height: 360 }]) {
  demoTest(
    `at ${size.width} by ${size.height}, a near tap picks, and nothing covers or cuts what it shows`,
    size,
    async (page) => {
      const name = 'A_front_panel_with_a_name_as_long_as_an_exporter_makes_them_0001';
      await open(page, 'squares.obj', squares(name));
      const canvas = await boxOf(page, '#canvas');
      for (const side of [-1, 1]) {
        const [x, y] = await pixelOf(page, [side, side * 0.9, 0]);
        await page.touchscreen.tap(x + 12 * side, y);
        assert.equal((await report(page)).title, name);
        await demo.assertMarkerAt(page, [x, y], 4);
        assert.ok(within(await boxOf(page, '#label'), canvas));
        assert.ok(apart(await boxOf(page, '#label'), await boxOf(page, '#marker')));
        for (const text of ['#label', '#title', '#toolbar', 'html']) {
          assert.ok(
            await page.$eval(text, (it) => it.scrollWidth <= it.clientWidth),
            `${text} is cut off`,
          );
        }
      }
      for (const panel of ['#report', '#toolbar', '#footer'])
        assert.ok(apart(await boxOf(page, panel), canvas), panel);
      assert.deepEqual(await boxOf(page, '#canvas'), canvas);
      assert.ok(await demo.isShown(page, '#touch-hint'));
    },
  );
}

demoTest(
  'a finger orbits without picking, and the marker stays on its point',
  phone,
  async (page) => {
    await open(page, 'squares.obj', squares('front'));
    await tapOn(page, '[value=Snap]');
    await page.touchscreen.tap(...(await pixelOf(page, [0.9, 0.93, 0])));
    assert.equal((await report(page)).Position, '1.000, 1.000, 0.000');
    const before = await demo.centreOf(page, '#marker');
    const [x, y] = await demo.centreOf(page);
    await swipe(page, [
      [x, y],
      [x + 20, y],
      [x + 40, y],
    ]);
    assert.equal((await report(page)).Position, '1.000, 1.000, 0.000');
    const after = await demo.centreOf(page, '#marker');
    assert.ok(Math.abs(after[0] - before[0]) > 10);
    await page.touchscreen.tap(...after);
    assert.equal((await report(page)).Position, '1.000, 1.000, 0.000');
    await demo.assertMarkerAt(page, after);
  },
);

demoTest(
  'with Lasso chosen, one finger selects, two orbit and a tap clears',
  phone,
  async (page) => {
    await open(page, 'squares.obj', squares('front'));
    await tapOn(page, '[value=Lasso]');
    await swipe(page, await demo.outline(page, 60));
    assert.equal((await report(page)).title, 'front');

    // Half a turn: from here the small square is in plain sight.
    const { top, height } = await boxOf(page, '#canvas');
    const path = (y) =>
      [0, 0.25, 0.5].map((turn) => [40 + Math.round(turn * height), Math.round(top + y)]);
    await swipe(page, path(100), path(260));
    assert.equal((await report(page)).title, 'front');
    await swipe(page, await demo.outline(page, 60));
    assert.equal((await report(page)).title, '2 objects');
    await tapOn(page, '#canvas');
    assert.equal((await report(page)).title, 'Nothing selected');
  },
);
