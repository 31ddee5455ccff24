// A cone about a ray that holds all that a query can meet. It only ever rules things out, so each
// test errs towards yes, and says yes to a NaN.
import { Matrix4, Vector3 } from 'three';
import type { Vec3Like } from '../values.js';
import type { Ball } from './spheres.js';

/** Far more than the rounding of these tests, and far less than a pixel. */
export const SLACK = 2 ** -30;

const inverse = new Matrix4();
const vector = new Vector3();

/**
 * No vector is stretched by more: Gershgorin's bound on the largest eigenvalue of MᵀM, which is
 * exact unless the matrix shears. Unrolled loops take the Frobenius norm, which is looser.
 */
export function stretchOf(e: number[]): number {
  const xy = Math.abs(e[0] * e[4] + e[1] * e[5] + e[2] * e[6]);
  const xz = Math.abs(e[0] * e[8] + e[1] * e[9] + e[2] * e[10]);
  const yz = Math.abs(e[4] * e[8] + e[5] * e[9] + e[6] * e[10]);
  const x = e[0] * e[0] + e[1] * e[1] + e[2] * e[2] + xy + xz;
  const y = e[4] * e[4] + e[5] * e[5] + e[6] * e[6] + xy + yz;
  const z = e[8] * e[8] + e[9] * e[9] + e[10] * e[10] + xz + yz;
  return Math.sqrt(Math.max(x, y, z));
}

export class Beam {
  readonly origin: Vector3;
  /** Unit. */
  readonly direction: Vector3;

  /** At a distance t along the ray, the radius is `width + spread * t`. */
  constructor(
    origin: Vector3,
    direction: Vector3,
    readonly width = 0,
    readonly spread = 0,
  ) {
    this.origin = origin.clone();
    this.direction = direction.clone().normalize();
  }

  /** Around a camera's ray, and wide enough for the others of that camera and a margin. */
  static around(rays: readonly { origin: Vec3Like; direction: Vec3Like }[], margin: number): Beam {
    const origin = new Vector3().fromArray(rays[0].origin);
    const direction = new Vector3().fromArray(rays[0].direction);
    let [width, spread] = [0, 0];
    for (const ray of rays) {
      width = Math.max(width, vector.fromArray(ray.origin).distanceTo(origin));
      const along = vector.fromArray(ray.direction).dot(direction);
      spread = Math.max(spread, along > 0 ? vector.cross(direction).length() / along : Infinity);
    }
    return new Beam(origin, direction, width + margin, spread);
  }

  /** A beam in an object's own space that holds this one. */
  into(matrix: Matrix4): Beam {
    const stretch = stretchOf(inverse.copy(matrix).invert().elements);
    const distance = this.origin.length() + vector.setFromMatrixPosition(matrix).length();
    const origin = this.origin.clone().applyMatrix4(inverse);
    const length = vector
      .copy(this.direction)
      .applyMatrix4(inverse.setPosition(0, 0, 0))
      .length();
    const skew = stretch * stretchOf(matrix.elements);
    const spread = (stretch * this.spread) / length + SLACK * skew;
    const width = stretch * (this.width + SLACK * distance);
    // Under a skewing matrix a point's foot on the ray moves, by as much as the radius.
    const shrink = spread < 1 ? 1 - spread : NaN;
    return new Beam(origin, vector, width / shrink, spread / shrink);
  }

  meets(x: number, y: number, z: number, radius: number): boolean {
    const { origin, direction } = this;
    const px = x - origin.x;
    const py = y - origin.y;
    const pz = z - origin.z;
    const t = px * direction.x + py * direction.y + pz * direction.z;
    const reach = radius + this.width + this.spread * (Math.abs(t) + radius);
    return !((px * px + py * py + pz * pz) * (1 - SLACK) - t * t > reach * reach * (1 + SLACK));
  }

  /** For a ball under a matrix, given as its elements. */
  meetsPlaced(e: number[], x: number, y: number, z: number, radius: number): boolean {
    return this.meets(
      e[0] * x + e[4] * y + e[8] * z + e[12],
      e[1] * x + e[5] * y + e[9] * z + e[13],
      e[2] * x + e[6] * y + e[10] * z + e[14],
      radius * stretchOf(e),
    );
  }

