// Where each copy of an object is drawn, and how wide its points and lines are.
import { Matrix4, Sphere, Vector3 } from 'three';
import type { Camera, Material, Sprite } from 'three';
import type { Draw } from './draws.js';
import { isBatched, isInstanced, isPoints, isSprite, type Drawable } from './kinds.js';
import type { Ball } from './spheres.js';

/** What sprites and sizes depend on. */
export interface Viewer {
  camera: Camera | undefined;
  /** Of the viewport, in CSS pixels. Measuring it is put off, since few scenes need it. */
  height: () => number;
}

const world = new Matrix4();
const step = new Matrix4();
const vector = new Vector3();
const scale = new Vector3();
const sphere = new Sphere();

/** Inverting or multiplying can leave the last row a rounding away from 0, 0, 0, 1. */
export function copyAffine(matrix: Matrix4, target: Float64Array): void {
  const { elements } = matrix;
  for (let i = 0; i < 16; i++) target[i] = (i & 3) === 3 ? 0 : elements[i];
  target[15] = 1;
}

export const isPerspective = (camera: Camera): boolean =>
  camera.projectionMatrix.elements[11] !== 0;

/** A sprite's unit square faces the camera. */
function spriteMatrix({ matrixWorld, material, center }: Sprite, camera: Camera): Matrix4 {
  scale.setFromMatrixScale(matrixWorld);
  if (!material.sizeAttenuation && isPerspective(camera)) {
    const { z } = vector.setFromMatrixPosition(matrixWorld).applyMatrix4(camera.matrixWorldInverse);
    scale.multiplyScalar(-z);
  }
  return world
    .copy(camera.matrixWorldInverse)
    .invert()
    .copyPosition(matrixWorld)
    .multiply(step.makeRotationZ(material.rotation))
    .multiply(step.makeScale(scale.x, scale.y, 1))
    .multiply(step.makeTranslation(0.5 - center.x, 0.5 - center.y, 0));
}

export function copyCount(object: Drawable, draw: Draw, { camera }: Viewer): number {
  if (isInstanced(object)) return Math.min(Math.max(object.count, 0), object.instanceMatrix.count);
  if (isSprite(object) && !camera) return 0;
  return draw.batchIds?.length ?? 1;
}

/** The result is good until the next call. */
export function matrixOfCopy(object: Drawable, draw: Draw, copy: number, viewer: Viewer): Matrix4 {
  if (isInstanced(object)) object.getMatrixAt(copy, step);
  else if (isBatched(object) && draw.batchIds) object.getMatrixAt(draw.batchIds[copy], step);
  else if (isSprite(object) && viewer.camera) return spriteMatrix(object, viewer.camera);
  else return object.matrixWorld;
  return world.multiplyMatrices(object.matrixWorld, step);
}

interface Sized extends Material {
  size?: number;
  sizeAttenuation?: boolean;
  linewidth?: number;
  worldUnits?: boolean;
}

/** In CSS pixels, and at least one. A size that shrinks with depth is taken at the object's middle. */
export function pixelSizeOf(object: Drawable, material: Sized, ball: Ball, viewer: Viewer): number {
  const { size = 1, sizeAttenuation, linewidth = 1, worldUnits } = material;
  const { camera } = viewer;
  let pixels = isPoints(object) ? size : linewidth;
  if (camera && (worldUnits || (sizeAttenuation && isPerspective(camera)))) {
    sphere.set(vector.fromArray(ball), ball[3]).applyMatrix4(object.matrixWorld);
    const depth = -sphere.center.applyMatrix4(camera.matrixWorldInverse).z;
    if (isPerspective(camera)) pixels /= Math.max(depth, sphere.radius);
    if (worldUnits) pixels *= camera.projectionMatrix.elements[5];
    pixels *= viewer.height() / 2;
  }
  return pixels > 1 && pixels < 2 ** 24 ? pixels : 1;
}
