import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Scene, Shape } from 'raypick';
import { Picker } from 'raypick/three';
import * as THREE from 'three';
import { assertNear, at, mistaken, refuses } from './support/fixtures.js';

/** Cubes of side 2 at x = 0, 5 and -7, a little out of line. */
function row() {
  const [scene, cube] = [new Scene(), new Shape({ kind: 'box', halfSize: [1, 1, 1] })];
  const [own, right, left] = [0, 5, -7].map((x) =>
    scene.add(cube, { transform: at(x, x / 8, x / 8), tag: x }),
  );
  return { scene, own, right, left };
}

test('what touches a body, and how far the next object is', () => {
  const { scene, own, right, left } = row();
  assert.equal(scene.touch(own), null);
  assert.equal(scene.touch(own, { offset: [3, 0, 0] }).tag, 5);
  assert.deepEqual(scene.selectTouching([own], { offset: [-6, 0, 0] }).objects(), [left]);

  const { object, distance, position, body } = scene.gap(own);
  assert.deepEqual([object, body.object, body.tag], [right, own, 0]);
  assertNear([distance, position[0], body.position[0], ...body.normal], [3, 4, 1, -1, 0, 0]);
  assert.equal(scene.gap(own, { maxDistance: 2 }), null);
  assertNear(scene.gap(own, { others: [left] }).distance, 5);
  mistaken(() => scene.gap(own, { others: [] }), /others/);
  mistaken(() => scene.touch(own, { maxDistance: 1 }), /maxDistance/);
  scene.remove(left);
  refuses(() => scene.touch(left), 'ID');
});

test('how far a body slides, and a ball rolls', () => {
  const { scene, own, left } = row();
  const { tag, t, body } = scene.slide(own, [4, 0, 0]);
  assertNear([tag, t, ...body.normal], [5, 0.75, -1, 0, 0], 1e-5);
  assert.equal(scene.slide(own, [0, 9, 0]), null);
  const hit = scene.castBall({ origin: [-3, -1, -1], direction: [-1, 0, 0] }, 0.5);
  assertNear([hit.object, hit.distance, ...hit.position], [left, 2.5, -6, -1, -1]);
});

test("a Picker's bodies are objects with their descendants, or instances", () => {
  const geometry = new THREE.BoxGeometry(2, 2, 2);
  const crates = new THREE.InstancedMesh(geometry, undefined, 3);
  for (const [i, x] of [4, 5.5, 10].entries())
    crates.setMatrixAt(i, new THREE.Matrix4().setPosition(x, x / 16, x / 16));
  const box = new THREE.Mesh(geometry);
  const cart = new THREE.Group().add(box);
  const picker = new Picker(new THREE.Group().add(cart, crates));

  assert.deepEqual(picker.touching({ object: crates, instanceId: 0 }), [
    { object: crates, instanceId: 1 },
  ]);
  assert.deepEqual(
    [picker.touching(cart), picker.touching(crates), picker.touching(new THREE.Group())],
    [[], [], []],
  );
  const stop = picker.slide(cart, new THREE.Vector3(9, 0, 0));
  assert.deepEqual([stop.object, stop.instanceId, stop.body.object], [crates, 0, box]);
  assertNear([stop.distance, ...stop.body.normal], [2, -1, 0, 0], 1e-5);
  cart.translateX(13).updateMatrixWorld();
  const gap = picker.gap([cart]);
  assertNear([gap.instanceId, gap.distance, gap.body.point.x], [2, 1, 12]);
  mistaken(() => picker.gap('cart'), /body/);

  // The ray itself passes well clear of the cart's bounding sphere.
  const ray = new THREE.Ray(new THREE.Vector3(30, 6, 0), new THREE.Vector3(-1, 0, 0));
  assertNear(picker.castBall(ray, 13 / 2.4).distance, 16 - 5 / 2.4);
});
