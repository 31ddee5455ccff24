// An index for points and segments within a distance of a ray, which the core has no query for.
// They are sorted along a Morton curve, and each short stretch of that order gets a ball.
import { gather, Stamp } from '../attributes.js';
import type { Beam } from '../beam.js';
import { cornersOf, positionOf, primitiveCount, type Run } from '../runs.js';
import { ballAround, emptyExtent, extend, extentOf } from '../spheres.js';
import { advance, inPieces, timer, type Steps } from '../steps.js';
import type { Entry } from './cache.js';

/** Primitives under one ball. A piece of `inPieces` holds a whole number of them. */
const CLUSTER = 64;
const BITS = 6;
const CELLS = 1 << BITS;

/** Each cell's number, with two zeros after each of its bits. */
const spread = Uint32Array.from({ length: CELLS }, (_, cell) =>
  parseInt(cell.toString(2).replace(/\d/g, '00$&'), 2),
);

function range(from: number, to: number): Uint32Array {
  const numbers = new Uint32Array(to - from);
  for (let i = 0; i < numbers.length; i++) numbers[i] = from + i;
  return numbers;
}

export class Clusters implements Entry {
  /** Milliseconds that the last scan of these same vertices took. */
  scanTime: number | undefined;
  readonly #index: Stamp;
  readonly #position: Stamp;
  #building: Steps | undefined = this.#build();
  #order = new Uint32Array();
  #balls = new Float64Array();

  constructor(readonly run: Run) {
    this.#index = new Stamp(run.geometry.index);
    this.#position = new Stamp(positionOf(run.geometry));
  }

  get current(): boolean {
    const { geometry } = this.run;
    return this.#index.matches(geometry.index) && this.#position.matches(positionOf(geometry));
  }

  get built(): boolean {
    return !this.#building;
  }

  work(milliseconds: number): boolean {
    if (!this.current) return true;
    if (this.#building && advance(this.#building, timer(milliseconds))) this.#building = undefined;
    return this.built;
  }

  dispose(): void {
    // All that it holds is the garbage collector's.
  }

  /** Once it is built: the primitives that the beam may meet. */
  met(beam: Beam): Uint32Array {
    const [order, balls] = [this.#order, this.#balls];
    const firsts: number[] = [];
    for (let at = 0; at < balls.length; at += 4) {
      if (beam.meets(balls[at], balls[at + 1], balls[at + 2], balls[at + 3])) {
        firsts.push((CLUSTER * at) / 4);
      }
    }
    const met = new Uint32Array(CLUSTER * firsts.length);
    let count = 0;
    for (const first of firsts) {
      const cluster = order.subarray(first, first + CLUSTER);
      met.set(cluster, count);
      count += cluster.length;
    }
    return met.subarray(0, count);
  }

  #positionsOf(primitives: Uint32Array): Float32Array {
    return gather(positionOf(this.run.geometry), 3, cornersOf(this.run, primitives));
  }

  *#build(): Steps {
    const total = primitiveCount(this.run);
    const position = positionOf(this.run.geometry);
    const [x, y, z, x1, y1, z1] = yield* extentOf(position, { first: 0, length: position.count });
    const scale = (CELLS - 1) / Math.max(x1 - x, y1 - y, z1 - z);
    const cell = (offset: number): number => spread[(offset * scale) & (CELLS - 1)];

    // A counting sort by the cell of each primitive's first corner.
    const keys = new Uint32Array(total);
    const starts = new Uint32Array(CELLS ** 3 + 1);
    yield* inPieces(total, (from, to) => {
      const values = this.#positionsOf(range(from, to));
      for (let i = from, at = 0, step = values.length / (to - from); i < to; i++, at += step) {
        keys[i] =
          cell(values[at] - x) | (cell(values[at + 1] - y) << 1) | (cell(values[at + 2] - z) << 2);
        starts[keys[i] + 1]++;
      }
    });
    for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
    const order = new Uint32Array(total);
    yield* inPieces(total, (from, to) => {
      for (let i = from; i < to; i++) order[starts[keys[i]]++] = i;
    });

    const balls = new Float64Array(4 * Math.ceil(total / CLUSTER));
    yield* inPieces(total, (from, to) => {
      const values = this.#positionsOf(order.subarray(from, to));
      const step = (CLUSTER * values.length) / (to - from);
      for (let at = 0, ball = (4 * from) / CLUSTER; at < values.length; at += step, ball += 4) {
        balls.set(ballAround(extend(emptyExtent(), values.subarray(at, at + step))), ball);
      }
    });
    [this.#order, this.#balls] = [order, balls];
  }
}
