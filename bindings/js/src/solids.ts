// What holds a point, and how deep inside it lies.
import { groups, number } from './arguments.js';
import { copyArray } from './blocks.js';
import { call, check, temporary } from './call.js';
import { writeFilter, type Filter } from './filter.js';
import { Sizeof } from './generated/abi.js';
import { nearestKeys, type NearestOptions } from './query-options.js';
import { f64, getU32, getU64, wasm } from './runtime.js';
import type { SceneGraph } from './scene-graph.js';
import { writeVec3, type Vec3Like } from './values.js';

/** Few points are in more solids, and those are asked about twice. */
const LIKELY_DEPTH = 16;

const readIds = (address: number, length: number): number[] =>
  Array.from({ length }, (_, i) => getU64(address + i * Sizeof.ID));

/** @internal */
export function inside<Tag>(
  scene: SceneGraph<Tag>,
  position: Vec3Like,
  filter?: Filter<Tag>,
): number[] {
  return call(() => {
    const [point, rules] = [writeVec3(position, 'position'), writeFilter(filter, scene.tags)];
    const count = temporary(Sizeof.SIZE);
    for (let room = LIKELY_DEPTH; ; room = getU32(count)) {
      const ids = temporary(room * Sizeof.ID);
      check(wasm.rp_inside(scene.pointer, point, rules, ids, room, count));
      if (getU32(count) <= room) return readIds(ids, getU32(count));
    }
  });
}

/** @internal */
export function insideBatch<Tag>(
  scene: SceneGraph<Tag>,
  positions: ArrayLike<number>,
  filter?: Filter<Tag>,
): Float64Array {
  return call(() => {
    const count = groups(positions, 'positions', 3);
    const points = copyArray(positions, 'positions', 'f64', temporary);
    const [rules, ids] = [writeFilter(filter, scene.tags), temporary(count * Sizeof.ID)];
    check(wasm.rp_inside_batch(scene.pointer, points, count, rules, ids));
    return Float64Array.from(readIds(ids, count));
  });
}

/** @internal */
export function signedDistances<Tag>(
  scene: SceneGraph<Tag>,
  positions: ArrayLike<number>,
  settings: NearestOptions<Tag>,
): Float64Array {
  return call(() => {
    const count = groups(positions, 'positions', 3);
    const points = copyArray(positions, 'positions', 'f64', temporary);
    const rules = writeFilter(settings, scene.tags, nearestKeys);
    const reach = number(settings.maxDistance ?? Infinity, 'maxDistance');
    const distances = temporary(count * Sizeof.DOUBLE);
    check(wasm.rp_signed_distance_batch(scene.pointer, points, count, reach, rules, distances));
    return f64.slice(distances >>> 3, (distances >>> 3) + count);
  });
}
