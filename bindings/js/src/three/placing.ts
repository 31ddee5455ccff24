// Where each copy of an object is drawn, and how wide its points and lines are.
import { Matrix4, Vector3 } from 'three';
import type { Camera, Material, Sprite } from 'three';
import type { Draw } from './draws.js';
import { isBatched, isInstanced, isPoints, isSprite, type Drawable } from './kinds.js';

/** What sprites and sizes depend on. */
export interface Viewer {
  camera: Camera | undefined;
}

const world = new Matrix4();
const step = new Matrix4();
const vector = new Vector3();
const scale = new Vector3();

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

/** How wide points or lines are drawn. At each depth the larger of the two counts. */
export interface Size {
  readonly pixelSize: number;
  readonly worldSize: number;
}

export const noSize: Size = { pixelSize: 0, worldSize: 0 };

const within = (least: number, size: number): number =>
  size > least && size < 2 ** 24 ? size : least;

/** At least one pixel. */
export function sizeOf(object: Drawable, material: Sized, { camera }: Viewer): Size {
  const { size = 1, sizeAttenuation, linewidth = 1, worldUnits } = material;
  const width = isPoints(object) ? size : linewidth;
  if (worldUnits) return { pixelSize: 1, worldSize: within(0, width) };
  if (sizeAttenuation && camera && isPerspective(camera)) {
    // The shader divides by the depth, and takes no account of the field of view.
    const zoom = Math.abs(camera.projectionMatrix.elements[5]);
    return { pixelSize: 1, worldSize: within(0, width / zoom) };
  }
  return { pixelSize: within(1, width), worldSize: 0 };
}
