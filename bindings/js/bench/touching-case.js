// Whether two meshes meet, beside three-mesh-bvh's bvhcast.
import { Mesh, Scene } from 'raypick';
import * as THREE from 'three';
import { CENTER, MeshBVH, SAH } from 'three-mesh-bvh';
import { quantile, race, time } from './measure.js';
import { geometryOf } from './mesh-cases.js';
import { ball } from './model.js';

/** @typedef {(pose: THREE.Matrix4) => boolean} Side whether a copy at that pose meets the model */

const POSES = 100;

/**
 * Turned at random, and so near that the bumps meet about half the time.
 * @param {number} seed above 0
 */
function posesOf(seed) {
  const random = () => (2 * (seed = (seed * 48271) % 2147483647)) / 2147483647 - 1;
  return Array.from({ length: POSES }, () => {
    const turn = new THREE.Quaternion(random(), random(), random(), random()).normalize();
    const place = new THREE.Vector3(random(), random(), random()).setLength(2.03 + 0.05 * random());
    return new THREE.Matrix4().makeRotationFromQuaternion(turn).setPosition(place);
  });
}

/** @type {(side: Side, poses: THREE.Matrix4[], answers?: boolean[]) => number} Microseconds each. */
const timeOf = (side, poses, answers = []) =>
  (1000 * time(() => answers.push(...poses.map(side)))) / poses.length;

/** @type {(model: ReturnType<typeof ball>) => Side} */
function ourSide(model) {
  const [scene, mesh] = [new Scene(), new Mesh(model)];
  const [, moving] = [scene.add(mesh), scene.add(mesh)];
  return (pose) => {
    scene.move(moving, pose.elements);
    return scene.touch(moving) !== null;
  };
}

/** @type {(model: ReturnType<typeof ball>) => { side: Side, name: string }} */
function quickestPeer(model) {
  const settings = [
    { name: 'CENTER', strategy: CENTER, targetLeafSize: 10 },
    { name: 'SAH', strategy: SAH, targetLeafSize: 4 },
    { name: 'SAH', strategy: SAH, targetLeafSize: 1 },
  ];
  const candidates = settings.map(({ name, ...options }) => {
    const bvh = new MeshBVH(geometryOf(model), options);
    /** @type {Side} */
    const side = (pose) =>
      bvh.bvhcast(bvh, pose, { intersectsTriangles: (a, b) => a.intersectsTriangle(b) });
    const times = [1, 2, 3].map((seed) => timeOf(side, posesOf(seed)));
    return {
      side,
      name: `${name}, leaves of ${options.targetLeafSize}`,
      time: quantile(times, 0.5),
    };
  });
  return candidates.sort((a, b) => a.time - b.time)[0];
}

/** @returns {Omit<import('./measure.js').Result, 'case'>} */
export function raceTouching() {
  const model = ball(158);
  const [ours, peer] = [ourSide(model), quickestPeer(model)];
  const measured = race(11, (round) => {
    const poses = posesOf(7919 * (round + 1));
    /** @type {boolean[][]} */
    const [a, b] = [[], []];
    return {
      ours: () => timeOf(ours, poses, a),
      peer: () => timeOf(peer.side, poses, b),
      verify() {
        if (a.join() !== b.join()) throw new Error(`the two sides disagree in round ${round}`);
        const share = a.filter(Boolean).length / POSES;
        if (share < 0.2 || share > 0.8) throw new Error(`the meshes meet in ${share} of the poses`);
      },
    };
  });
  const against = `three-mesh-bvh's bvhcast, its quickest: ${peer.name}`;
  return { model: '100k', ...measured, unit: 'us', against };
}
