// A query follows only what it can meet. Its answers must be those of a picker that follows all.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as turn } from 'node:timers/promises';
import { Picker } from 'raypick/three';
import * as THREE from 'three';
import { compare, randomCamera, viewport } from './support/agreement.js';
import { Random } from './support/random.js';
import { changeScene, makers, randomScene, thinMakers } from './support/three-scenes.js';

const scattered = (random) =>
  new THREE.Matrix4().makeRotationX(random.next()).setPosition(...random.point(4));

/** Many meshes of one geometry, and more instances than a query brings up to date. */
function crowdOf(random) {
  const shared = new THREE.IcosahedronGeometry(0.15);
  const meshes = Array.from({ length: 150 }, () => new THREE.Mesh(shared));
  const swarm = new THREE.InstancedMesh(new THREE.BoxGeometry(0.1, 0.2, 0.1), undefined, 1500);
  const group = new THREE.Group().add(...meshes, swarm);
  const change = (share) => {
    for (const mesh of meshes) {
      if (random.chance(share)) mesh.position.set(...random.point(4));
      if (random.chance(0.02)) mesh.parent ? mesh.removeFromParent() : group.add(mesh);
    }
    for (let i = 0; i < 1500; i++)
      if (random.chance(share)) swarm.setMatrixAt(i, scattered(random));
    swarm.instanceMatrix.needsUpdate = true;
    if (share < 1 && random.chance(0.3)) swarm.count = 1000 + random.below(500);
    if (random.chance(0.3)) swarm.scale.set(...random.point(0.3).map((value) => 1 + value));
    for (const geometry of [shared, swarm.geometry]) {
      if (random.chance(0.4)) geometry.translate(...random.point(0.5));
    }
  };
  change(1);
  return { group, change };
}

const nameOf = ({ object, instanceId, batchId, faces }) =>
  [object.id, instanceId, batchId, faces?.join(' ')].join();

test('lazy following changes no answer, in seeded scenes that keep changing', async (t) => {
  const found = {};
  for (let seed = 1; seed <= Number(process.env.RAYPICK_SEEDS ?? 8); seed++) {
    const random = new Random(seed);
    const crowd = crowdOf(random);
    const root = randomScene(random, Object.keys({ ...makers, ...thinMakers })).add(crowd.group);
    const lazy = new Picker(root, { viewport });
    for (let frame = 0; frame < 7; frame++) {
      changeScene(random, root);
      crowd.change(random.oneOf([0.002, 0.5, 1]));
      root.updateMatrixWorld();
      lazy.camera = randomCamera(random);
      if (random.chance(0.2)) await (random.chance(0.5) ? lazy.ready() : turn());
      const whole = new Picker(root, { viewport, camera: lazy.camera, autoUpdate: false });
      for (let i = 0; i < 14; i++) {
        const at = { x: random.between(150, 490), y: random.between(70, 410) };
        const circle = { kind: 'circle', points: [at], radius: 25 };
        const queries = {
          pick: (picker) => picker.pick(at),
          pickAll: (picker) => picker.pickAll(at).map(nameOf).join(),
          // Where two materials meet, either may name a corner or an edge.
          vertex: (picker) => picker.snap(at, { vertices: true, radius: 15 })?.point.toArray(),
          crease: (picker) => picker.snap(at, { edges: true, creaseAngle: 0.1 })?.point.toArray(),
          select: (picker) => picker.select(circle, { what: 'faces' }).map(nameOf).sort().join(),
        };
        const name = random.oneOf(Object.keys(queries));
        const [ours, expected] = [lazy, whole].map((picker) => queries[name](picker) ?? null);
        compare(ours, expected, 1e-9, `seed ${seed}, frame ${frame}, ${name} ${i}`);
        if (expected) found[name] = 1 + (found[name] ?? 0);
      }
      whole.dispose();
    }
    lazy.dispose();
  }
  t.diagnostic(JSON.stringify(found));
  assert.ok(Object.values(found).filter((count) => count > 40).length === 5);
});

test("a geometry that has left three.js's sphere is hit, in a small scene and in a large one", async () => {
  const ray = new THREE.Ray(new THREE.Vector3(50.1, 0.2, 5), new THREE.Vector3(0, 0, -1));
  for (const count of [1, 3000]) {
    const meshes = Array.from({ length: count }, () => new THREE.Mesh(new THREE.PlaneGeometry()));
    for (const { geometry } of meshes) geometry.computeBoundingSphere();
    const { position } = meshes.at(-1).geometry.attributes;
    const shift = (by) => {
      for (let i = 0; i < position.count; i++) position.setX(i, position.getX(i) + by);
      position.needsUpdate = true;
    };
    shift(50);
    const picker = new Picker(new THREE.Group().add(...meshes));
    if (count > 1) await picker.ready();
    for (const by of [-50, 50, -50]) {
      assert.equal(picker.cast(ray)?.distance, by < 0 ? 5 : undefined);
      shift(by);
    }
    picker.dispose();
  }
});

test('a mesh that has moved leaves no ghost when its shared geometry is deformed', () => {
  const geometry = new THREE.PlaneGeometry();
  const [stays, leaves] = [new THREE.Mesh(geometry), new THREE.Mesh(geometry).translateZ(1)];
  const picker = new Picker(new THREE.Group().add(stays, leaves));
  picker.root.updateMatrixWorld();
  picker.update();
  leaves.translateY(20).updateMatrixWorld();
  geometry.translate(9, 0, 0);
  const ray = new THREE.Ray(new THREE.Vector3(9.1, 0.2, 5), new THREE.Vector3(0, 0, -1));
  assert.deepEqual(
    picker.castAll(ray).map(({ distance }) => distance),
    [5],
  );
});

test('a wide point is met by its rim, and hidden at its centre, far from the pointer', () => {
  const centre = new THREE.BufferGeometry().setFromPoints([new THREE.Vector3(0, 0, -5)]);
  const dot = new THREE.Points(centre, new THREE.PointsMaterial({ size: 200 }));
  const shield = new THREE.Mesh(new THREE.PlaneGeometry(4, 4).translate(0, 0, -2));
  const camera = new THREE.OrthographicCamera(-320, 320, 240, -240);
  for (const hidden of [false, true]) {
    shield.visible = hidden;
    const picker = new Picker(new THREE.Group().add(shield, dot), { camera, viewport });
    assert.equal(picker.pick({ x: 410, y: 240 })?.object, hidden ? undefined : dot);
  }
});

test('a scene that changes while it is taken in between frames leaves no ghosts', async () => {
  const meshes = Array.from({ length: 3000 }, (_, i) =>
    new THREE.Mesh(new THREE.PlaneGeometry()).translateX(2 * i),
  );
  const root = new THREE.Group().add(...meshes);
  root.updateMatrixWorld();
  const rayAt = (i) =>
    new THREE.Ray(new THREE.Vector3(2 * i + 0.1, 0.2, 5), new THREE.Vector3(0, 0, -1));
  const pickers = [true, false].map((autoUpdate) => new Picker(root, { autoUpdate }));
  await turn();
  meshes[2999].removeFromParent();
  meshes[2998].visible = false;
  meshes[2997].translateX(6).updateMatrixWorld();
  for (const picker of pickers) {
    await picker.ready();
    const found = [2996, 2997, 2998, 2999, 3000].map((i) =>
      meshes.indexOf(picker.cast(rayAt(i))?.object),
    );
    assert.deepEqual(found, [2996, -1, -1, -1, 2997]);
    picker.dispose();
  }
});
