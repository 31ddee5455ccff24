import { exactly, groups, mistake, number, objectId, options } from './arguments.js';
import { runBatch, writeRays, type HitBatch } from './batch.js';
import { copyArray } from './blocks.js';
import { call, check, struct, temporary } from './call.js';
import { writeCamera, type Camera } from './camera.js';
import { writeFilter, writeIds, type Filter } from './filter.js';
import { rp_mat4, rp_object, rp_scene_info, rp_vec2, Sizeof } from './generated/abi.js';
import { read_rp_scene_info } from './generated/readers.js';
import { buildFor, type Geometry } from './geometry.js';
import { readHit, readHitOrMiss, reserveHits, type Hit, type Tags } from './hit.js';
import { objectKeys, ObjectTable, readObject, writeObject } from './objects.js';
import type { ObjectOptions, SceneObject } from './objects.js';
import { nearestKeys, selectKeys, snapKeys } from './query-options.js';
import { writeSelectSettings, writeSnapSettings } from './query-options.js';
import type { NearestOptions, SelectOptions, SnapOptions } from './query-options.js';
import { writeRegion, type Region } from './region.js';
import { Resource } from './resource.js';
import { getU32, getU64, wasm } from './runtime.js';
import { Selection } from './selection.js';
import { boxOrNull, writeNumbers, writeRay, writeVec3 } from './values.js';
import type { Box, Mat4Like, Ray, Vec3Like } from './values.js';

export interface SceneInfo {
  objectCount: number;
  /** Of WebAssembly memory, not counting geometries. */
  bytes: number;
  /** Holds every object that is neither hidden nor endless, or null. May be loose. */
  bounds: Box | null;
}

const changeKeys = ['geometry', ...objectKeys];

/** Geometry placed in the world. After any change the next query is right. */
export class Scene<Tag = unknown> extends Resource {
  readonly #objects = new ObjectTable<Tag>();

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

  remove(id: number): void {
    check(wasm.rp_scene_remove(this.writablePointer, BigInt(objectId(id))));
    this.#objects.delete(id);
  }

  has(id: number): boolean {
    return this.#objects.has(id);
  }

