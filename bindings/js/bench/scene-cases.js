// What it costs to follow a three.js scene: the Raycaster and the Picker with their default options,
// beside three.js's own Raycaster, with or without three-mesh-bvh. Each side has a scene of its own.
import { Picker, Raycaster } from 'raypick/three';
import * as THREE from 'three';
import { acceleratedRaycast, MeshBVH } from 'three-mesh-bvh';
import { race, time } from './measure.js';
import { ball } from './model.js';

/**
 * @typedef {Omit<import('./measure.js').Result, 'case'>} Measured
 * @typedef {(pointer: THREE.Vector2) => number} Hover gives the nearest hit's distance, or -1
 * @typedef {{ hover: Hover, ready?: () => Promise<void>, dispose?: () => void }} Side
 * @typedef {(root: THREE.Object3D) => Side} Way
 */

const viewport = { width: 1920, height: 1080 };
const camera = new THREE.PerspectiveCamera(45, viewport.width / viewport.height, 0.1, 1000);
camera.translateZ(150).updateMatrixWorld();
const material = new THREE.MeshBasicMaterial();

/** In world units. It is about a pixel, which is how wide the cloud's points are drawn. */
const THRESHOLD = 0.05;

/** @type {(seed: number) => () => number} From -1 to 1. */
const seeded = (seed) => () => (2 * (seed = (seed * 48271) % 2147483647)) / 2147483647 - 1;

/** @type {(count: number, seed: number) => THREE.Vector2[]} */
function pointersOf(count, seed) {
  const random = seeded(7919 * (seed + 1));
  return Array.from({ length: count }, () => new THREE.Vector2(0.3 * random(), 0.5 * random()));
}

/** @type {(raycaster: THREE.Raycaster) => Way} */
const casting = (raycaster) => (root) => {
  raycaster.params.Points.threshold = THRESHOLD;
  return {
    hover(pointer) {
      raycaster.setFromCamera(pointer, camera);
      return raycaster.intersectObject(root).at(0)?.distance ?? -1;
    },
  };
};

const stock = casting(new THREE.Raycaster());

/** @type {Way} */
function accelerated(root) {
  root.traverse((object) => {
    const { geometry } = /** @type {Partial<THREE.Mesh>} */ (object);
    if (!geometry) return;
    geometry.boundsTree ??= new MeshBVH(geometry);
    object.raycast = acceleratedRaycast;
  });
  return casting(Object.assign(new THREE.Raycaster(), { firstHitOnly: true }))(root);
}

/** @type {Record<string, Way>} */
const ours = {
  raycaster: casting(new Raycaster()),
  picker(root) {
    const picker = new Picker(root, { camera, viewport });
    return {
      hover: ({ x, y }) =>
        picker.pick({ x: ((1 + x) * viewport.width) / 2, y: ((1 - y) * viewport.height) / 2 })
          ?.distance ?? -1,
      ready: () => picker.ready(),
      dispose: () => {
        picker.dispose();
      },
    };
  },
};

/** @type {(object: THREE.Object3D, random: () => number) => THREE.Object3D} */
function scatter(object, random) {
  object.position.set(50 * random(), 50 * random(), 50 * random());
  object.rotation.set(random(), random(), random());
  return object;
}

/** @type {(geometryCount: number) => THREE.Object3D} 20,000 meshes of 80 triangles each. */
function crowd(geometryCount) {
  const random = seeded(1);
  const shape = new THREE.SphereGeometry(0.8, 8, 6);
  const geometries = Array.from({ length: geometryCount }, () =>
    new THREE.BufferGeometry().copy(shape),
  );
  const root = new THREE.Scene();
  for (let i = 0; i < 20000; i++) {
    root.add(scatter(new THREE.Mesh(geometries[i % geometryCount], material), random));
  }
  return root;
}

const dummy = new THREE.Object3D();

/** @type {(random: () => number) => THREE.Matrix4} */
function scatteredMatrix(random) {
  scatter(dummy, random).updateMatrix();
  return dummy.matrix;
}

function instances() {
  const random = seeded(1);
  const mesh = new THREE.InstancedMesh(new THREE.SphereGeometry(0.4, 8, 6), material, 100000);
  for (let i = 0; i < mesh.count; i++) mesh.setMatrixAt(i, scatteredMatrix(random));
  return mesh;
}

function cloud() {
  const random = seeded(1);
  const positions = new Float32Array(3 * 2000000).map(() => 50 * random());
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute('position', new THREE.BufferAttribute(positions, 3));
  return new THREE.Points(geometry, new THREE.PointsMaterial({ size: 1, sizeAttenuation: false }));
}

/** @type {ReturnType<typeof ball> | undefined} */
let model;

function largeMesh() {
  const { positions, indices } = (model ??= ball(500));
  const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices, 1));
  geometry.setAttribute('position', new THREE.BufferAttribute(positions, 3));
  const mesh = new THREE.Mesh(geometry, material);
  mesh.scale.setScalar(50);
  return mesh;
}

