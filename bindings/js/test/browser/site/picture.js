// Draws each object in a colour of its own, so that the GPU says what is under each pixel.
import { Picker } from 'raypick/three';
import * as THREE from 'three';
import { Random } from '../../support/random.js';
import { changeScene, randomScene } from '../../support/three-scenes.js';

export { checkAgreement } from '../../support/agreement.js';
export { checkStandIn } from '../../support/stand-in-agreement.js';

const [WIDTH, HEIGHT] = [320, 240];

THREE.ColorManagement.enabled = false;
const canvas = document.querySelector('canvas');
const renderer = new THREE.WebGLRenderer({ canvas });
renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
renderer.localClippingEnabled = true;
renderer.setDrawingBufferSize(WIDTH, HEIGHT, devicePixelRatio);
const camera = new THREE.PerspectiveCamera(40, WIDTH / HEIGHT, 9, 16).translateZ(13);

const idOf = (hit) => hit?.object.userData.id ?? 0;
const randomPlane = (random) =>
  new THREE.Plane(new THREE.Vector3(...random.point(1)).normalize(), 1.5);

let picker, pixels, lastEvent;
canvas.addEventListener('pointermove', (event) => (lastEvent = event));

export function draw(seed) {
  const random = new Random(seed);
  const root = randomScene(random);
  changeScene(random, root);
  const dots = new THREE.BufferGeometry().setFromPoints(
    [0, 1, 2].map(() => new THREE.Vector3(...random.point(3))),
  );
  root.add(new THREE.Points(dots, new THREE.PointsMaterial({ size: 2, sizeAttenuation: false })));
  let id = 0;
  root.traverse((object) => {
    object.frustumCulled = false;
    if (object.material) object.userData.id = ++id;
    for (const material of [object.material ?? []].flat()) {
      material.color.setRGB(id / 255, 0, 0);
      if (random.chance(0.6)) continue;
      material.clippingPlanes = [randomPlane(random), randomPlane(random)];
      material.clipIntersection = random.chance(0.5);
    }
  });
  renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0.6, -0.8, 0), 2.5)];
  show(root);
}

/** A tilted sheet with a coarse, turned and repeated texture of random alphas. */
export async function drawCutout(source) {
  const random = new Random(1);
  const texels = new ImageData(8, 4);
  texels.data.forEach((_, i, all) => (all[i] = i % 4 === 3 ? random.below(256) : 255));
  const image = Object.assign(document.createElement('canvas'), { width: 8, height: 4 });
  image.getContext('2d').putImageData(texels, 0, 0);
  const map = new THREE.CanvasTexture(
    source === 'canvas' ? image : await createImageBitmap(texels, { premultiplyAlpha: 'none' }),
  );
  Object.assign(map, {
    rotation: 0.4,
    wrapS: THREE.MirroredRepeatWrapping,
    wrapT: THREE.RepeatWrapping,
  }).repeat.set(1.5, 2);
  const material = new THREE.MeshBasicMaterial({ map, alphaTest: 0.45, color: 0x010000 });
  const sheet = new THREE.Mesh(new THREE.PlaneGeometry(9, 7), material).rotateY(0.4);
  sheet.userData.id = 1;
  renderer.clippingPlanes = [];
  show(sheet);
}

function show(root) {
  renderer.render(root, camera);
  const gl = renderer.getContext();
  pixels = new Uint8Array(4 * canvas.width * canvas.height);
  gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  picker?.dispose();
  picker = new Picker(root, { camera, renderer });
}

const drawnAt = (column, row) => pixels[4 * ((canvas.height - 1 - row) * canvas.width + column)];

/** Picks at the centres of framebuffer pixels all over the picture. */
export function compareWithPicture() {
  const tally = { agreed: 0, differed: 0, drawn: 0 };
  const step = 3 * devicePixelRatio;
  picker.update();
  picker.autoUpdate = false;
  for (let row = 0; row < canvas.height; row += step) {
    for (let column = 0; column < canvas.width; column += step) {
      const pointer = { x: (column + 0.5) / devicePixelRatio, y: (row + 0.5) / devicePixelRatio };
      tally[idOf(picker.pick(pointer)) === drawnAt(column, row) ? 'agreed' : 'differed']++;
      if (drawnAt(column, row) > 0) tally.drawn++;
    }
  }
  return tally;
}

/** Where the last real pointer event hit, as CSS pixels of the picture by three.js's projection. */
export function projectedHit() {
  const hit = picker.pick(lastEvent);
  const { x, y } = hit?.point.project(camera) ?? {};
  return hit && [((1 + x) * WIDTH) / 2, ((1 - y) * HEIGHT) / 2];
}

export function showWall() {
  const wall = new THREE.Mesh(new THREE.PlaneGeometry(100, 100));
  renderer.clippingPlanes = [];
  renderer.render(wall, camera);
  picker = new Picker(wall, { camera, renderer });
}
