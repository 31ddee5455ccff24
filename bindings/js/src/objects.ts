// A scene's objects: their settings, and the JavaScript values that belong to them.
import { choice, flag, mask, mistake, number, objectId } from './arguments.js';
import { check } from './call.js';
import { cullBits, type Cull } from './filter.js';
import { RP, rp_object } from './generated/abi.js';
import { read_rp_object } from './generated/readers.js';
import { Geometry, type GeometryUser } from './geometry.js';
import type { Tags } from './hit.js';
import { getU32, setF32, setF64, setU32, setU64, wasm } from './runtime.js';
import { writeNumbers, type Mat4Like } from './values.js';

export interface ObjectOptions<Tag = unknown> {
  /** From the object to its parent, or with none to the world; affine. Default: the identity. */
  transform?: Mat4Like;
  /** The id of any object. What moves, hides, removes or ignores that does so to this one too. */
  parent?: number;
  /** Any value of yours. Hits carry it. */
  tag?: Tag;
  /** A bit for each layer that it is in. Default, and 0: the first. */
  layers?: number;
  hidden?: boolean;
  cull?: Cull;
  /** CSS pixels: the diameter of its points, or the width of its lines. Default 0. */
  pixelSize?: number;
  /** The same in world units, which `transform` does not scale. At each depth the larger counts. */
  worldSize?: number;
  /** For renderers that keep their winding rule under a mirror, so that front and back swap. */
  mirrorFlipsFront?: boolean;
  /** Its axes point along those of the camera that `Scene.setCamera` was last given. */
  faceCamera?: boolean;
  /** For that camera, one unit of its transform spans one CSS pixel. */
  screenSize?: boolean;
}

/** `Scene.get` leaves these out where they are 0 or false. */
type Optional = 'parent' | 'worldSize' | 'faceCamera' | 'screenSize';

export interface SceneObject<Tag = unknown, Held extends Geometry | null = Geometry>
  extends Required<Omit<ObjectOptions<Tag>, Optional>>, Pick<ObjectOptions, Optional> {
  /** Null for what `addGroup` made. */
  geometry: Held;
  transform: number[];
}

/** @internal */
export const objectKeys: readonly (keyof ObjectOptions)[] = [
  'transform',
  'parent',
  'tag',
  'layers',
  'hidden',
  'cull',
  'pixelSize',
  'worldSize',
  'mirrorFlipsFront',
  'faceCamera',
  'screenSize',
];

const switches = [
  ['hidden', RP.HIDDEN],
  ['mirrorFlipsFront', RP.MIRROR_FLIPS_FRONT],
  ['faceCamera', RP.FACE_CAMERA],
  ['screenSize', RP.SCREEN_SIZE],
] as const;

function writeFlags(address: number, field: number, bits: number): void {
  setU32(address, rp_object.flags, (getU32(address, rp_object.flags) & ~field) | bits);
}

/** @internal */
export function requireGeometry(geometry: unknown): Geometry {
  if (geometry instanceof Geometry) return geometry;
  throw mistake('geometry', 'a Mesh, a Heightfield, a Shape or Splats', geometry);
}

/** @internal Writes over an `rp_object` those settings that are named. */
export function writeObject(
  address: number,
  geometry: Geometry | null,
  settings: ObjectOptions,
): void {
  const { transform, parent, layers, cull, pixelSize, worldSize } = settings;
  if (parent !== undefined) setU64(address, rp_object.parent, objectId(parent));
  if (transform !== undefined) {
    writeNumbers(address + rp_object.transform, transform, 16, 'transform');
  }
  if (layers !== undefined) setU32(address, rp_object.layers, mask(layers, 'layers'));
  if (cull !== undefined) {
    writeFlags(address, RP.CULL_BACK | RP.CULL_FRONT, choice(cull, 'cull', cullBits));
  }
  if (pixelSize !== undefined)
    setF32(address, rp_object.pixel_size, number(pixelSize, 'pixelSize'));
  if (worldSize !== undefined) {
    setF64(address, rp_object.world_size, number(worldSize, 'worldSize'));
  }
  for (const [name, bit] of switches) {
    if (settings[name] !== undefined) writeFlags(address, bit, flag(settings[name], name, bit));
  }
  setU32(address, rp_object.geometry, geometry?.pointer ?? 0);
}

/** @internal */
export function readObject<Tag>(
  address: number,
  { geometry, tag }: Entry<Tag>,
): SceneObject<Tag, Geometry | null> {
  const { flags, transform, parent, layers, pixelSize, worldSize } = read_rp_object(address);
  const culled = flags & RP.CULL_BACK ? 'back' : 'front';
  return {
    geometry,
    tag,
    transform,
    ...(parent !== 0 && { parent }),
    layers,
    hidden: (flags & RP.HIDDEN) !== 0,
    cull: flags & (RP.CULL_BACK | RP.CULL_FRONT) ? culled : 'none',
    pixelSize,
    ...(worldSize !== 0 && { worldSize }),
    mirrorFlipsFront: (flags & RP.MIRROR_FLIPS_FRONT) !== 0,
    ...((flags & RP.FACE_CAMERA) !== 0 && { faceCamera: true }),
    ...((flags & RP.SCREEN_SIZE) !== 0 && { screenSize: true }),
  };
}

interface Entry<Tag> {
  geometry: Geometry | null;
  tag: Tag;
}

/** @internal Keeps each object's tag, and keeps its geometry from the garbage collector. */
export class ObjectTable<Tag> implements Tags<Tag>, GeometryUser {
  readonly #entries = new Map<number, Entry<Tag>>();
  readonly #idsByGeometry = new Map<Geometry, Set<number>>();
  readonly #withoutEdgeTables = new Set<Geometry>();
  readonly #self = new WeakRef(this);

  /** `below` lists the ids that leave the scene with an object. */
  constructor(private readonly below: (id: number) => number[]) {}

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

  set(id: number, geometry: Geometry | null, tag: Tag): void {
    if (this.#entries.get(id)?.geometry !== geometry) {
      this.delete(id);
      if (geometry) (this.#idsByGeometry.get(geometry) ?? this.#meet(geometry)).add(id);
    }
    this.#entries.set(id, { geometry, tag });
  }

  delete(id: number): void {
    const geometry = this.#entries.get(id)?.geometry;
    this.#entries.delete(id);
    if (!geometry) return;
    const ids = this.#idsByGeometry.get(geometry);
    ids?.delete(id);
    if (ids?.size === 0) this.#part(geometry);
  }

  forget(geometry: Geometry): void {
    for (const id of this.#idsByGeometry.get(geometry) ?? []) {
      for (const member of this.below(id)) this.delete(member);
      this.delete(id);
    }
  }

  clear(): void {
    for (const geometry of this.#idsByGeometry.keys()) this.#part(geometry);
    this.#entries.clear();
  }

  /** Returns whether any geometry had not been asked before. */
  addEdgeTables(): boolean {
    const any = this.#withoutEdgeTables.size > 0;
    for (const geometry of this.#withoutEdgeTables) {
      check(wasm.rp_geometry_add_edge_table(geometry.writablePointer));
      this.#withoutEdgeTables.delete(geometry);
    }
    return any;
  }

  #meet(geometry: Geometry): Set<number> {
    const ids = new Set<number>();
    this.#idsByGeometry.set(geometry, ids);
    this.#withoutEdgeTables.add(geometry);
    geometry.users.add(this.#self);
    return ids;
  }

  #part(geometry: Geometry): void {
    this.#idsByGeometry.delete(geometry);
    this.#withoutEdgeTables.delete(geometry);
    geometry.users.delete(this.#self);
  }
}
