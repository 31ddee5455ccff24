import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Mesh, Scene, Selection } from 'raypick';
import { Picker } from 'raypick/three';
import * as THREE from 'three';
import { flatCamera, grid, mistaken } from './support/fixtures.js';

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
