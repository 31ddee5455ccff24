// raypick beside three-mesh-bvh, each through its public API, on the same buffers and rays.
import { Mesh, Scene } from 'raypick';
import { Picker, Raycaster } from 'raypick/three';
import * as THREE from 'three';
import { acceleratedRaycast, CENTER, MeshBVH, SAH } from 'three-mesh-bvh';
import { quantile, race, time } from './measure.js';
import { cursorRays } from './model.js';

/**
 * @typedef {ReturnType<typeof import('./model.js').ball>} Model
 * @typedef {ReturnType<typeof cursorRays>[number]} Ray
 * @typedef {Omit<import('./measure.js').Result, 'case' | 'model'>} Measured
 * @typedef {{ distance: number } | null | undefined} Answer
 * @typedef {(rays: Ray[]) => (index: number) => Answer} Side given rays, how it casts each
 */

const RAYS = 20000;

/** @type {(model: Model) => THREE.BufferGeometry} The peer reorders its indices, so they are a copy. */
export const geometryOf = ({ positions, indices }) =>
  new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setIndex(new THREE.BufferAttribute(indices.slice(), 1));

/** @type {(ray: Ray) => THREE.Ray} */
const threeRay = ({ origin, direction }) =>
  new THREE.Ray(new THREE.Vector3(...origin), new THREE.Vector3(...direction));

/** @type {(mesh: Mesh) => Side} */
function ourSide(mesh) {
  const scene = new Scene();
  scene.add(mesh);
  return (rays) => (index) => scene.cast(rays[index]);
}

/** @type {(bvh: MeshBVH) => Side} */
const peerSide = (bvh) => (rays) => {
  const converted = rays.map(threeRay);
  return (index) => bvh.raycastFirst(converted[index], THREE.DoubleSide);
};

/** @type {(cast: (raycaster: THREE.Raycaster) => Answer, Type?: typeof THREE.Raycaster) => Side} */
const raycasterSide =
  (cast, Type = THREE.Raycaster) =>
  (rays) => {
    const raycaster = Object.assign(new Type(), { firstHitOnly: true });
    const converted = rays.map(threeRay);
    return (index) => {
      raycaster.ray.copy(converted[index]);
      return cast(raycaster);
    };
  };

/**
 * @param {Side} side
 * @param {Ray[]} rays
 */
function runOf(side, rays) {
  const cast = side(rays);
  const distances = new Float64Array(rays.length);
  const castAll = () => {
    for (let i = 0; i < rays.length; i++) distances[i] = cast(i)?.distance ?? -1;
  };
  return { distances, nanoseconds: () => (time(castAll) * 1e6) / rays.length };
}

/** @type {(ours: Side, peer: Side, rays: Ray[]) => ReturnType<Parameters<typeof race>[1]>} */
function pickRound(ours, peer, rays) {
  const [a, b] = [runOf(ours, rays), runOf(peer, rays)];
  const verify = () => {
    const ray = a.distances.findIndex((distance, i) => Math.abs(distance - b.distances[i]) > 1e-9);
    if (ray >= 0) throw new Error(`the two sides disagree on ${JSON.stringify(rays[ray])}`);
    if (Math.max(...a.distances) <= 0) throw new Error('no ray hit the model');
  };
  return { ours: a.nanoseconds, peer: b.nanoseconds, verify };
}

/** @type {(ours: Side, peer: Side, against: string) => Measured} */
const racePicks = (ours, peer, against) => ({
  ...race(21, (round) => pickRound(ours, peer, cursorRays(RAYS, round + 1))),
  unit: 'ns',
  against,
});

/** @type {(model: Model) => { side: Side, name: string }} The peer's settings that pick quickest here. */
function quickestPeer(model) {
  const settings = [
    { name: 'CENTER', strategy: CENTER, targetLeafSize: 4 },
    { name: 'SAH', strategy: SAH, targetLeafSize: 10 },
    { name: 'SAH', strategy: SAH, targetLeafSize: 4 },
    { name: 'SAH', strategy: SAH, targetLeafSize: 1 },
  ];
  const candidates = settings.map(({ name, ...options }) => ({
    side: peerSide(new MeshBVH(geometryOf(model), options)),
    name: `${name}, leaves of ${options.targetLeafSize}`,
    times: /** @type {number[]} */ ([]),
  }));
  for (let round = 1; round <= 7; round++) {
    const rays = cursorRays(RAYS, round);
    for (const { side, times } of candidates) times.push(runOf(side, rays).nanoseconds());
  }
  return candidates.sort((a, b) => quantile(a.times, 0.5) - quantile(b.times, 0.5))[0];
}

const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });

/** @type {(ours: Side, model: Model) => Measured} */
function raceAccelerated(ours, model) {
  const mesh = new THREE.Mesh(geometryOf(model), material);
  mesh.geometry.boundsTree = new MeshBVH(mesh.geometry);
  mesh.raycast = acceleratedRaycast;
  const peer = raycasterSide((raycaster) => raycaster.intersectObject(mesh)[0]);
  return racePicks(ours, peer, 'Raycaster with three-mesh-bvh, first hit only');
}

/** @type {Record<string, (model: Model) => Measured | Promise<Measured>>} */
export const meshCases = {
  'web-pick'(model) {
    const { side, name } = quickestPeer(model);
    const ours = ourSide(new Mesh({ ...model, fastIndex: true }));
    return racePicks(ours, side, `three-mesh-bvh, its quickest: ${name}`);
  },

  'web-pick-default'(model) {
    const peer = peerSide(new MeshBVH(geometryOf(model)));
    return racePicks(ourSide(new Mesh(model)), peer, 'three-mesh-bvh, its defaults');
  },

  async 'web-pick-three'(model) {
    const picker = new Picker(new THREE.Mesh(geometryOf(model), material));
    await picker.ready();
    return raceAccelerated(
      raycasterSide((raycaster) => picker.cast(raycaster)),
      model,
    );
  },

  'web-pick-raycaster'(model) {
    const mesh = new THREE.Mesh(geometryOf(model), material);
    const ours = raycasterSide((raycaster) => raycaster.intersectObject(mesh)[0], Raycaster);
    return raceAccelerated(ours, model);
  },

  'web-build'(model) {
    const measured = race(9, (round) => {
      const geometry = geometryOf(model);
      /** @type {Mesh} */ let mesh;
      /** @type {MeshBVH} */ let bvh;
      return {
        ours: () => time(() => (mesh = new Mesh(model))),
        peer: () => time(() => (bvh = new MeshBVH(geometry, { strategy: CENTER }))),
        verify() {
          const sides = pickRound(ourSide(mesh), peerSide(bvh), cursorRays(1000, round + 1));
          for (const step of Object.values(sides)) step();
          mesh.dispose();
        },
      };
    });
    return { ...measured, unit: 'ms', against: 'three-mesh-bvh, CENTER' };
  },
};