  /** Which of many matrices put a ball in the beam. It is `meetsPlaced`, unrolled for speed. */
  instancesMet(e: ArrayLike<number>, count: number, ball: Ball): number[] {
    const { x: ox, y: oy, z: oz } = this.origin;
    const { x: dx, y: dy, z: dz } = this.direction;
    const [x, y, z, radius] = ball;
    const { width, spread } = this;
    // First with a ball about the instance's origin and with no square root, as
    // (a + b + c)² <= 3 (a² + b² + c²). That spares most of them the closer look.
    const outer = 3 * ((radius + Math.hypot(x, y, z)) * (1 + spread)) ** 2;
    const waist = 3 * width * width;
    const widening = 1 + 3 * spread * spread + SLACK;
    const met: number[] = [];
    for (let i = 0, at = 0; i < count; i++, at += 16) {
      const px = e[at + 12] - ox;
      const py = e[at + 13] - oy;
      const pz = e[at + 14] - oz;
      const t = px * dx + py * dy + pz * dz;
      const m0 = e[at],
        m1 = e[at + 1],
        m2 = e[at + 2];
      const m4 = e[at + 4],
        m5 = e[at + 5],
        m6 = e[at + 6];
      const m8 = e[at + 8],
        m9 = e[at + 9],
        m10 = e[at + 10];
      const squared =
        m0 * m0 +
        m1 * m1 +
        m2 * m2 +
        (m4 * m4 + m5 * m5 + m6 * m6) +
        (m8 * m8 + m9 * m9 + m10 * m10);
      if (px * px + py * py + pz * pz - t * t * widening > outer * squared + waist) continue;
      const cx = m0 * x + m4 * y + m8 * z + e[at + 12];
      const cy = m1 * x + m5 * y + m9 * z + e[at + 13];
      const cz = m2 * x + m6 * y + m10 * z + e[at + 14];
      if (this.meets(cx, cy, cz, radius * Math.sqrt(squared))) met.push(i);
    }
    return met;
  }

  /** Adds the numbers of the points that are in the beam, counting from `first`. */
  pointsMet(positions: Float32Array, first: number, met: number[]): void {
    const { x: ox, y: oy, z: oz } = this.origin;
    const { x: dx, y: dy, z: dz } = this.direction;
    const { width, spread } = this;
    for (let i = first, at = 0; at < positions.length; i++, at += 3) {
      const px = positions[at] - ox;
      const py = positions[at + 1] - oy;
      const pz = positions[at + 2] - oz;
      const t = px * dx + py * dy + pz * dz;
      const reach = width + spread * Math.abs(t);
      if (!((px * px + py * py + pz * pz) * (1 - SLACK) - t * t > reach * reach)) met.push(i);
    }
  }

  /**
   * Cohen and Sutherland's outcodes: for each point, a bit for each of four planes about the beam
   * that it lies beyond. A primitive whose corners share a bit is outside.
   */
  outcodes(positions: Float32Array, codes: Uint8Array): void {
    const { direction, width, spread } = this;
    const { x: ox, y: oy, z: oz } = this.origin;
    const { x: dx, y: dy, z: dz } = direction;
    vector.set(0, 0, 0).setComponent(Math.abs(dx) < 0.5 ? 0 : 1, 1);
    const { x: ux, y: uy, z: uz } = vector.cross(direction).normalize();
    const { x: vx, y: vy, z: vz } = vector.cross(direction);
    for (let i = 0, at = 0; at < positions.length; i++, at += 3) {
      const px = positions[at] - ox;
      const py = positions[at + 1] - oy;
      const pz = positions[at + 2] - oz;
      const reach = width + spread * Math.abs(px * dx + py * dy + pz * dz);
      const u = px * ux + py * uy + pz * uz;
      const v = px * vx + py * vy + pz * vz;
      codes[i] = +(u > reach) | (+(-u > reach) << 1) | (+(v > reach) << 2) | (+(-v > reach) << 3);
    }
  }
}
