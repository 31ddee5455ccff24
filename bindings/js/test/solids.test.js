import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Mesh, Scene, Shape } from 'raypick';
import { Picker } from 'raypick/three';
import * as THREE from 'three';
import { assertNear, at, down, square } from './support/fixtures.js';

/** From -1 to 1, with no vertex shared between its sides. */
function cube() {
  const { attributes, index } = new THREE.BoxGeometry(2, 2, 2);
  return new Mesh({ positions: attributes.position.array, indices: index.array });
}

test('solids hold points, however many of them overlap', () => {
  const [scene, box] = [new Scene(), cube()];
  assert.deepEqual([box.isSolid(), new Mesh(square).isSolid()], [true, false]);
  const first = scene.add(box);
  assert.equal(scene.signedDistance([0.75, 0, 0]), -0.25);
  assert.deepEqual(
    [...scene.signedDistanceBatch([0, 0, 0, 3, 0, 0, 9, 0, 0], { maxDistance: 5 })],
    [-1, 2, 5],
  );
  const ball = new Shape({ kind: 'sphere', radius: 3 });
  const more = Array.from({ length: 40 }, () => scene.add(ball));
  assert.deepEqual(scene.inside([0, 0, 1]), [first, ...more]);
  assert.deepEqual(
    scene.inside([0, 0, 0], {
      accept: ({ kind, object }) => kind === 'object' && object === first,
    }),
    [first],
  );
  assert.deepEqual([...scene.insideBatch([0, 0, 0, 2, 0, 0, 4, 0, 0])], [first, more[0], 0]);
});

test('a cut has an outline and a cap, and an open mesh a border', () => {
  const scene = new Scene();
  const id = scene.add(cube(), { transform: at(0, 0, -5), tag: 'cube' });
  const plane = [0, 0, -1, -4.5];
  const [{ loops, ...outline }] = scene.section(plane);
  assert.deepEqual(outline, { object: id, tag: 'cube', solid: true, length: 8, area: 4 });
  assert.deepEqual(
    loops.map(({ closed, length }) => [closed, length]),
    [[true, 8]],
  );
  assert.deepEqual(new Set(loops[0].points.filter((_, i) => i % 3 === 2)), new Set([-4.5]));
  assert.equal(loops[0].primitives.length, loops[0].points.length / 3);

  const hits = [false, true].map((cap) => scene.cast(down(0.2, 0.1), { clip: [plane], cap }));
  assert.deepEqual(
    hits.map(({ kind, distance }) => [kind, distance]),
    [
      ['face', 6],
      ['cap', 4.5],
    ],
  );
  assert.deepEqual(scene.borders(id), []);
  assert.equal(scene.borders(scene.add(new Mesh(square)))[0].length, 8);
});

test("a Picker caps by the renderer's planes, from its first query on", () => {
  // Large enough that a first pick would otherwise copy only what is near the ray.
  const geometry = new THREE.BoxGeometry(2, 2, 2, 20, 20, 20);
  const boxes = new THREE.InstancedMesh(geometry, undefined, 2);
  boxes.setMatrixAt(1, new THREE.Matrix4().setPosition(0, 0, -5));
  const single = new THREE.Mesh(geometry.clone()).translateX(3).translateZ(-5);
  const root = new THREE.Group().add(boxes, single);
  root.updateMatrixWorld();
  const plane = new THREE.Plane(new THREE.Vector3(0, 0, -1), -4.55);
  const picker = new Picker(root, { renderer: { clippingPlanes: [plane] } });

  const ray = new THREE.Ray(new THREE.Vector3(3.21, 0.13, 0), plane.normal);
  const { kind, object, distance, face } = picker.cast(ray, { cap: true });
  assert.deepEqual([kind, object, face], ['cap', single, null]);
  assertNear(distance, 4.55);
  assert.equal(picker.cast(ray), null);

  const point = new THREE.Vector3(0.5, 0, -5.25);
  assert.deepEqual(picker.inside(point, { accept: () => true }), [
    { object: boxes, instanceId: 1 },
  ]);
  assert.equal(picker.signedDistance(point), -0.5);
  const sections = picker.section(plane);
  assert.deepEqual(sections.map(({ instanceId }) => instanceId).sort(), [1, undefined]);
  for (const { area, loops } of sections) assertNear([area, loops[0].points[0].z], [4, -4.55]);
});
