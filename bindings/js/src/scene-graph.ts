// The half of a scene that holds objects. The queries are in scene.ts.
import {
  bigId,
  exactly,
  flag,
  groups,
  integer,
  level,
  mistake,
  number,
  options,
} from './arguments.js';
import { copyArray } from './blocks.js';
import { call, check, isInsideCallback, struct, temporary } from './call.js';
import { writeOptionalCamera, type Camera } from './camera.js';
import { statusError } from './errors.js';
import { writeIds } from './filter.js';
import { RP, rp_box, rp_edge, rp_mat4, rp_object, rp_scene_info, Sizeof } from './generated/abi.js';
import {
  read_rp_box,
  read_rp_edge,
  read_rp_mat4,
  read_rp_scene_info,
} from './generated/readers.js';
import { buildFor, type Geometry } from './geometry.js';
import type { Tags } from './hit.js';
import { objectKeys, ObjectTable, readObject, requireGeometry, writeObject } from './objects.js';
import type { ObjectOptions, SceneObject } from './objects.js';
import { Resource } from './resource.js';
import { getU64, wasm } from './runtime.js';
import { boxOrNull, writeNumbers, type Box, type Mat4Like, type Vec3 } from './values.js';

export interface SceneInfo {
  objectCount: number;
  /** Of WebAssembly memory, not counting geometries. */
  bytes: number;
  /** Holds every object that is neither hidden nor endless, or null. May be loose. */
  bounds: Box | null;
}

export interface Edge {
  face: number;
  /** Its two vertices, and their positions in world space. */
  ends: [number, number];
  positions: [Vec3, Vec3];
}

const changeKeys = ['geometry', ...objectKeys];

/** Geometry placed in the world, alone or in groups. */
export abstract class SceneGraph<Tag> extends Resource {
  readonly #objects = new ObjectTable<Tag>((id) => this.descendants(id));

  /** @internal */
  get tags(): Tags<Tag> {
    return this.#objects;
  }

  constructor() {
    super('Scene', wasm.rp_scene_destroy);
    this.create((result) => wasm.rp_scene_create(0, result));
  }

  /** Returns the object's id, which is never 0 and never names another object of this scene. */
  add(geometry: Geometry, settings: ObjectOptions<Tag> = {}): number {
    return this.#add(requireGeometry(geometry), settings);
  }

  /** Adds an object with no geometry, to be the `parent` of others. */
  addGroup(settings: ObjectOptions<Tag> = {}): number {
    return this.#add(null, settings);
  }

  /** Removes all below it too. */
  remove(id: number): void {
    const scene = this.writablePointer;
    const below = this.has(id) ? this.descendants(id) : [];
    check(wasm.rp_scene_remove(scene, bigId(id)));
    this.#objects.delete(id);
    for (const member of below) this.#objects.delete(member);
  }

  has(id: number): boolean {
    return this.#objects.has(id);
  }

