import { bigId, exactly, groups, number } from './arguments.js';
import { runBatch, writeRays, type HitBatch } from './batch.js';
import { copyArray } from './blocks.js';
import {
  bodyKeys,
  findContact,
  writeBody,
  type Body,
  type BodyOptions,
  type Contact,
} from './body.js';
import { call, check, struct, temporary } from './call.js';
import { writeCamera, type Camera } from './camera.js';
import { writeFilter, writeIds, type Filter } from './filter.js';
import { rp_feature, rp_plane, rp_vec2, Sizeof } from './generated/abi.js';
import { read_rp_feature } from './generated/readers.js';
import { readHit, readHitOrMiss, reserveHits, type Hit } from './hit.js';
import { findOutlines, type Outline } from './outlines.js';
import { nearestKeys, selectKeys, snapKeys } from './query-options.js';
import { writeSelectSettings, writeSnapSettings } from './query-options.js';
import type { NearestOptions, SelectOptions, SnapOptions } from './query-options.js';
import { writeRegion, type Region } from './region.js';
import { getF64, getU32, wasm } from './runtime.js';
import { SceneGraph } from './scene-graph.js';
import { Selection } from './selection.js';
import { inside, insideBatch, signedDistances } from './solids.js';
import { writeNumbers, writeRay, writeVec3, type Ray, type Vec3Like } from './values.js';
import { writeVolume, type Volume } from './volume.js';

const gapKeys = ['maxDistance', ...bodyKeys];
const touchingKeys = ['what', 'creaseAngle', 'progress', ...bodyKeys];

