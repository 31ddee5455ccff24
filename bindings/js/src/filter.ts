import { callable, choice, flag, groups, mask, objectId, options } from './arguments.js';
import { callback, struct, temporary } from './call.js';
import { RP, rp_filter, rp_plane, Sizeof, Start } from './generated/abi.js';
import { readHit, type Hit, type Tags } from './hit.js';
import { setU32, setU64, wasm } from './runtime.js';
import { writeNumbers } from './values.js';

/** Which side of a surface is passed through. */
export type Cull = 'none' | 'back' | 'front';

/** Every query takes one. What it takes away is not hit, not selected and hides nothing. */
export interface Filter<Tag = unknown> {
  /** A mask: objects in one of these layers take part. Default, and 0: all layers. */
  layers?: number;
  /** Objects in these are never returned, yet hide what is behind them: a locked wall. */
  blockingLayers?: number;
  /** Objects in these count as nearer than all others: a handle drawn on top. */
  priorityLayers?: number;
  /** Ids, each with all below it, such as that of the object being dragged. */
  ignore?: ArrayLike<number>;
  /** Up to 32 planes `[a, b, c, d]`. Each keeps `ax + by + cz + d >= 0`, in world space. */
  clip?: ArrayLike<ArrayLike<number>>;
  cull?: Cull;
  ignoreCutouts?: boolean;
  /** Where a clip plane cuts a solid, the cut is a surface, which is hit as a 'cap'. */
  cap?: boolean;
  /**
   * The last word on each candidate, asked in no set order and perhaps more than once. It may
   * query, but not change anything. What it throws, the query throws.
   */
  accept?: (candidate: Hit<Tag>) => boolean;
}

/** @internal */
export const filterKeys: readonly (keyof Filter)[] = [
  'layers',
  'blockingLayers',
  'priorityLayers',
  'ignore',
  'clip',
  'cull',
  'ignoreCutouts',
  'cap',
  'accept',
];

/** @internal */
export const cullBits = { none: 0, back: RP.CULL_BACK, front: RP.CULL_FRONT };

/** @internal */
export function writeIds(ids: ArrayLike<number>, name: string): number {
  const count = groups(ids, name);
  const address = temporary(Sizeof.ID * count);
  for (let i = 0; i < count; i++) setU64(address + Sizeof.ID * i, Start.OFFSET, objectId(ids[i]));
  return address;
}

/** @internal */
export function writePlanes(planes: ArrayLike<ArrayLike<number>>, name: string): number {
  const count = groups(planes, name);
  const address = temporary(count * rp_plane.SIZEOF);
  for (let i = 0; i < count; i++) {
    writeNumbers(
      address + i * rp_plane.SIZEOF,
      planes[i],
      4,
      `a ${name === 'clip' ? 'clip ' : ''}plane`,
    );
  }
  return address;
}

/** @internal `keys` are the options of the query that the filter is part of. */
export function writeFilter<Tag>(
  filter: Filter<Tag> | undefined,
  tags: Tags<Tag>,
  keys: readonly string[] = filterKeys,
): number {
  if (filter === undefined) return 0;
  options(filter, "a query's options", keys);
  const { ignore, clip, cull = 'none', accept } = filter;
  const address = struct(rp_filter.SIZEOF);
  const cutouts = flag(filter.ignoreCutouts, 'ignoreCutouts', RP.IGNORE_CUTOUTS);
  const cap = flag(filter.cap, 'cap', RP.CAP);
  setU32(address, rp_filter.flags, choice(cull, 'cull', cullBits) | cutouts | cap);
  setU32(address, rp_filter.layers, mask(filter.layers, 'layers'));
  setU32(address, rp_filter.blocking_layers, mask(filter.blockingLayers, 'blockingLayers'));
  setU32(address, rp_filter.priority_layers, mask(filter.priorityLayers, 'priorityLayers'));
  if (ignore !== undefined) {
    setU32(address, rp_filter.ignore, writeIds(ignore, 'ignore'));
    setU32(address, rp_filter.ignore_count, ignore.length);
  }
  if (clip !== undefined) {
    setU32(address, rp_filter.clip, writePlanes(clip, 'clip'));
    setU32(address, rp_filter.clip_count, clip.length);
  }
  if (accept !== undefined) {
    callable(accept, 'accept');
    const user = callback((candidate) => Boolean(accept(readHit(candidate, tags)) as unknown));
    setU32(address, rp_filter.accept, wasm.rp_js_accept_address());
    setU32(address, rp_filter.user, user);
  }
  return address;
}
