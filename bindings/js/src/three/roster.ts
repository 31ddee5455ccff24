// The graph's objects in the order of the last pass. While the graph keeps its shape, a query gets
// past the plain meshes outside its beam with a few tight loops, which mostly wait for memory.
import type { BufferGeometry, Object3D } from 'three';
import { versionOf, type Attribute } from './attributes.js';
import { SLACK, type Beam } from './beam.js';
import { lastBoundsOf } from './bounds.js';
import { isDrawable, isMesh, isRigid, type MeshLike } from './kinds.js';
import { withRoom } from './pass.js';
import { positionOf } from './runs.js';

/** Objects whose matrices are fetched together. */
const BATCH = 64;

/** A row for each geometry, with a ball about its vertices. Its radius is NaN while that is unknown. */
class Shapes {
  readonly geometries: (BufferGeometry | undefined)[] = [undefined];
  balls: Float64Array = Float64Array.of(0, 0, 0, NaN);
  readonly #positions: (Attribute | undefined)[] = [undefined];
  readonly #versions = [0];
  readonly #rows = new Map<BufferGeometry, number>();
  readonly #free: number[] = [];

  /** Forgets the balls of vertices that have moved. */
  check(): void {
    const { geometries, balls } = this;
    for (let row = 1; row < geometries.length; row++) {
      const position = this.#positions[row];
      const current =
        position &&
        versionOf(position) === this.#versions[row] &&
        geometries[row]?.attributes['position'] === position;
      if (!current) balls[4 * row + 3] = NaN;
    }
  }

  rowOf(geometry: BufferGeometry): number {
    let row = this.#rows.get(geometry);
    if (row === undefined) {
      this.#rows.set(geometry, (row = this.#free.pop() ?? this.geometries.length));
      this.geometries[row] = geometry;
      this.#positions[row] = undefined;
      this.#versions[row] = 0;
      this.balls = withRoom(this.balls, 4 * row + 4).fill(NaN, 4 * row, 4 * row + 4);
    }
    return row;
  }

  /** Lets go of the geometries in all other rows. A row's sign does not matter. */
  keepOnly(rows: readonly number[]): void {
    const kept = new Uint8Array(this.geometries.length);
    for (const row of rows) kept[Math.abs(row)] = 1;
    this.geometries.forEach((geometry, row) => {
      if (!geometry || kept[row]) return;
      this.#rows.delete(geometry);
      this.geometries[row] = this.#positions[row] = undefined;
      this.#free.push(row);
    });
  }

  /** Takes a ball that has been measured since. */
  refresh(row: number): void {
    const geometry = this.geometries[row];
    const bounds = geometry && Number.isNaN(this.balls[4 * row + 3]) && lastBoundsOf(geometry);
    if (!bounds || !bounds.ball || !bounds.current) return;
    this.balls.set(bounds.ball, 4 * row);
    this.#positions[row] = positionOf(geometry);
    this.#versions[row] = versionOf(positionOf(geometry));
  }
}

/** A short loop has many loads on their way at once, which the long one then finds in the cache. */
function prefetch(objects: readonly Object3D[], from: number, to: number): number {
  let sum = 0;
  for (let i = from; i < to; i++) {
    const { matrixWorld, children } = objects[i];
    const e = matrixWorld.elements;
    sum += e[0] + e[7] + e[14] + children.length;
  }
  return sum;
}

export class Roster {
  /** This pass has come by an object or a geometry in another place than the last pass did. */
  changed = false;
  /** Keeps the compiler from dropping `prefetch`. */
  readonly #sink = new Float64Array(1);
  readonly #objects: Object3D[] = [];
  /** For each slot, a row of `#shapes`; negated if the object is not a plain mesh. */
  readonly #rows: number[] = [];
  readonly #shapes = new Shapes();
  #slot = 0;

  begin(): void {
    this.#shapes.check();
    this.#slot = 0;
    this.changed = false;
  }

  end(): void {
    if (this.#slot < this.#objects.length) {
      this.changed = true;
      this.#objects.length = this.#rows.length = this.#slot;
    }
    if (this.changed) this.#shapes.keepOnly(this.#rows);
  }

  /** Gives an object the next slot. Call it after anything that may measure its geometry. */
  note(object: Object3D): void {
    const slot = this.#slot++;
    const shapes = this.#shapes;
    const drawable = isDrawable(object);
    const geometry = drawable ? object.geometry : undefined;
    if (
      this.#objects[slot] !== object ||
      shapes.geometries[Math.abs(this.#rows[slot])] !== geometry
    ) {
      const row = geometry ? shapes.rowOf(geometry) : 0;
      this.changed = true;
      this.#objects[slot] = object;
      this.#rows[slot] = drawable && isMesh(object) && isRigid(object) ? row : 0 - row;
    }
    if (this.#rows[slot] > 0) shapes.refresh(this.#rows[slot]);
  }

  /** The first of the objects from `index` on that needs a closer look. It is `meetsPlaced`, unrolled. */
  skipFar(objects: readonly Object3D[], index: number, beam: Beam): number {
    const { x: ox, y: oy, z: oz } = beam.origin;
    const { x: dx, y: dy, z: dz } = beam.direction;
    const { width, spread } = beam;
    const { geometries, balls } = this.#shapes;
    const known = this.#objects;
    const rows = this.#rows;
    let slot = this.#slot;
    const end = Math.min(objects.length, index + known.length - slot);
    for (; index < end; index++, slot++) {
      if (index % BATCH === 1)
        this.#sink[0] = prefetch(objects, index, Math.min(index + BATCH, end));
      const object = objects[index] as MeshLike;
      const row = rows[slot];
      if (row <= 0 || object !== known[slot] || object.geometry !== geometries[row]) break;
      if (object.children.length > 0 || object.morphTargetInfluences !== undefined) break;
      const e = object.matrixWorld.elements;
      const x = balls[4 * row];
      const y = balls[4 * row + 1];
      const z = balls[4 * row + 2];
      const px = e[0] * x + e[4] * y + e[8] * z + e[12] - ox;
      const py = e[1] * x + e[5] * y + e[9] * z + e[13] - oy;
      const pz = e[2] * x + e[6] * y + e[10] * z + e[14] - oz;
      const sx = e[0] * e[0] + e[1] * e[1] + e[2] * e[2];
      const sy = e[4] * e[4] + e[5] * e[5] + e[6] * e[6];
      const sz = e[8] * e[8] + e[9] * e[9] + e[10] * e[10];
      const radius = balls[4 * row + 3] * Math.sqrt(sx + sy + sz) * (1 + SLACK);
      const t = px * dx + py * dy + pz * dz;
      const reach = radius + width + spread * (Math.abs(t) + radius);
      if (!((px * px + py * py + pz * pz) * (1 - SLACK) - t * t > reach * reach)) break;
    }
    this.#slot = slot;
    return index;
  }
}
