import { number } from './arguments.js';
import { check, temporary } from './call.js';
import { rp_hit, rp_ray } from './generated/abi.js';
import { read_rp_hit } from './generated/readers.js';
import { reserveHits } from './hit.js';
import { setF64 } from './runtime.js';
import { writeNumbers } from './values.js';

/** The fields of many hits, a column each. Those of three numbers a hit are flat. */
export interface HitBatch {
  count: number;
  /** 0 for a miss, as is every other column there. */
  object: Float64Array;
  primitive: Uint32Array;
  face: Uint32Array;
  front: Uint8Array;
  distance: Float64Array;
  position: Float64Array;
  normal: Float64Array;
  barycentric: Float64Array;
  corners: Uint32Array;
}

/** Hits at a time, few enough to be read back while they are in the cache. */
const CHUNK = 128;

/** @internal `count` rays of six numbers each, from ray `first` on. */
export function writeRays(rays: ArrayLike<number>, first: number, count: number): number {
  const address = temporary(count * rp_ray.SIZEOF);
  const origin = [0, 0, 0];
  const direction = [0, 0, 0];
  for (let i = 0; i < count; i++) {
    const ray = address + i * rp_ray.SIZEOF;
    for (let k = 0; k < 3; k++) {
      origin[k] = number(rays[6 * (first + i) + k], 'each of rays');
      direction[k] = number(rays[6 * (first + i) + 3 + k], 'each of rays');
    }
    writeNumbers(ray + rp_ray.origin, origin, 3, 'rays');
    writeNumbers(ray + rp_ray.direction, direction, 3, 'rays');
    setF64(ray, rp_ray.t_min, 0);
    setF64(ray, rp_ray.t_max, Infinity);
  }
  return address;
}

function readInto(batch: HitBatch, index: number, address: number): void {
  const hit = read_rp_hit(address);
  batch.object[index] = hit.object;
  batch.primitive[index] = hit.primitive;
  batch.face[index] = hit.face;
  batch.front[index] = hit.front;
  batch.distance[index] = hit.distance;
  for (let i = 0; i < 3; i++) {
    batch.position[3 * index + i] = hit.position[i];
    batch.normal[3 * index + i] = hit.normal[i];
    batch.barycentric[3 * index + i] = hit.barycentric[i];
    batch.corners[3 * index + i] = hit.corners[i];
  }
}

/** @internal `query` answers `count` queries from `first` on, and returns its status. */
export function runBatch(
  total: number,
  query: (first: number, count: number, hits: number) => number,
): HitBatch {
  const batch = {
    count: total,
    object: new Float64Array(total),
    primitive: new Uint32Array(total),
    face: new Uint32Array(total),
    front: new Uint8Array(total),
    distance: new Float64Array(total),
    position: new Float64Array(3 * total),
    normal: new Float64Array(3 * total),
    barycentric: new Float64Array(3 * total),
    corners: new Uint32Array(3 * total),
  };
  const hits = reserveHits(CHUNK);
  let first = 0;
  // An empty batch still has its scene, camera and filter checked.
  do {
    const count = Math.min(CHUNK, total - first);
    check(query(first, count, hits));
    for (let i = 0; i < count; i++) readInto(batch, first + i, hits + i * rp_hit.SIZEOF);
    first += count;
  } while (first < total);
  return batch;
}
