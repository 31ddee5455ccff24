// A scene's objects: their settings, and the JavaScript values that belong to them.
import { choice, flag, mask, mistake, number } from './arguments.js';
import { cullBits, type Cull } from './filter.js';
import { RP, rp_object } from './generated/abi.js';
import { read_rp_object } from './generated/readers.js';
import { Geometry, type GeometryUser } from './geometry.js';
import type { Tags } from './hit.js';
import { getU32, setF32, setU32 } from './runtime.js';
import { writeNumbers, type Mat4Like } from './values.js';

export interface ObjectOptions<Tag = unknown> {
  /** Object to world; affine. Default: the identity. */
  transform?: Mat4Like;
  /** Any value of yours. Hits carry it. */
  tag?: Tag;
  /** A bit for each layer that it is in. Default, and 0: the first. */
  layers?: number;
  hidden?: boolean;
  cull?: Cull;
  /** CSS pixels: the diameter of its points, or the width of its lines. Default 0. */
  pixelSize?: number;
  /** For renderers that keep their winding rule under a mirror, so that front and back swap. */
  mirrorFlipsFront?: boolean;
}

export interface SceneObject<Tag = unknown> extends Required<ObjectOptions<Tag>> {
  geometry: Geometry;
  transform: number[];
}

/** @internal */
export const objectKeys: readonly (keyof ObjectOptions)[] = [
  'transform',
  'tag',
  'layers',
  'hidden',
  'cull',
  'pixelSize',
  'mirrorFlipsFront',
];

function writeFlags(address: number, field: number, bits: number): void {
  setU32(address, rp_object.flags, (getU32(address, rp_object.flags) & ~field) | bits);
}

/** @internal Writes over an `rp_object` those settings that are named. */
export function writeObject(address: number, geometry: Geometry, settings: ObjectOptions): void {
  if (!((geometry as unknown) instanceof Geometry)) {
    throw mistake('geometry', 'a Mesh, a Heightfield or a Shape', geometry);
  }
  const { transform, layers, hidden, cull, pixelSize, mirrorFlipsFront } = settings;
  if (transform !== undefined) {
    writeNumbers(address + rp_object.transform, transform, 16, 'transform');
  }
  if (layers !== undefined) setU32(address, rp_object.layers, mask(layers, 'layers'));
  if (hidden !== undefined) writeFlags(address, RP.HIDDEN, flag(hidden, 'hidden', RP.HIDDEN));
  if (cull !== undefined) {
    writeFlags(address, RP.CULL_BACK | RP.CULL_FRONT, choice(cull, 'cull', cullBits));
  }
  if (pixelSize !== undefined)
    setF32(address, rp_object.pixel_size, number(pixelSize, 'pixelSize'));
  if (mirrorFlipsFront !== undefined) {
    const bit = RP.MIRROR_FLIPS_FRONT;
    writeFlags(address, bit, flag(mirrorFlipsFront, 'mirrorFlipsFront', bit));
  }
  setU32(address, rp_object.geometry, geometry.pointer);
}

/** @internal */
export function readObject<Tag>(address: number, { geometry, tag }: Entry<Tag>): SceneObject<Tag> {
  const { flags, transform, layers, pixelSize } = read_rp_object(address);
  const culled = flags & RP.CULL_BACK ? 'back' : 'front';
  return {
    geometry,
    tag,
    transform,
    layers,
    hidden: (flags & RP.HIDDEN) !== 0,
    cull: flags & (RP.CULL_BACK | RP.CULL_FRONT) ? culled : 'none',
    pixelSize,
    mirrorFlipsFront: (flags & RP.MIRROR_FLIPS_FRONT) !== 0,
  };
}

interface Entry<Tag> {
  geometry: Geometry;
  tag: Tag;
}

/** @internal Keeps each object's tag, and keeps its geometry from the garbage collector. */
export class ObjectTable<Tag> implements Tags<Tag>, GeometryUser {
  readonly #entries = new Map<number, Entry<Tag>>();
  readonly #idsByGeometry = new Map<Geometry, Set<number>>();
  readonly #self = new WeakRef(this);

  has(id: number): boolean {
    return this.#entries.has(id);
  }

  /** For an id that the core has just vouched for. */
  get(id: number): Entry<Tag> {
    return this.#entries.get(id) as Entry<Tag>;
  }

  tagOf(id: number): Tag {
    return this.get(id).tag;
  }

  set(id: number, geometry: Geometry, tag: Tag): void {
    if (this.#entries.get(id)?.geometry !== geometry) {
      this.delete(id);
      (this.#idsByGeometry.get(geometry) ?? this.#meet(geometry)).add(id);
    }
    this.#entries.set(id, { geometry, tag });
  }

  delete(id: number): void {
    const geometry = this.#entries.get(id)?.geometry;
    if (!geometry) return;
    this.#entries.delete(id);
    const ids = this.#idsByGeometry.get(geometry);
    ids?.delete(id);
    if (ids?.size === 0) this.forget(geometry);
  }

  forget(geometry: Geometry): void {
    for (const id of this.#idsByGeometry.get(geometry) ?? []) this.#entries.delete(id);
    this.#idsByGeometry.delete(geometry);
    geometry.users.delete(this.#self);
  }

  clear(): void {
    for (const geometry of this.#idsByGeometry.keys()) this.forget(geometry);
  }

  #meet(geometry: Geometry): Set<number> {
    const ids = new Set<number>();
    this.#idsByGeometry.set(geometry, ids);
    geometry.users.add(this.#self);
    return ids;
  }
}