  /** A copy of the object's settings. */
  get(id: number): SceneObject<Tag> {
    return call(() => readObject(this.#fetch(id), this.#objects.get(id)));
  }

  /** Changes the settings that are named, and keeps the rest. */
  set(id: number, changes: ObjectOptions<Tag> & { geometry?: Geometry }): void {
    options(changes, "an object's options", changeKeys);
    call(() => {
      const object = this.#fetch(id);
      const old = this.#objects.get(id);
      const { geometry = old.geometry, tag = old.tag } = changes;
      writeObject(object, geometry, changes);
      check(wasm.rp_scene_set(this.writablePointer, BigInt(id), object));
      if (geometry !== old.geometry || tag !== old.tag) this.#objects.set(id, geometry, tag);
    });
  }

  move(id: number, transform: Mat4Like): void {
    call(() => {
      const matrix = writeNumbers(temporary(rp_mat4.SIZEOF), transform, 16, 'transform');
      check(wasm.rp_scene_move(this.writablePointer, BigInt(objectId(id)), matrix));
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

  /** Works on deferred indexes for about that long. Returns the progress, which is 1 when done. */
  build(milliseconds = Infinity): number {
    return buildFor(milliseconds, wasm.rp_scene_build, this);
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

  /** The surface drawn at a point of the canvas, or null. Points and lines need `snap`. */
  pick(camera: Camera, x: number, y: number, filter?: Filter<Tag>): Hit<Tag> | null {
    return call(() => {
      const view = writeCamera(camera);
      const rules = writeFilter(filter, this.#objects);
      const hit = reserveHits(1);
      check(wasm.rp_pick(this.pointer, view, number(x, 'x'), number(y, 'y'), rules, hit));
      return readHitOrMiss(hit, this.#objects);
    });
  }

  /** The first surface along a ray, or null. */
  cast(ray: Ray, filter?: Filter<Tag>): Hit<Tag> | null {
    return this.#cast(ray, filter, false);
  }

  /** Whichever surface along a ray is found first, or null: for line of sight. */
  castAny(ray: Ray, filter?: Filter<Tag>): Hit<Tag> | null {
    return this.#cast(ray, filter, true);
  }

  /** Every surface at a point of the canvas, nearest first. */
  pickAll(camera: Camera, x: number, y: number, filter?: Filter<Tag>): Hit<Tag>[] {
    return this.#list(filter, (rules, list) => {
      const view = writeCamera(camera);
      return wasm.rp_pick_all(this.pointer, view, number(x, 'x'), number(y, 'y'), rules, list);
    });
  }

  /** Every surface along a ray, nearest first. */
  castAll(ray: Ray, filter?: Filter<Tag>): Hit<Tag>[] {
    return this.#list(filter, (rules, list) => {
      const line = writeRay(ray);
      return wasm.rp_cast_all(this.pointer, line, rules, list);
    });
  }

  /** A pick for each x, y in `points`. */
  pickBatch(camera: Camera, points: ArrayLike<number>, filter?: Filter<Tag>): HitBatch {
    return call(() => {
      const total = groups(points, 'points', 2);
      const view = writeCamera(camera);
      const rules = writeFilter(filter, this.#objects);
      const all = copyArray(points, 'points', 'f64', temporary);
      return runBatch(total, (first, count, hits) =>
        wasm.rp_pick_batch(this.pointer, view, all + first * rp_vec2.SIZEOF, count, rules, hits),
      );
    });
  }

  /** A cast for each six numbers in `rays`: an origin, then a direction. */
  castBatch(rays: ArrayLike<number>, filter?: Filter<Tag>): HitBatch {
    return call(() => {
      const total = groups(rays, 'rays', 6);
      const rules = writeFilter(filter, this.#objects);
      return runBatch(total, (first, count, hits) =>
        call(() => {
          const chunk = writeRays(rays, first, count);
          return wasm.rp_cast_batch(this.pointer, chunk, count, rules, hits);
        }),
      );
    });
  }

  /**
   * A pick with a tolerance. Of what is visible within the radius it takes, in falling priority:
   * points, vertices and midpoints; lines and edges; the face under or nearest to the cursor.
   */
  snap(camera: Camera, x: number, y: number, settings: SnapOptions<Tag> = {}): Hit<Tag> | null {
    return call(() => {
      const view = writeCamera(camera);
      const rules = writeFilter(settings, this.#objects, snapKeys);
      const snap = writeSnapSettings(settings);
      const hit = reserveHits(1);
      check(wasm.rp_snap(this.pointer, view, number(x, 'x'), number(y, 'y'), snap, rules, hit));
      return readHitOrMiss(hit, this.#objects);
    });
  }

  /** The point of the scene nearest to a point in space, or null. */
  nearest(position: Vec3Like, settings: NearestOptions<Tag> = {}): Hit<Tag> | null {
    return call(() => {
      const point = writeVec3(position, 'position');
      const rules = writeFilter(settings, this.#objects, nearestKeys);
      const reach = number(settings.maxDistance ?? Infinity, 'maxDistance');
      const hit = reserveHits(1);
      check(wasm.rp_nearest(this.pointer, point, reach, rules, hit));
      return readHitOrMiss(hit, this.#objects);
    });
  }

  /** A new selection of the objects, faces or vertices in a region of the canvas. */
  select(camera: Camera, region: Region, settings: SelectOptions<Tag> = {}): Selection {
    return call(() => {
      const view = writeCamera(camera);
      const area = writeRegion(region);
      const rules = writeFilter(settings, this.#objects, selectKeys);
      const how = writeSelectSettings(settings);
      const selection = new Selection(settings.what);
      try {
        check(wasm.rp_select(this.pointer, view, area, how, rules, selection.pointer));
      } catch (error) {
        selection.release();
        throw error;
      }
      return selection;
    });
  }

  #fetch(id: number): number {
    const object = struct(rp_object.SIZEOF);
    check(wasm.rp_scene_get(this.pointer, BigInt(objectId(id)), object));
    return object;
  }

  #cast(ray: Ray, filter: Filter<Tag> | undefined, any: boolean): Hit<Tag> | null {
    return call(() => {
      const line = writeRay(ray);
      const rules = writeFilter(filter, this.#objects);
      const hit = reserveHits(1);
      const scene = this.pointer;
      check(
        any ? wasm.rp_cast_any(scene, line, rules, hit) : wasm.rp_cast(scene, line, rules, hit),
      );
      return readHitOrMiss(hit, this.#objects);
    });
  }

  #list(
    filter: Filter<Tag> | undefined,
    query: (rules: number, list: number) => number,
  ): Hit<Tag>[] {
    return call(() => {
      const result = temporary(Sizeof.POINTER);
      check(wasm.rp_hit_list_create(0, result));
      const list = getU32(result);
      try {
        check(query(writeFilter(filter, this.#objects), list));
        const hits = [];
        const count = wasm.rp_hit_list_count(list);
        for (let i = 0; i < count; i++)
          hits.push(readHit(wasm.rp_hit_list_at(list, i), this.#objects));
        return hits;
      } finally {
        wasm.rp_hit_list_destroy(list);
      }
    });
  }
}

/** @internal */
export function requireScene<Tag>(scene: Scene<Tag>): Scene<Tag> {
  if (!((scene as unknown) instanceof Scene)) throw mistake('scene', 'a Scene', scene);
  return scene;
}
