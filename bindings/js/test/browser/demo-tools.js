// The demo's tools for parts, on a model whose measures are known.
import assert from 'node:assert/strict';
import * as THREE from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { assertNear } from '../support/fixtures.js';
import * as demo from './demo-page.js';
import { demoTest, pixelOf, positionIn, report } from './demo-page.js';

/**
 * In the box that `pixelOf` expects, 0.2 thick: on the left a plate 1 by 2 with a hole of 0.6 in its
 * middle, and on the right a bar 0.4 by 1.6.
 */
function parts() {
  const rectangle = (left, right, top) =>
    new THREE.Shape().moveTo(left, -top).lineTo(right, -top).lineTo(right, top).lineTo(left, top);
  const shapes = { plate: rectangle(-1, 0, 1), bar: rectangle(0.6, 1, 0.8) };
  shapes.plate.holes.push(new THREE.Path().absarc(-0.5, 0, 0.3, 0, 2 * Math.PI, true));
  const meshes = Object.entries(shapes).map(([name, shape]) => {
    const geometry = new THREE.ExtrudeGeometry(shape, { depth: 0.2, bevelEnabled: false });
    return Object.assign(new THREE.Mesh(geometry.translate(0, 0, -0.2)), { name });
  });
  return new OBJExporter().parse(new THREE.Group().add(...meshes));
}

async function choose(page, tool) {
  await page.mouse.click(...(await demo.centreOf(page, `label:has([value=${tool}])`)));
}

async function reportAt(page, point) {
  await page.mouse.move(...(await pixelOf(page, point)));
  return report(page);
}

demoTest(
  'a cap, a flat side and a hole are picked, and a part is dragged against another',
  {},
  async (page) => {
    await choose(page, 'Cut');
    await demo.open(page, 'parts.obj', parts());
    // The plane starts at y = -0.16, and cuts the model that was opened under it.
    const cap = await reportAt(page, [0.8, -0.16, -0.1]);
    assert.deepEqual([cap.title, cap.Kind, cap.Area, cap.Outline], ['bar', 'cap', '0.08', '1.200']);
    assert.deepEqual(
      await demo.colourAt(page, await pixelOf(page, [0.92, -0.16, -0.1])),
      [0xff, 0xb2, 0x38],
    );
    assert.equal((await reportAt(page, [0.8, 0.5, 0])).title, 'Nothing picked');
    await page.focus('#height');
    await page.keyboard.press('End');
    assert.equal((await reportAt(page, [0.8, 0.6, 0])).title, 'bar');

    // A polygon of 4 + 24 corners with one hole has as many triangles.
    await choose(page, 'Side');
    const side = await reportAt(page, [-0.5, 0.7, 0]);
    assert.deepEqual([side.title, side.Triangles], ['plate', '28']);

    await choose(page, 'Snap');
    const hole = await reportAt(page, [-0.5, 0.31, 0]);
    assert.deepEqual([hole.Diameter, hole.Position], ['0.600', '-0.500, 0.000, 0.000']);
    assert.equal((await reportAt(page, [1.01, 0.4, 0])).Length, '1.600');

    // Straight through the plate, and out on its other side.
    await choose(page, 'Drag');
    const path = await Promise.all([0.8, 0.5, -0.9].map((x) => pixelOf(page, [x, -0.5, 0])));
    await demo.dragMouse(page, path);
    const dragged = await report(page);
    assert.deepEqual([dragged.title, dragged.Against], ['bar', 'plate']);
    assertNear(positionIn(dragged), [0.2, -0.5, 0], 0.03);
  },
);
