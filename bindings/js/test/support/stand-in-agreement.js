// Compares raypick's Raycaster with three.js's own. It runs in Node and in a browser.
import { Raycaster } from 'raypick/three';
import * as THREE from 'three';
import { compare, randomCamera } from './agreement.js';
import { Random } from './random.js';
import { changeScene, customMakers, makers, randomScene, thinMakers } from './three-scenes.js';

export const kinds = Object.keys({ ...makers, ...thinMakers, ...customMakers });

const kindOf = (object) => object.userData.kind ?? kindOf(object.parent);
const fieldsOf = (hit) => `${kindOf(hit.object)}: ${Object.keys(hit).sort()}`;

/** Some hits are at one distance but for rounding: a level's, and those about a polyline's corner. */
const inOrder = (hits) =>
  [...hits].sort((a, b) =>
    Math.abs(a.distance - b.distance) > 1e-9
      ? a.distance - b.distance
      : a.object.id - b.object.id || (a.index ?? 0) - (b.index ?? 0),
  );

/** Throws at a difference, and returns how many hits of each kind of object were compared. */
export async function checkStandIn(seed) {
  const random = new Random(seed);
  const root = randomScene(random, kinds);
  const both = [new Raycaster(), new THREE.Raycaster()];
  const compared = {};
  for (let frame = 0; frame < 6; frame++) {
    changeScene(random, root);
    root.updateMatrixWorld();
    const camera = randomCamera(random);
    for (let i = 0; i < 30; i++) {
      if (random.chance(0.1)) await new Promise((resume) => setTimeout(resume));
      const pointer = { x: random.between(-0.6, 0.6), y: random.between(-0.7, 0.7) };
      const range = random.chance(0.7) ? { near: 0, far: Infinity } : { near: 12, far: 15 };
      const threshold = random.oneOf([0.02, 0.1, 0.3]);
      const recursive = random.oneOf([undefined, true, false]);
      const [ours, theirs] = both.map((raycaster) => {
        Object.assign(raycaster, range, { layers: camera.layers }).setFromCamera(pointer, camera);
        raycaster.params.Points.threshold = raycaster.params.Line.threshold = threshold;
        return i % 2 === 0
          ? raycaster.intersectObject(root, recursive)
          : raycaster.intersectObjects(root.children, recursive);
      });
      const path = `seed ${seed}, frame ${frame}, ray ${i}`;
      compare(
        ours.every((hit, k) => k === 0 || ours[k - 1].distance <= hit.distance),
        true,
        0,
        `${path}: sorted`,
      );
      compare(
        inOrder(ours).map(fieldsOf).join('\n'),
        inOrder(theirs).map(fieldsOf).join('\n'),
        0,
        path,
      );
      compare(inOrder(ours), inOrder(theirs), 1e-8, path);
      for (const { object } of theirs)
        compared[kindOf(object)] = 1 + (compared[kindOf(object)] ?? 0);
    }
  }
  return compared;
}
