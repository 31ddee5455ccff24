import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Mesh, Scene, Selection } from 'raypick';
import { Picker } from 'raypick/three';
import * as THREE from 'three';
import { assertNear, flatCamera, grid, mistaken } from './support/fixtures.js';

test('a click grows to a ring, a flat side and a chain of edges', () => {
  const scene = new Scene();
  const model = grid(3);
  // The last column of cells slopes away by 45 degrees.
  for (let row = 0; row < 4; row++) model.positions[3 * (4 * row + 3) + 2] = -2;
  const id = scene.add(new Mesh(model));
  const hit = scene.pick(flatCamera, 280, 135);
  const grown = (...how) => new Selection('faces').editHit('add', scene, hit).grow(scene, ...how);
  const counts = [['ring'], ['flat'], ['smooth'], ['smooth', 1], ['connected']].map((how) =>
    grown(...how).count(),
  );
  assert.deepEqual(counts, [4, 12, 12, 18, 18]);
  mistaken(() => grown('round'), /growth/);
  assert.equal(grown('flat').editHit('replace', scene, null).count(), 0);

  const near = scene.snap(flatCamera, 303, 125, { edges: true, creaseAngle: 0.5 });
  const chain = new Selection('edges').editHit('add', scene, near).grow(scene, 'chain');
  const edges = [...chain.elements(id)].map((element) => scene.edge(id, element));
  assert.deepEqual(new Set(edges.flatMap(({ ends }) => ends)), new Set([2, 6, 10, 14]));
  assert.ok(edges.every(({ positions }) => positions.every(([x]) => x === 2)));

  const region = { kind: 'rect', points: [210, 120, 340, 130] };
  const creases = scene.select(flatCamera, region, { what: 'edges', creaseAngle: 0.5 });
  assert.deepEqual(
    [...creases.elements(id)].map((element) => scene.edge(id, element).ends.sort()),
    [
      [10, 6],
      [10, 6],
    ],
  );
});

test("a Picker grows in the geometry's own numbers", () => {
  // Each side of the box has a material of its own, and the one facing +Z is the fifth.
  const materials = Array.from({ length: 6 }, () => new THREE.MeshBasicMaterial());
  const box = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), materials).translateZ(-5);
  box.updateMatrixWorld();
  const camera = new THREE.OrthographicCamera(-4, 4, 4, -4);
  const picker = new Picker(box, { camera, viewport: { width: 400, height: 400 } });
  assert.deepEqual([...picker.grow({ x: 210, y: 220 }, 'flat').faces], [8, 9]);
  box.geometry.setDrawRange(3 * 8, 6);
  assert.deepEqual([...picker.grow({ x: 247, y: 200 }, 'chain').edges], [24, 26, 27, 28]);
  assert.equal(picker.grow({ x: 10, y: 10 }, 'flat'), null);
  assert.equal(picker.grow({ x: 210, y: 220 }, 'chain'), null);
});

test('a snap to features sees a whole straight edge, and the foot of a perpendicular on it', () => {
  const scene = new Scene();
  scene.add(new Mesh(grid(3)));
  const snap = (x, y, options) => scene.snap(flatCamera, x, y, options);
  const middle = snap(278, 203, { features: true, midpoints: true });
  assert.deepEqual(
    [middle.kind, middle.position, middle.feature.length],
    ['midpoint', [1.5, 0, -1], 3],
  );
  assert.equal(snap(251, 199, { vertices: true }).kind, 'vertex');
  assert.equal(snap(251, 199, { vertices: true, features: true }).feature, undefined);
  const foot = snap(322, 202, { perpendicularFrom: [2.5, 7, 3] });
  assert.deepEqual([foot.kind, foot.position], ['perpendicular', [2.5, 0, -1]]);
});

test("a Picker's first snap finds the centre of a large ring", () => {
  const ring = new THREE.Mesh(new THREE.RingGeometry(1, 3, 64, 20)).translateZ(-5);
  ring.updateMatrixWorld();
  const camera = new THREE.OrthographicCamera(-4, 4, 4, -4);
  const picker = new Picker(ring, { camera, viewport: { width: 400, height: 400 } });
  const { kind, point, circle } = picker.snap({ x: 248, y: 203 }, { centers: true });
  assert.equal(kind, 'center');
  assertNear([...point, circle.radius, ...circle.axis], [0, 0, -5, 1, 0, 0, 1], 1e-5);
});
