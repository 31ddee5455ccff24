import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Mesh, Scene, Selection } from 'raypick';
import { assertNear, at, down, flatCamera, mistaken, refuses, square } from './support/fixtures.js';

/** A car at z = -5 with a door at x = 2, which has a handle at y = 3; and a wheel at x = -2. */
function car() {
  const [scene, mesh, panel] = [new Scene(), new Mesh(square), new Mesh(square)];
  const body = scene.addGroup({ transform: at(0, 0, -5), tag: 'car' });
  const door = scene.add(panel, { parent: body, transform: at(2, 0, 0), tag: 'door' });
  const handle = scene.add(mesh, { parent: door, transform: at(0, 3, 0), tag: 'handle' });
  const wheel = scene.add(mesh, { parent: body, transform: at(-2, 0, 0), tag: 'wheel' });
  return { scene, panel, body, door, handle, wheel };
}

test('what moves, hides or ignores a group does so to all below it', () => {
  const { scene, body, door, handle } = car();
  assert.equal(scene.cast(down(2, 3)).tag, 'handle');
  assert.equal(scene.cast(down(2, 3), { ignore: [body] }), null);
  scene.move(body, at(0, 0, -7));
  assert.equal(scene.cast(down(2, 3)).distance, 7);
  assert.deepEqual(scene.worldTransform(handle), at(2, 3, -7));
  const { min, max } = scene.bounds(door);
  assertNear([...min, ...max], [1, -1, -7, 3, 4, -7], 1e-3);
  scene.set(body, { hidden: true });
  assert.equal(scene.cast(down(2, 3)), null);
  assert.deepEqual([scene.isHidden(handle), scene.get(handle).hidden], [true, false]);
});

test('the tree can be read, and changed with objects kept in place', () => {
  const { scene, body, door, handle, wheel } = car();
  assert.deepEqual([scene.children(), scene.children(body)], [[body], [door, wheel]]);
  assert.deepEqual(scene.descendants(body), [door, handle, wheel]);
  assert.deepEqual(
    [0, 1, -1].map((level) => scene.lift(handle, level)),
    [body, door, door],
  );
  assert.deepEqual([scene.isWithin(handle, body), scene.isWithin(handle, wheel)], [true, false]);
  assert.deepEqual([scene.get(body).geometry, scene.get(handle).parent], [null, door]);

  refuses(() => scene.setParent(body, handle), 'CYCLE');
  scene.setParent(handle, wheel, { keepInWorld: true });
  assert.deepEqual(scene.get(handle).transform, at(4, 3, 0));
  scene.set(handle, { parent: 0 });
  assert.deepEqual(scene.worldTransform(handle), at(4, 3, 0));
  mistaken(() => scene.add(null), /geometry/);
});

test('all below an object leaves with it, or with its geometry', () => {
  for (const leave of [({ scene, door }) => scene.remove(door), ({ panel }) => panel.dispose()]) {
    const parts = car();
    const { scene, body, door, handle, wheel } = parts;
    leave(parts);
    assert.deepEqual(
      [body, door, handle, wheel].filter((id) => scene.has(id)),
      [body, wheel],
    );
    assert.equal(scene.info().objectCount, 2);
    refuses(() => scene.lift(handle), 'ID');
  }
});

test('a selection is lifted to groups', () => {
  const { scene, body, door, handle, wheel } = car();
  const members = new Selection().edit('add', handle).edit('add', wheel);
  const lifted = (options) => new Selection().lift('add', members, scene, options).objects();
  assert.deepEqual(lifted(), [body]);
  assert.deepEqual(lifted({ level: 1 }), [door, wheel]);
  assert.deepEqual(lifted({ level: 1, wholeGroups: true }), [wheel]);
});

test("a billboard follows the scene's camera", () => {
  const scene = new Scene();
  // Ten pixels to each side, and edge-on until it faces the camera.
  const transform = [0, 0, -10, 0, 0, 10, 0, 0, 10, 0, 0, 0, 0, 0, -50, 1];
  const id = scene.add(new Mesh(square), { transform, faceCamera: true, screenSize: true });
  const hits = () => [209, 211].map((x) => scene.pick(flatCamera, x, 201)?.object);
  scene.setCamera(flatCamera);
  assert.deepEqual(hits(), [id, undefined]);
  assert.deepEqual([scene.get(id).faceCamera, scene.get(id).screenSize], [true, true]);
  scene.setCamera(null);
  assert.deepEqual(hits(), [undefined, undefined]);
});
