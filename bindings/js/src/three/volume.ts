// From three.js's shapes to a plain Volume.
import type { Box3, Frustum, Sphere, Vector3 } from 'three';
import { record } from '../arguments.js';
import type { Volume } from '../index.js';
import { planeNumbers } from './clipping.js';

/** The last but one is a `Capsule` of three.js's addons. */
export type ThreeVolume =
  Box3 | Sphere | Frustum | { start: Vector3; end: Vector3; radius: number } | Volume;

/** @internal */
export function volumeOf(shape: ThreeVolume): Volume {
  record(shape, 'a volume');
  if ('kind' in shape) return shape;
  if ('planes' in shape) return { kind: 'planes', planes: shape.planes.map(planeNumbers) };
  if ('center' in shape) {
    return { kind: 'sphere', centre: shape.center.toArray(), radius: shape.radius };
  }
  if ('start' in shape) {
    const { start, end, radius } = shape;
    return { kind: 'capsule', from: start.toArray(), to: end.toArray(), radius };
  }
  if (!('isBox3' in Object(shape))) {
    throw new TypeError('a volume must be a Box3, a Sphere, a Frustum or a Capsule');
  }
  // The core takes any two opposite corners, so an empty box would become all of space.
  if (shape.isEmpty()) throw new TypeError('the Box3 is empty');
  return { kind: 'box', min: shape.min.toArray(), max: shape.max.toArray() };
}
