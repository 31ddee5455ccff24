// The small values that queries take and give.
import { exactly, mistake, number, record } from './arguments.js';
import { temporary } from './call.js';
import { rp_ray, rp_vec3 } from './generated/abi.js';
import { f64, setF64 } from './runtime.js';

export type Vec3 = [x: number, y: number, z: number];

/** Three numbers in an array or a typed array. */
export type Vec3Like = ArrayLike<number>;

/** 16 numbers with the translation at 12..14, as in WebGL, WebGPU, glTF and three.js. */
export type Mat4Like = ArrayLike<number>;

export interface Box {
  min: Vec3;
  max: Vec3;
}

/** The points `origin + t * direction` for t from `tMin` to `tMax`, both included. */
export interface Ray {
  origin: Vec3Like;
  /** Of any length but zero. */
  direction: Vec3Like;
  /** Default 0. */
  tMin?: number;
  /** Default Infinity. */
  tMax?: number;
}

/** @internal */
export function writeNumbers(
  address: number,
  values: ArrayLike<number>,
  count: number,
  name: string,
): number {
  exactly(values, name, count);
  const first = address >>> 3;
  for (let i = 0; i < count; i++) {
    const value: unknown = values[i];
    if (typeof value !== 'number') throw mistake(`each of ${name}`, 'a number', value);
    f64[first + i] = value;
  }
  return address;
}

/** @internal */
export function writeVec3(vector: Vec3Like, name: string): number {
  return writeNumbers(temporary(rp_vec3.SIZEOF), vector, 3, name);
}

/** @internal For a field where 0 asks C for the default. Here it is undefined that does. */
export function notDefault(value: unknown, name: string): number {
  if (value === undefined) return 0;
  return value === 0 ? Number.MIN_VALUE : number(value, name);
}

/** @internal */
export function boxOrNull(box: Box): Box | null {
  return box.min[0] > box.max[0] ? null : box;
}

/** @internal */
export function writeRay(ray: Ray, address = temporary(rp_ray.SIZEOF)): number {
  record(ray, 'a ray');
  const { tMin = 0, tMax = Infinity } = ray;
  writeNumbers(address + rp_ray.origin, ray.origin, 3, 'origin');
  writeNumbers(address + rp_ray.direction, ray.direction, 3, 'direction');
  setF64(address, rp_ray.t_min, number(tMin, 'tMin'));
  // In C two zeros ask for the default. Here they were asked for.
  const onlyOrigin = tMin === 0 && tMax === 0;
  setF64(address, rp_ray.t_max, onlyOrigin ? Number.MIN_VALUE : number(tMax, 'tMax'));
  return address;
}
