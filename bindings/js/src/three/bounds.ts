// A ball about each geometry's vertices, for ruling objects out before anything is copied.
import type { BufferGeometry } from 'three';
import { versionOf, type Attribute } from './attributes.js';
import { positionOf } from './runs.js';
import { ballAround, extentOf, type Ball } from './spheres.js';
import { advance, type Steps } from './steps.js';

export class Bounds {
  /** Undefined until it is measured. */
  ball: Ball | undefined;
  readonly #position: Attribute;
  readonly #version: number;
  #measuring: Steps | undefined;

  constructor(readonly geometry: BufferGeometry) {
    this.#position = positionOf(geometry);
    this.#version = versionOf(this.#position);
  }

  get current(): boolean {
    const position = this.#position;
    return positionOf(this.geometry) === position && versionOf(position) === this.#version;
  }

  measure(hasTime: () => boolean = () => true): Ball | undefined {
    if (!this.ball && advance((this.#measuring ??= this.#steps()), hasTime)) {
      this.#measuring = undefined;
    }
    return this.ball;
  }

  *#steps(): Steps {
    const position = this.#position;
    this.ball = ballAround(yield* extentOf(position, { first: 0, length: position.count }));
  }
}

const known = new WeakMap<BufferGeometry, Bounds>();

/** Its last bounds, current or not, if it has ever had any. */
export const lastBoundsOf = (geometry: BufferGeometry): Bounds | undefined => known.get(geometry);

/** For a geometry that has positions. */
export function boundsOf(geometry: BufferGeometry): Bounds {
  let bounds = known.get(geometry);
  if (!bounds?.current) known.set(geometry, (bounds = new Bounds(geometry)));
  return bounds;
}
