import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Heightfield, Mesh, Scene } from 'raypick';
import { down, flatCamera, grid, mistaken, refuses, square, at } from './support/fixtures.js';
import { Random } from './support/random.js';

function sceneOf(geometry, settings) {
  const scene = new Scene();
  scene.add(geometry, settings);
  return scene;
}

test('moving a few vertices gives the answers of a mesh that is made afresh', () => {
  const random = new Random(1);
  const model = grid(30);
  const mesh = new Mesh(model);
  const scene = sceneOf(mesh);
  const rays = Array.from({ length: 400 }, () => [
    30 * random.next(),
    30 * random.next(),
    9,
    0,
    0,
    -1,
  ]).flat();
  for (let stroke = 0; stroke < 10; stroke++) {
    const vertices = Array.from({ length: 20 }, () => random.below(31 * 31));
    for (const vertex of vertices) model.positions[3 * vertex + 2] = random.between(-5, 5);
    mesh.updateVertices(model.positions, vertices);
    assert.deepEqual(scene.castBatch(rays), sceneOf(new Mesh(model)).castBatch(rays));
  }
});

test('only the listed vertices are read, and a refused list changes nothing', () => {
  const field = new Heightfield({ heights: [0, 0, 0, 0], columns: 2, rows: 2 });
  const scene = sceneOf(field);
  const heightAt = (x, z) => 9 - scene.cast({ origin: [x, 9, z], direction: [0, -1, 0] }).distance;
  refuses(() => field.updateVertices([5, 5, 5, 5], [0, 4]), 'INDEX');
  mistaken(() => field.updateVertices([5, 5, 5, 'high'], [0, 3]), /number/);
  field.updateVertices([5, 5, 5, 5], [3]);
  assert.deepEqual([heightAt(0, 0), heightAt(1, 1)], [0, 5]);
});

test('a replaced mesh keeps its objects, and a refused replacement changes nothing', () => {
  const mesh = new Mesh(grid(1));
  const scene = sceneOf(mesh, { tag: 'floor' });
  const { bytes } = mesh.info();
  refuses(() => mesh.replace({ ...grid(9), topology: 'points' }), 'GEOMETRY_KIND');
  assert.equal(mesh.info().bytes, bytes);
  mesh.update(grid(1).positions);
  assert.equal(scene.cast(down(5, 5)), null);
  mesh.replace(grid(9));
  assert.equal(scene.cast(down(5, 5)).tag, 'floor');
  mesh.replace(grid(1));
  assert.equal(mesh.info().bytes, bytes);
});

test('the first snap to creases asks for edge tables, unless it is inside a callback', () => {
  const mesh = new Mesh(grid(40));
  const scene = sceneOf(mesh);
  const snap = () => scene.snap(flatCamera, 260, 197, { edges: true, creaseAngle: 0.1 });
  const plain = mesh.info().bytes;
  let inside;
  scene.cast(down(1.2, 1.1), { accept: () => (inside = snap()) });
  assert.equal(mesh.info().bytes, plain);
  assert.deepEqual(snap(), inside);
  assert.ok(mesh.info().bytes > plain);
  assert.equal(mesh.info().bytes, new Mesh({ ...grid(40), edgeTable: true }).info().bytes);
});

test('a scene says when its queries are worth an index', () => {
  const scene = sceneOf(new Mesh({ ...grid(100), deferIndex: true }));
  assert.deepEqual([scene.shouldBuild(0), scene.shouldBuild(1e9)], [false, true]);
  scene.build();
  assert.equal(scene.shouldBuild(1e9), false);
});

test('each kind of volume selects the vertices that its formula holds', () => {
  const random = new Random(2);
  const points = Array.from({ length: 500 }, () => random.point(2).map(Math.fround));
  const scene = new Scene();
  const id = scene.add(new Mesh({ positions: points.flat(), topology: 'points' }));
  const cases = [
    [{ kind: 'sphere', centre: [1, 0, 0], radius: 1 }, (x, y, z) => Math.hypot(x - 1, y, z) <= 1],
    [
      { kind: 'box', min: [0, 0, 0], max: [1, 1, 2], transform: at(-1, 0, -1) },
      (x, y, z) => x >= -1 && x <= 0 && y >= 0 && y <= 1 && Math.abs(z) <= 1,
    ],
    [
      { kind: 'capsule', from: [0, -1, 0], to: [0, 1, 0], radius: 0.8 },
      (x, y, z) => Math.hypot(x, Math.max(Math.abs(y) - 1, 0), z) <= 0.8,
    ],
    [{ kind: 'planes', planes: [[1, 1, 0, -1]] }, (x, y) => x + y >= 1],
  ];
  for (const [volume, holds] of cases) {
    const expected = [...points.keys()].filter((i) => holds(...points[i]));
    assert.ok(expected.length > 5);
    assert.deepEqual([...scene.selectVolume(volume, { what: 'vertices' }).elements(id)], expected);
  }
  mistaken(
    () => sceneOf(new Mesh(square)).selectVolume({ kind: 'sphere', center: [0, 0, 0] }),
    /centre/,
  );
});
