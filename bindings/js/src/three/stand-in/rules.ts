// The tests by which three.js's Raycaster passes over an object. They go by three.js's own bounds,
// stale or not, so that the results are its results. Only rounding is allowed for.
import { Box3, BufferGeometry, Matrix4, Ray, Sphere, Vector3 } from 'three';
import type { Intersection, Raycaster } from 'three';
import { gather } from '../attributes.js';
import { positionOf } from '../runs.js';
import { ballAround, emptyExtent, extend } from '../spheres.js';

export type Caster = Raycaster & { firstHitOnly?: boolean };

const SLACK = 2 ** -40;

const inverse = new Matrix4();
const local = new Ray();
const box = new Box3();

/** Whether the ray's line comes within `margin` of a sphere under a matrix. A NaN says yes. */
export function mayMeet(ray: Ray, sphere: Sphere, matrix: Matrix4, margin: number): boolean {
  const e = matrix.elements;
  const { x, y, z } = sphere.center;
  const { origin, direction } = ray;
  const px = e[0] * x + e[4] * y + e[8] * z + e[12] - origin.x;
  const py = e[1] * x + e[5] * y + e[9] * z + e[13] - origin.y;
  const pz = e[2] * x + e[6] * y + e[10] * z + e[14] - origin.z;
  const t = px * direction.x + py * direction.y + pz * direction.z;
  const gap = (px * px + py * py + pz * pz) * (1 - SLACK) - (t * t) / direction.lengthSq();
  const sx = e[0] * e[0] + e[1] * e[1] + e[2] * e[2];
  const sy = e[4] * e[4] + e[5] * e[5] + e[6] * e[6];
  const sz = e[8] * e[8] + e[9] * e[9] + e[10] * e[10];
  const reach = sphere.radius * Math.sqrt(Math.max(sx, sy, sz)) + margin;
  return !(gap > reach * reach * (1 + SLACK));
}

/** The ray in an object's space, good until the next call. Undefined if the matrix is singular. */
export function rayInto(ray: Ray, matrix: Matrix4): Ray | undefined {
  if (inverse.copy(matrix).invert().elements[15] === 0) return undefined;
  return local.copy(ray).applyMatrix4(inverse);
}

export function mayMeetBox(ray: Ray, bounds: Box3 | null): boolean {
  if (!bounds) return true;
  if (bounds.isEmpty()) return ray.intersectsBox(bounds);
  const size = ray.origin.length() + bounds.min.length() + bounds.max.length();
  return ray.intersectsBox(box.copy(bounds).expandByScalar(SLACK * size));
}

/** Of the hits on one object or instance: all, or with `firstHitOnly` the nearest. */
export function wanted(hits: Intersection[], { firstHitOnly }: Caster): Intersection[] {
  if (!firstHitOnly || hits.length < 2) return hits;
  return [hits.reduce((best, hit) => (hit.distance < best.distance ? hit : best))];
}

function farthestSquared(positions: Float32Array, x: number, y: number, z: number): number {
  let farthest = 0;
  for (let i = 0; i < positions.length; i += 3) {
    const dx = x - positions[i];
    const dy = y - positions[i + 1];
    const dz = z - positions[i + 2];
    const squared = dx * dx + dy * dy + dz * dz;
    if (squared > farthest) farthest = squared;
  }
  return farthest;
}

/** Sets a missing sphere, as three.js's Raycaster does: to the same value, several times sooner. */
export function sphereOf(geometry: BufferGeometry): Sphere {
  if (geometry.boundingSphere) return geometry.boundingSphere;
  const position = positionOf(geometry);
  const plain = position.array instanceof Float32Array && !geometry.morphAttributes.position;
  if (
    plain &&
    position.count > 0 &&
    geometry.computeBoundingSphere === BufferGeometry.prototype.computeBoundingSphere
  ) {
    const positions = gather(position, 3, { first: 0, length: position.count });
    const [x, y, z] = ballAround(extend(emptyExtent(), positions));
    const radius = Math.sqrt(farthestSquared(positions, x, y, z));
    geometry.boundingSphere = new Sphere(new Vector3(x, y, z), radius);
  } else {
    geometry.computeBoundingSphere();
  }
  return geometry.boundingSphere as Sphere;
}
