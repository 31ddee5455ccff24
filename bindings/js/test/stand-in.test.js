// raypick's Raycaster beside three.js's own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as turn } from 'node:timers/promises';
import { Raycaster } from 'raypick/three';
import * as THREE from 'three';
import { checkStandIn, kinds } from './support/stand-in-agreement.js';

const down = (Type, x = 0, y = 0) =>
  new Type(new THREE.Vector3(x, y, 5), new THREE.Vector3(0, 0, -1));
const twoSided = () => new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
const distances = (hits) => hits.map(({ distance }) => distance);

test("its hits are three.js's, field by field, in seeded scenes of every kind of object", async (t) => {
  const totals = Object.fromEntries(kinds.map((kind) => [kind, 0]));
  for (let seed = 1; seed <= Number(process.env.RAYPICK_SEEDS ?? 12); seed++) {
    for (const [kind, count] of Object.entries(await checkStandIn(seed))) totals[kind] += count;
  }
  t.diagnostic(`hits compared: ${JSON.stringify(totals)}`);
  for (const [kind, count] of Object.entries(totals)) assert.ok(count > 10, `few hits on ${kind}`);
});

test('it is a subclass, and adds to the array that it is given', () => {
  const raycaster = down(Raycaster, 0.1, 0.2);
  assert.ok(raycaster instanceof THREE.Raycaster);
  const box = new THREE.Mesh(new THREE.BoxGeometry(), twoSided());
  const target = [{ distance: 5 }];
  assert.equal(raycaster.intersectObject(box, false, target), target);
  assert.equal(raycaster.intersectObjects([box, box], true, target), target);
  assert.deepEqual(distances(target), [4.5, 4.5, 4.5, 5, 5.5, 5.5, 5.5]);
});

test('a ray through an edge or a corner hits once, where three.js doubles', () => {
  const sheet = new THREE.PlaneGeometry(2, 2, 2, 2);
  sheet.addGroup(0, 12, 0);
  sheet.addGroup(12, 12, 1);
  for (const material of [twoSided(), [twoSided(), twoSided()]]) {
    const mesh = new THREE.Mesh(sheet, material);
    for (const point of [
      [0, 0],
      [0.5, 0],
      [0.5, 0.5],
    ]) {
      assert.ok(down(THREE.Raycaster, ...point).intersectObject(mesh).length > 1);
      assert.deepEqual(distances(down(Raycaster, ...point).intersectObject(mesh)), [5]);
    }
  }
});

test('firstHitOnly keeps the nearest hit of each object or instance', () => {
  const box = new THREE.BoxGeometry();
  const instances = new THREE.InstancedMesh(box, twoSided(), 2);
  instances.setMatrixAt(1, new THREE.Matrix4().setPosition(0, 0, -4));
  const painted = new THREE.Mesh(box, box.groups.map(twoSided)).translateZ(2);
  const row = [-7, -6, -8].map((z) => new THREE.Vector3(0, 0, z));
  const root = new THREE.Group().add(
    instances,
    painted,
    new THREE.Points(new THREE.BufferGeometry().setFromPoints(row)),
  );
  root.updateMatrixWorld();
  const raycaster = Object.assign(down(Raycaster, 0.1, 0.2), { firstHitOnly: true });
  assert.deepEqual(distances(raycaster.intersectObject(root)), [2.5, 4.5, 8.5, 11]);
});

test('odd objects and odd rays get what three.js gives', () => {
  const changes = [
    (mesh) => (mesh.geometry.index.array[0] = 99),
    (mesh) => mesh.geometry.deleteAttribute('position').setIndex(null),
    (mesh) => (mesh.material = undefined),
    (mesh) => mesh.geometry.setDrawRange(24, 4),
    (mesh) => mesh.geometry.setDrawRange(23, 9),
    (mesh) => mesh.scale.setScalar(0),
    (mesh) => mesh.scale.setZ(0),
    (mesh) => (mesh.position.x = NaN),
    (mesh) => (mesh.geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(9, 0, 0), 1)),
    (mesh) => (mesh.geometry.boundingBox = new THREE.Box3()),
    ({ geometry: { attributes } }) =>
      (attributes.position.array = Float64Array.from(attributes.position.array, (v) => v * 1.1)),
    (_, raycaster) => raycaster.ray.direction.multiplyScalar(3),
    (_, raycaster) => raycaster.ray.direction.setScalar(0),
    (_, raycaster) => Object.assign(raycaster, { near: -20, far: 5 }),
    (_, raycaster) => Object.assign(raycaster, { near: 6, far: 4 }),
    (_, raycaster) => Object.assign(raycaster, { near: 4.5, far: 4.5 }),
    (_, raycaster) => Object.assign(raycaster, { far: 0 }),
  ];
  for (const change of changes) {
    const [ours, theirs] = [Raycaster, THREE.Raycaster].map((Type) => {
      const mesh = new THREE.Mesh(new THREE.BoxGeometry(), twoSided());
      const raycaster = down(Type, 0.25, -0.125);
      change(mesh, raycaster);
      mesh.updateMatrixWorld();
      return raycaster
        .intersectObject(mesh)
        .map(({ distance, faceIndex }) => [distance, faceIndex]);
    });
    assert.deepEqual(ours, theirs, String(change));
  }
});

test('it answers alike before, while and after a geometry is copied and indexed', async () => {
  const sheet = new THREE.Mesh(new THREE.PlaneGeometry(2, 2, 500, 500));
  const raycaster = down(Raycaster, 0.3001, 0.2002);
  for (let step = 0; step < 40; step++) {
    const hits = raycaster.intersectObject(sheet);
    assert.deepEqual(
      hits.map(({ faceIndex }) => faceIndex),
      [2 * (199 * 500 + 325)],
    );
    if (step === 20) sheet.geometry.dispose();
    await turn();
  }
});

test('it makes the bounding sphere that three.js would', () => {
  const mesh = new THREE.Mesh(new THREE.TorusKnotGeometry().translate(3, 1, 2));
  const twin = mesh.geometry.clone();
  twin.computeBoundingSphere();
  down(Raycaster).intersectObject(mesh);
  assert.deepEqual(mesh.geometry.boundingSphere, twin.boundingSphere);
});