/** @type {(root: THREE.Object3D) => THREE.Object3D} With the matrices and spheres that a first frame leaves. */
function drawn(root) {
  root.updateMatrixWorld();
  root.traverse((object) => {
    if (object instanceof THREE.InstancedMesh) object.computeBoundingSphere();
    const { geometry } = /** @type {Partial<THREE.Mesh>} */ (object);
    if (geometry && !geometry.boundingSphere) geometry.computeBoundingSphere();
  });
  return root;
}

/** @type {(root: THREE.Object3D, step: number) => void} */
function moveAll(root, step) {
  for (const { position } of root.children) position.x += 0.1 * Math.sin(step + position.y);
  root.updateMatrixWorld();
}

/** @type {(root: THREE.Object3D, step: number) => void} */
function moveOneInstance(mesh, step) {
  if (!(mesh instanceof THREE.InstancedMesh)) throw new Error('it has no instances');
  mesh.setMatrixAt((step * 7919) % mesh.count, scatteredMatrix(seeded(7919 * (step + 2))));
  mesh.instanceMatrix.needsUpdate = true;
}

/** @type {(a: number[], b: number[], way: Way, root: THREE.Object3D) => void} */
function verify(a, b, way, root) {
  // The Picker takes the point that is nearest to the cursor, and Raycaster the first along the ray.
  if (way === ours['picker'] && root instanceof THREE.Points) return;
  if (a.some((distance, i) => !(Math.abs(distance - b[i]) < 1e-9))) {
    throw new Error(`the two sides disagree: ${a.join()} against ${b.join()}`);
  }
}

/**
 * Hovers, each after a change that is not timed.
 * @param {{ make: () => THREE.Object3D, change?: typeof moveAll, peer: Way }} scene
 * @param {Way} way
 */
async function raceHovers({ make, change, peer }, way) {
  const roots = [drawn(make()), drawn(make())];
  const sides = [way(roots[0]), peer(roots[1])];
  await sides[0].ready?.();
  // The stand-in indexes what it is asked about.
  for (const pointer of pointersOf(150, 99)) sides[0].hover(pointer);
  const measured = race(15, (round) => {
    const pointers = pointersOf(6, round);
    /** @type {number[][]} */
    const distances = [[], []];
    /** @type {(side: number) => () => number} */
    const run = (side) => () =>
      pointers.reduce((sum, pointer, i) => {
        change?.(roots[side], round * pointers.length + i);
        return sum + time(() => distances[side].push(sides[side].hover(pointer))) / pointers.length;
      }, 0);
    return {
      ours: run(0),
      peer: run(1),
      verify() {
        verify(distances[0], distances[1], way, roots[0]);
      },
    };
  });
  sides[0].dispose?.();
  return measured;
}

/**
 * From a scene that has just been drawn for the first time to the first answer.
 * @param {() => THREE.Object3D} make
 * @param {Way} way
 */
function raceFirstPicks(make, way) {
  const roots = [drawn(make()), drawn(make())];
  return race(15, (round) => {
    const [pointer] = pointersOf(1, round);
    /** @type {Side[]} */ const sides = [];
    /** @type {number[][]} */ const distances = [];
    /** @type {(side: number, start: Way) => () => number} */
    const run = (side, start) => () =>
      time(() => (distances[side] = [(sides[side] = start(roots[side])).hover(pointer)]));
    return {
      ours: run(0, way),
      peer: run(1, stock),
      verify() {
        verify(distances[0], distances[1], way, roots[0]);
        // Our side forgets its copies, so that the next round is a first pick again.
        sides[0].dispose?.();
        roots[0].traverse((object) =>
          /** @type {Partial<THREE.Mesh>} */ (object).geometry?.dispose(),
        );
      },
    };
  });
}

const hovers = {
  still: { model: '20k meshes', make: () => crowd(100), peer: accelerated },
  parts: { model: '20k geometries', make: () => crowd(20000), peer: accelerated },
  moving: { model: '20k meshes', make: () => crowd(100), change: moveAll, peer: accelerated },
  instance: { model: '100k instances', make: instances, change: moveOneInstance, peer: stock },
  cloud: { model: '2M points', make: cloud, peer: stock },
};

const firstPicks = {
  parts: hovers.parts,
  instances: hovers.instance,
  mesh: { model: '1M', make: largeMesh },
  cloud: hovers.cloud,
};

/** @type {Record<string, () => Measured | Promise<Measured>>} */
export const sceneCases = {};
for (const [name, way] of Object.entries(ours)) {
  for (const [kind, scene] of Object.entries(hovers)) {
    const against = scene.peer === stock ? "three.js's Raycaster" : 'acceleratedRaycast';
    sceneCases[`${name}-${kind}`] = async () => ({
      model: scene.model,
      ...(await raceHovers(scene, way)),
      unit: 'ms',
      against,
    });
  }
  for (const [kind, { model, make }] of Object.entries(firstPicks)) {
    sceneCases[`${name}-first-${kind}`] = () => ({
      model,
      ...raceFirstPicks(make, way),
      unit: 'ms',
      against: "three.js's Raycaster",
    });
  }
}
