// Compares the Picker with three.js's own Raycaster. It runs in Node and in a browser.
import { Picker } from 'raypick/three';
import * as THREE from 'three';
import { Random } from './random.js';
import { changeScene, randomScene } from './three-scenes.js';

export const viewport = { width: 640, height: 480 };

/** The Picker poses in float32, as the GPU does, and Raycaster in double. */
const toleranceFor = ({ geometry, isSkinnedMesh }) =>
  isSkinnedMesh || geometry.morphAttributes.position || geometry.attributes.position.normalized
    ? 2e-3
    : 1e-8;

export function compare(ours, theirs, tolerance, path) {
  if (theirs === undefined) return;
  if (typeof theirs === 'object' && theirs && ours && !theirs.isObject3D) {
    for (const key of Object.keys(theirs))
      compare(ours[key], theirs[key], tolerance, `${path}.${key}`);
  } else if (
    ours !== theirs &&
    !(typeof ours === 'number' && Math.abs(ours - theirs) <= tolerance)
  ) {
    throw new Error(`${path} is ${ours}, where Raycaster has ${theirs}`);
  }
}

export function compareLists(ours, theirs, path) {
  const kinds = (hits) => `[${hits.map(({ object }) => object.userData.kind)}]`;
  compare(kinds(ours), kinds(theirs), 0, path);
  theirs.forEach((hit, i) =>
    compare(ours[i], hit, toleranceFor(hit.object), `${path}[${i}] (${hit.object.userData.kind})`),
  );
}

export function randomCamera(random) {
  const camera = random.chance(0.7)
    ? new THREE.PerspectiveCamera(45, 4 / 3, 0.01, 100)
    : new THREE.OrthographicCamera(-6, 6, 4.5, -4.5, 0, 100);
  camera.position.set(...random.point(1)).setLength(14);
  camera.lookAt(...random.point(1));
  if (random.chance(0.5)) camera.layers.enable(31);
  camera.updateMatrixWorld();
  return camera;
}

/** Raycaster's spheres go stale with a change and are too small under shear, and it hits what is invisible. */
function shownObjects(root) {
  const objects = [];
  root.traverseVisible((object) => {
    if (!object.geometry) return;
    const everywhere = new THREE.Sphere(new THREE.Vector3(), 1e3);
    for (const owner of [object, object.geometry])
      Object.assign(owner, { boundingBox: null, boundingSphere: everywhere });
    if (object.isBatchedMesh) object.getBoundingSphereAt = (_, target) => target.copy(everywhere);
    objects.push(object);
  });
  return objects;
}

/** Throws at a difference, and returns how many hits of each kind of object were compared. */
export async function checkAgreement(seed) {
  const random = new Random(seed);
  const root = randomScene(random);
  const picker = new Picker(root, { viewport });
  const raycaster = new THREE.Raycaster();
  const compared = {};
  for (let frame = 0; frame < 6; frame++) {
    changeScene(random, root);
    root.updateMatrixWorld();
    picker.camera = randomCamera(random);
    raycaster.layers = picker.camera.layers;
    if (random.chance(0.5)) await picker.ready();
    const objects = shownObjects(root);
    for (let i = 0; i < 40; i++) {
      const [u, v] = [random.between(-0.6, 0.6), random.between(-0.7, 0.7)];
      const pointer = { x: ((1 + u) * viewport.width) / 2, y: ((1 - v) * viewport.height) / 2 };
      const path = `seed ${seed}, frame ${frame}, ray ${i}`;
      Object.assign(raycaster, { near: 0, far: Infinity }).setFromCamera(
        { x: u, y: v },
        picker.camera,
      );
      const hits = raycaster.intersectObjects(objects, false);
      compareLists(picker.pickAll(pointer), hits, `${path}: pickAll`);
      compareLists([picker.pick(pointer)].filter(Boolean), hits.slice(0, 1), `${path}: pick`);

      Object.assign(raycaster, { near: 12, far: 15 });
      const within = hits.filter(({ distance }) => distance >= 12 && distance <= 15);
      compareLists(picker.castAll(raycaster), within, `${path}: castAll`);
      compareLists([picker.cast(raycaster)].filter(Boolean), within.slice(0, 1), `${path}: cast`);
      for (const { object } of hits)
        compared[object.userData.kind] = 1 + (compared[object.userData.kind] ?? 0);
    }
  }
  picker.dispose();
  return compared;
}
