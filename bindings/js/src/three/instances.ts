// Finds which instances of an InstancedMesh differ from their copies in the Scene.
import { Matrix4, type InstancedMesh } from 'three';
import { Stamp } from './attributes.js';
import { withRoom, type Pass } from './pass.js';
import type { Beam } from './beam.js';
import type { Part } from './part.js';

/** How many instances that it cannot meet a query brings up to date, while more keep changing. */
const ALLOWANCE = 64;
/** The same once they have stopped. */
const CATCHING_UP = 1024;

const placed = new Matrix4();

/** Two floats to a number, which halves the comparisons. */
function pairsOf(array: ArrayLike<number>): Float64Array {
  const aligned = array instanceof Float32Array && array.byteOffset % 8 === 0;
  const { buffer, byteOffset, length } = aligned ? array : Float32Array.from(array);
  return new Float64Array(buffer, byteOffset, length >> 1);
}

/** The first instance from `index` on that has no id or has changed, or `ids.length`. */
function nextChanged(now: Float64Array, then: Float64Array, ids: number[], index: number): number {
  for (let at = 8 * index; index < ids.length; index++, at += 8) {
    const same =
      ids[index] !== 0 &&
      now[at] === then[at] &&
      now[at + 1] === then[at + 1] &&
      now[at + 2] === then[at + 2] &&
      now[at + 3] === then[at + 3] &&
      now[at + 4] === then[at + 4] &&
      now[at + 5] === then[at + 5] &&
      now[at + 6] === then[at + 6] &&
      now[at + 7] === then[at + 7];
    if (!same) break;
  }
  return index;
}

export class Instances {
  #stamp = new Stamp(undefined);
  readonly #matrixWorld = new Matrix4();
  /** Each instance's matrix when it was last placed. */
  #kept: Float64Array = new Float64Array(0);
  #count = 0;
  #behind = false;

  constructor(private readonly mesh: InstancedMesh) {}

  /** Places what has changed. If many have, a query leaves those that it cannot meet for later. */
  follow(part: Part, pass: Pass): void {
    const first = this.#count === 0;
    const changed = this.#takeChanges(part);
    if (!changed && !this.#behind) return;
    this.#behind = false;
    const { ids } = part;
    const [now, kept] = [pairsOf(this.mesh.instanceMatrix.array), this.#kept];
    const place = (index: number): void => {
      part.place(index, pass);
      for (let at = 8 * index; at < 8 * index + 8; at++) kept[at] = now[at];
    };
    const { beam } = pass;
    const culls = beam && !this.mesh.morphTargetInfluences;
    if (culls && first && ids.length > CATCHING_UP) {
      for (const index of this.#met(beam, pass)) place(index);
      this.#behind = true;
      return;
    }
    let allowance = culls ? (changed ? ALLOWANCE : CATCHING_UP) : Infinity;
    let matters: ((index: number) => boolean) | undefined;
    let added = 0;
    for (let i = 0; (i = nextChanged(now, kept, ids, i)) < ids.length; i++) {
      const waits =
        --allowance < 0
          ? !(matters ??= this.#mattering(part, pass))(i)
          : ids[i] === 0 && ++added % 256 === 0 && !pass.hasTime();
      if (waits) {
        this.#behind = true;
        if (beam) continue;
        return;
      }
      place(i);
    }
  }

  #forget(): void {
    for (let at = 0; at < 8 * this.#count; at += 8) this.#kept[at] = NaN;
    this.#behind = true;
  }

  #takeChanges({ ids }: Part): boolean {
    const { instanceMatrix, matrixWorld } = this.mesh;
    const moved = !this.#matrixWorld.equals(matrixWorld);
    if (!moved && this.#count === ids.length && this.#stamp.matches(instanceMatrix)) return false;
    if (moved) this.#forget();
    this.#matrixWorld.copy(matrixWorld);
    this.#stamp = new Stamp(instanceMatrix);
    this.#count = ids.length;
    this.#kept = withRoom(this.#kept, 8 * ids.length);
    return true;
  }

  #met(beam: Beam, { culler }: Pass): number[] {
    const { geometry, instanceMatrix, matrixWorld } = this.mesh;
    const ball = culler.ballOf(geometry, this.mesh);
    return beam.into(matrixWorld).instancesMet(instanceMatrix.array, this.#count, ball);
  }

  /** For ascending indices: whether the beam may meet that instance where it is, or where it was. */
  #mattering(part: Part, pass: Pass): (index: number) => boolean {
    const { beam, culler } = pass;
    if (!beam) return () => true;
    const [x, y, z, radius] = culler.ballOf(this.mesh.geometry, this.mesh);
    const { ids } = part;
    const met = this.#met(beam, pass);
    let next = 0;
    return (index) => {
      while (next < met.length && met[next] < index) next++;
      if (next < met.length && met[next] === index) return true;
      return (
        ids[index] !== 0 && beam.meetsPlaced(part.matrix(index, placed).elements, x, y, z, radius)
      );
    };
  }
}
