// A renderer, lights, an orbiting camera, the model that they show, and the picker that follows it.
import { Picker } from 'raypick/three';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { canvas, type Point } from './page.js';

export const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
export const camera = new THREE.PerspectiveCamera(35);
export const controls = new OrbitControls(camera, canvas);
export const scene = new THREE.Scene();

/** What can be picked. The floor and the highlights are outside it. */
export const content = new THREE.Group();

export const picker = new Picker(content, { camera, renderer });

const floor = new THREE.PolarGridHelper(1, 16, 6, 96, 0x323d4d, 0x323d4d);
const headlight = new THREE.DirectionalLight(0xfff4e4, 2.4);
headlight.position.set(-0.4, 1.1, 1.3);
camera.add(headlight, headlight.target);
scene.add(content, floor, camera, new THREE.HemisphereLight(0xcfe0ff, 0x30343f, 1.5));

let size = 1;

/** The diagonal of the model's box. */
export const modelSize = (): number => size;

let requested = false;
let viewChanged = false;
const viewListeners: (() => void)[] = [];

/** Called before a frame in which the camera or the canvas has changed. */
export function onViewChange(listener: () => void): void {
  viewListeners.push(listener);
}

const modelListeners: (() => void)[] = [];

/** Called once another model is on the stage. */
export function onModelChange(listener: () => void): void {
  modelListeners.push(listener);
}

export function redraw(): void {
  if (requested) return;
  requested = true;
  requestAnimationFrame(() => {
    camera.updateMatrixWorld();
    if (viewChanged) for (const listener of viewListeners) listener();
    requested = viewChanged = false;
    renderer.render(scene, camera);
  });
}

function changeView(): void {
  viewChanged = true;
  redraw();
}

function resize(): void {
  const { width, height } = canvas.getBoundingClientRect();
  renderer.setDrawingBufferSize(width, height, devicePixelRatio);
  camera.aspect = width / height;
  camera.updateProjectionMatrix();
  changeView();
}

function discard(model: THREE.Object3D): void {
  model.removeFromParent().traverse((object) => {
    const { geometry, material = [] } = object as Partial<THREE.Mesh>;
    geometry?.dispose();
    for (const each of [material].flat()) {
      for (const value of Object.values(each)) if (value instanceof THREE.Texture) value.dispose();
      each.dispose();
    }
  });
}

/** `closeness` 1 keeps the model's whole bounding sphere in view. */
export function showModel(model: THREE.Object3D, closeness = 1): void {
  for (const old of [...content.children]) discard(old);
  content.add(model).updateMatrixWorld();
  const box = new THREE.Box3().setFromObject(model);
  const sphere = box.getBoundingSphere(new THREE.Sphere());
  // A single point has no size.
  const [center, radius] = [sphere.center, sphere.radius || 1];
  size = 2 * radius;
  floor.position.copy(center).setY(box.min.y);
  floor.scale.setScalar(radius * 0.85);
  const halfView = THREE.MathUtils.degToRad(camera.fov / 2) * Math.min(camera.aspect, 1);
  camera.position
    .set(0.12, 0.45, 1)
    .setLength(radius / Math.sin(halfView) / closeness)
    .add(center);
  camera.near = radius / 100;
  camera.far = radius * 100;
  controls.target.copy(center).y -= (closeness - 1) * radius * 0.3;
  controls.maxDistance = radius * 50;
  controls.minDistance = radius / 20;
  controls.update();
  scene.updateMatrixWorld();
  resize();
  for (const listener of modelListeners) listener();
}

/** CSS pixels from the canvas's corner, or undefined if the point is out of view. */
export function onCanvas(world: THREE.Vector3): Point | undefined {
  const { x, y, z } = world.clone().project(camera);
  if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) return undefined;
  const { width, height } = canvas.getBoundingClientRect();
  return { x: ((x + 1) / 2) * width, y: ((1 - y) / 2) * height };
}

/** The ray through a place on the canvas. */
export function rayThrough({ x, y }: Point): THREE.Ray {
  const { width, height } = canvas.getBoundingClientRect();
  const ahead = new THREE.Vector3((2 * x) / width - 1, 1 - (2 * y) / height).unproject(camera);
  return new THREE.Ray(camera.position.clone()).lookAt(ahead);
}

controls.addEventListener('change', changeView);
new ResizeObserver(resize).observe(canvas);
resize();
