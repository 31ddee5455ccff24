// Rules out the objects that a query's beam cannot meet, from their matrices and bounds alone.
import type { BufferGeometry, Material, Object3D, Sphere } from 'three';
import type { Beam } from './beam.js';
import { boundsOf, lastBoundsOf } from './bounds.js';
import { skipFarMeshes } from './far-meshes.js';
import { isMesh, isRigid, isSprite, type Drawable } from './kinds.js';
import { noSize, sizeOf, type Size, type Viewer } from './placing.js';
import { hasPositions, positionOf } from './runs.js';
import type { Ball } from './spheres.js';

/** How many vertices of new geometries one query measures, where three.js has bounds to offer. */
const VERTEX_ALLOWANCE = 16384;

/** Finding a geometry's bounds, and keeping them, take as long as measuring this many vertices. */
const LOOK_UP = 64;
const GEOMETRY_OVERHEAD = 256;

const nothing: Ball = [0, 0, 0, 0];
const borrowed: Ball = [0, 0, 0, 0];

function borrow({ center, radius }: Sphere): Ball {
  borrowed[0] = center.x;
  borrowed[1] = center.y;
  borrowed[2] = center.z;
  borrowed[3] = radius;
  return borrowed;
}

/** It serves one pass. */
export class Culler {
  /** The widest point or line that the pass has come by. */
  widest = noSize;
  /** That is wider than `allowed`. */
  outgrown = false;
  #allowance: number;

  /**
   * A picker's first query has the least time to spare. Once something is wider than `allowed` the
   * pass will be made again with a wider beam, so it need follow nothing more.
   */
  constructor(
    readonly first: boolean,
    private readonly allowed?: Size,
  ) {
    this.#allowance = first ? VERTEX_ALLOWANCE : 8 * VERTEX_ALLOWANCE;
  }

  /** The first of the objects from `index` on that needs `mayMeet`. */
  skipFar(objects: readonly Object3D[], index: number, beam: Beam): number {
    return this.#allowance > 0 ? index : skipFarMeshes(objects, index, beam, 'if frustumCulled');
  }

  mayMeet(object: Drawable, beam: Beam, viewer: Viewer): boolean {
    const { elements } = object.matrixWorld;
    if (!isRigid(object)) {
      if (!isSprite(object) || !object.material.sizeAttenuation) return true;
      const { x, y } = object.center;
      return beam.meetsPlaced(elements, 0, 0, 0, Math.hypot(x - 0.5, y - 0.5) + Math.SQRT1_2);
    }
    const ball = this.ballOf(object.geometry, object);
    if (!isMesh(object)) this.#widenFor(object, viewer);
    if (this.outgrown) return false;
    return beam.meetsPlaced(elements, ball[0], ball[1], ball[2], ball[3]);
  }

  /** The ball that `mayMeet` goes by. It is good until the next call. */
  ballOf(geometry: BufferGeometry, { frustumCulled }: Drawable): Ball {
    // three.js's sphere goes stale when vertices move, so it only stands in for a while.
    const sphere = frustumCulled ? geometry.boundingSphere : null;
    if (sphere && this.first && this.#allowance <= 0) return borrow(sphere);
    if (this.first) this.#allowance -= LOOK_UP;
    const last = lastBoundsOf(geometry);
    const current = last?.current;
    if (current && last.ball) return last.ball;
    const standIn = current !== false && sphere;
    if (standIn && this.#allowance <= 0) return borrow(standIn);
    if (!hasPositions(geometry)) return nothing;
    const cost = positionOf(geometry).count + GEOMETRY_OVERHEAD;
    if (standIn && cost > 8 * VERTEX_ALLOWANCE) return borrow(standIn);
    this.#allowance -= cost;
    return boundsOf(geometry).measure() as Ball;
  }

  widen(size: Size): void {
    const pixelSize = Math.max(this.widest.pixelSize, size.pixelSize);
    const worldSize = Math.max(this.widest.worldSize, size.worldSize);
    const { allowed } = this;
    this.widest = { pixelSize, worldSize };
    this.outgrown = !!allowed && (pixelSize > allowed.pixelSize || worldSize > allowed.worldSize);
  }

  #widenFor(object: Drawable, viewer: Viewer): void {
    const materials: Material | (Material | undefined)[] = object.material;
    for (const material of Array.isArray(materials) ? materials : [materials]) {
      if (material) this.widen(sizeOf(object, material, viewer));
    }
  }
}