/** Objects, and the queries about them. After any change the next query is right. */
export class Scene<Tag = unknown> extends SceneGraph<Tag> {
  /** The surface drawn at a point of the canvas, or null. Points and lines need `snap`. */
  pick(camera: Camera, x: number, y: number, filter?: Filter<Tag>): Hit<Tag> | null {
    return call(() => {
      const view = writeCamera(camera);
      const rules = writeFilter(filter, this.tags);
      const hit = reserveHits(1);
      check(wasm.rp_pick(this.pointer, view, number(x, 'x'), number(y, 'y'), rules, hit));
      return readHitOrMiss(hit, this.tags);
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

  /** Where a ball first touches something as its centre moves along a ray, or null. */
  castBall(ray: Ray, radius: number, filter?: Filter<Tag>): Hit<Tag> | null {
    return call(() => {
      const [line, rules, hit] = [writeRay(ray), writeFilter(filter, this.tags), reserveHits(1)];
      check(wasm.rp_cast_ball(this.pointer, line, number(radius, 'radius'), rules, hit));
      return readHitOrMiss(hit, this.tags);
    });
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
      const rules = writeFilter(filter, this.tags);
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
      const rules = writeFilter(filter, this.tags);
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
      const rules = writeFilter(settings, this.tags, snapKeys);
      const snap = writeSnapSettings(settings, this);
      const cursor = [number(x, 'x'), number(y, 'y')] as const;
      const [address, feature] = [reserveHits(1), struct(rp_feature.SIZEOF)];
      check(wasm.rp_snap_feature(this.pointer, view, ...cursor, snap, rules, address, feature));
      const hit = readHitOrMiss(address, this.tags);
      if (hit && getF64(feature, rp_feature.length) > 0) hit.feature = read_rp_feature(feature);
      return hit;
    });
  }

  /** The point of the scene nearest to a point in space, or null. */
  nearest(position: Vec3Like, settings: NearestOptions<Tag> = {}): Hit<Tag> | null {
    return call(() => {
      const point = writeVec3(position, 'position');
      const rules = writeFilter(settings, this.tags, nearestKeys);
      const reach = number(settings.maxDistance ?? Infinity, 'maxDistance');
      const hit = reserveHits(1);
      check(wasm.rp_nearest(this.pointer, point, reach, rules, hit));
      return readHitOrMiss(hit, this.tags);
    });
  }

  /** A new selection of the objects, faces, edges or vertices in a region of the canvas. */
  select(camera: Camera, region: Region, settings: SelectOptions<Tag> = {}): Selection {
    return this.#select(settings, selectKeys, (how, rules, selection) => {
      const [view, area] = [writeCamera(camera), writeRegion(region)];
      return wasm.rp_select(this.pointer, view, area, how, rules, selection);
    });
  }

  /** A new selection of what has a point in a volume of space. The inside of a solid does not count. */
  selectVolume(volume: Volume, settings: Omit<SelectOptions<Tag>, 'visible'> = {}): Selection {
    return this.#select(settings, selectKeys, (how, rules, selection) => {
      const space = writeVolume(volume);
      return wasm.rp_select_volume(this.pointer, space, how, rules, selection);
    });
  }

  /** A new selection of what has a point in common with a body. */
  selectTouching(
    body: Body,
    settings: BodyOptions<Tag> & Omit<SelectOptions<Tag>, 'enclosed' | 'visible'> = {},
  ): Selection {
    return this.#select(settings, touchingKeys, (how, rules, selection) => {
      const moving = writeBody(body, settings);
      return wasm.rp_select_touching(this.pointer, moving, how, rules, selection);
    });
  }

  /** Whichever point in common with a body is found first, or null. */
  touch(body: Body, settings: BodyOptions<Tag> = {}): Contact<Tag> | null {
    return findContact(body, settings, bodyKeys, this.tags, (...rest) =>
      wasm.rp_touch(this.pointer, ...rest),
    );
  }

  /** The point of another object that is nearest to a body, or null. Its `distance` is the gap. */
  gap(body: Body, settings: BodyOptions<Tag> & NearestOptions<Tag> = {}): Contact<Tag> | null {
    return findContact(body, settings, gapKeys, this.tags, (moving, ...rest) => {
      const reach = number(settings.maxDistance ?? Infinity, 'maxDistance');
      return wasm.rp_gap(this.pointer, moving, reach, ...rest);
    });
  }

  /** What would stop a body that moved by a vector, after the share `t` of it; or null. */
  slide(body: Body, by: Vec3Like, settings: BodyOptions<Tag> = {}): Contact<Tag> | null {
    return findContact(body, settings, bodyKeys, this.tags, (moving, ...rest) => {
      const way = writeVec3(by, 'by');
      return wasm.rp_slide(this.pointer, moving, way, ...rest);
    });
  }

  /** Moves objects as one along `down` until they rest on another. With none that way they stay. */
  setDown(ids: ArrayLike<number>, down: Vec3Like, filter?: Filter<Tag>): Hit<Tag> | null {
    return call(() => {
      const [objects, way] = [writeIds(ids, 'ids'), writeVec3(down, 'down')];
      const [rules, hit] = [writeFilter(filter, this.tags), reserveHits(1)];
      check(wasm.rp_set_down(this.writablePointer, objects, ids.length, way, rules, 0, hit));
      return readHitOrMiss(hit, this.tags);
    });
  }

  /** The ids of the solids that hold a point, ascending. A solid holds its own surface. */
  inside(position: Vec3Like, filter?: Filter<Tag>): number[] {
    return inside(this, position, filter);
  }

  /** For each x, y, z, the lowest id of a solid that holds it, or 0. */
  insideBatch(positions: ArrayLike<number>, filter?: Filter<Tag>): Float64Array {
    return insideBatch(this, positions, filter);
  }

  /** The distance to the nearest point of the scene, at most `maxDistance`; negative in a solid. */
  signedDistance(position: Vec3Like, settings: NearestOptions<Tag> = {}): number {
    exactly(position, 'position', 3);
    return signedDistances(this, position, settings)[0];
  }

  /** The same for each x, y, z. */
  signedDistanceBatch(
    positions: ArrayLike<number>,
    settings: NearestOptions<Tag> = {},
  ): Float64Array {
    return signedDistances(this, positions, settings);
  }

  /** Where a plane `[a, b, c, d]` cuts each surface, by ascending id. */
  section(plane: ArrayLike<number>, filter?: Filter<Tag>): Outline<Tag>[] {
    return findOutlines(this.tags, (list) => {
      const cut = writeNumbers(temporary(rp_plane.SIZEOF), plane, 4, 'plane');
      const rules = writeFilter(filter, this.tags);
      return wasm.rp_section(this.pointer, cut, rules, list);
    });
  }

  /** Where the meshes of an object and all below it are open, which keeps them from being solid. */
  borders(id: number): Outline<Tag>[] {
    return findOutlines(this.tags, (list) => wasm.rp_find_borders(this.pointer, bigId(id), list));
  }

  #select(
    settings: SelectOptions<Tag>,
    keys: readonly string[],
    query: (how: number, rules: number, selection: number) => number,
  ): Selection {
    return call(() => {
      const rules = writeFilter(settings, this.tags, keys);
      const how = writeSelectSettings(settings, this);
      const selection = new Selection(settings.what);
      try {
        check(query(how, rules, selection.pointer));
      } catch (error) {
        selection.release();
        throw error;
      }
      return selection;
    });
  }

  #cast(ray: Ray, filter: Filter<Tag> | undefined, any: boolean): Hit<Tag> | null {
    return call(() => {
      const line = writeRay(ray);
      const rules = writeFilter(filter, this.tags);
      const hit = reserveHits(1);
      const scene = this.pointer;
      check(
        any ? wasm.rp_cast_any(scene, line, rules, hit) : wasm.rp_cast(scene, line, rules, hit),
      );
      return readHitOrMiss(hit, this.tags);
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
        check(query(writeFilter(filter, this.tags), list));
        const hits = [];
        const count = wasm.rp_hit_list_count(list);
        for (let i = 0; i < count; i++) hits.push(readHit(wasm.rp_hit_list_at(list, i), this.tags));
        return hits;
      } finally {
        wasm.rp_hit_list_destroy(list);
      }
    });
  }
}