  /** A copy of the object's settings. If it may be a group, call `get<Geometry | null>`. */
  get<Held extends Geometry | null = Geometry>(id: number): SceneObject<Tag, Held> {
    return call(() => readObject(this.#fetch(id), this.#objects.get(id))) as SceneObject<Tag, Held>;
  }

  /** Changes the settings that are named, and keeps the rest. */
  set(id: number, changes: ObjectOptions<Tag> & { geometry?: Geometry | null }): void {
    options(changes, "an object's options", changeKeys);
    call(() => {
      const object = this.#fetch(id);
      const old = this.#objects.get(id);
      const { geometry = old.geometry, tag = old.tag } = changes;
      writeObject(object, geometry === null ? null : requireGeometry(geometry), changes);
      check(wasm.rp_scene_set(this.writablePointer, BigInt(id), object));
      if (geometry !== old.geometry || tag !== old.tag) this.#objects.set(id, geometry, tag);
    });
  }

  move(id: number, transform: Mat4Like): void {
    call(() => {
      const matrix = writeNumbers(temporary(rp_mat4.SIZEOF), transform, 16, 'transform');
      check(wasm.rp_scene_move(this.writablePointer, bigId(id), matrix));
    });
  }

  /** Takes 16 numbers for each id, and moves all of them or, on an error, none. */
  moveBatch(ids: ArrayLike<number>, transforms: ArrayLike<number>): void {
    call(() => {
      const count = groups(ids, 'ids');
      exactly(transforms, 'transforms', 16 * count);
      const floats = transforms instanceof Float32Array;
      const matrices = copyArray(transforms, 'transforms', floats ? 'f32' : 'f64', temporary);
      const objects = writeIds(ids, 'ids');
      const move = floats ? wasm.rp_scene_move_batch_floats : wasm.rp_scene_move_batch;
      check(move(this.writablePointer, objects, matrices, count));
    });
  }

  /** Makes an object the last child of `parent`, or with 0 frees it. All below it come along. */
  setParent(id: number, parent: number, settings: { keepInWorld?: boolean } = {}): void {
    options(settings, "setParent's options", ['keepInWorld']);
    const flags = flag(settings.keepInWorld, 'keepInWorld', RP.KEEP_IN_WORLD);
    check(wasm.rp_scene_set_parent(this.writablePointer, bigId(id), bigId(parent), flags));
  }

  /** For objects with `faceCamera` or `screenSize`. Call it whenever the camera changes. */
  setCamera(camera: Camera | null): void {
    call(() => {
      const view = writeOptionalCamera(camera);
      check(wasm.rp_scene_set_camera(this.writablePointer, view));
    });
  }

  /** From the object to the world, through all the groups above it. */
  worldTransform(id: number): number[] {
    return call(() => {
      const matrix = temporary(rp_mat4.SIZEOF);
      check(wasm.rp_scene_get_world(this.pointer, bigId(id), matrix));
      return read_rp_mat4(matrix);
    });
  }

  /** As `info().bounds`, for one object and all below it. */
  bounds(id: number): Box | null {
    return call(() => {
      const box = temporary(rp_box.SIZEOF);
      check(wasm.rp_scene_get_bounds(this.pointer, bigId(id), box));
      return boxOrNull(read_rp_box(box));
    });
  }

  /** One element of a selection of edges. */
  edge(id: number, element: number): Edge {
    return call(() => {
      const edge = struct(rp_edge.SIZEOF);
      check(wasm.rp_scene_get_edge(this.pointer, bigId(id), integer(element, 'element'), edge));
      return read_rp_edge(edge);
    });
  }

  /** Whether it, or any group above it, is hidden. */
  isHidden(id: number): boolean {
    return wasm.rp_scene_is_hidden(this.pointer, this.#known(id)) !== 0;
  }

  /** Whether `id` is `group` itself, or anywhere below it. */
  isWithin(id: number, group: number): boolean {
    return wasm.rp_scene_is_within(this.pointer, this.#known(id), this.#known(group)) !== 0;
  }

  /**
   * The group at a level above an object: 0 is the topmost, and 1 the next on the way down. A
   * negative level counts upward, from -1 for its parent.
   */
  lift(id: number, toLevel = 0): number {
    return Number(wasm.rp_scene_lift(this.pointer, this.#known(id), level(toLevel)));
  }

  /** In the order in which they joined. With no group, the objects that have no parent. */
  children(group = 0): number[] {
    return this.#list(group, wasm.rp_scene_next_child);
  }

  /** All below a group or in the scene, each followed by all below it. */
  descendants(group = 0): number[] {
    return this.#list(group, wasm.rp_scene_next_below);
  }

  /** Works on deferred indexes for about that long. Returns the progress, which is 1 when done. */
  build(milliseconds = Infinity): number {
    return buildFor(milliseconds, wasm.rp_scene_build, this);
  }

  /** Whether that many queries would lose more time by scanning than the rest of `build` takes. */
  shouldBuild(queryCount: number): boolean {
    return wasm.rp_scene_should_build(this.pointer, number(queryCount, 'queryCount')) !== 0;
  }

  /** @internal For a query about edges. Returns whether that may have left something to build. */
  wantEdgeTables(): boolean {
    return !isInsideCallback() && this.#objects.addEdgeTables();
  }

  info(): SceneInfo {
    return call(() => {
      const info = struct(rp_scene_info.SIZEOF);
      check(wasm.rp_scene_get_info(this.pointer, info));
      const { objectCount, bytes, bounds } = read_rp_scene_info(info);
      return { objectCount, bytes, bounds: boxOrNull(bounds) };
    });
  }

  /** Its geometries stay. */
  override dispose(): void {
    super.dispose();
    this.#objects.clear();
  }

  #add(geometry: Geometry | null, settings: ObjectOptions<Tag>): number {
    options(settings, "an object's options", objectKeys);
    return call(() => {
      const object = struct(rp_object.SIZEOF);
      writeObject(object, geometry, settings);
      const result = temporary(Sizeof.ID);
      check(wasm.rp_scene_add(this.writablePointer, object, result));
      const id = getU64(result);
      this.#objects.set(id, geometry, settings.tag as Tag);
      return id;
    });
  }

  #fetch(id: number): number {
    const object = struct(rp_object.SIZEOF);
    check(wasm.rp_scene_get(this.pointer, bigId(id), object));
    return object;
  }

  #list(group: number, next: typeof wasm.rp_scene_next_child): number[] {
    const [scene, within] = [this.pointer, group === 0 ? 0n : this.#known(group)];
    const ids = [];
    for (let id = 0n; (id = next(scene, within, id));) ids.push(Number(id));
    return ids;
  }

  /** For the core's calls that would answer a stale id with 0 or false. */
  #known(id: number): bigint {
    const value = bigId(id);
    if (!this.has(id)) throw statusError(RP.ERROR_ID);
    return value;
  }
}

/** @internal */
export function requireScene<T>(scene: T): T {
  if (!(scene instanceof SceneGraph)) throw mistake('scene', 'a Scene', scene);
  return scene;
}
