// From an Outline to three.js's objects and vectors.
import { Vector3 } from 'three';
import type { Outline } from '../index.js';
import { targetOf, type Target } from './intersection.js';
import type { Copy } from './part.js';

/** Where a plane cuts one object, or one material of it. */
export interface Section extends Target {
  solid: boolean;
  length: number;
  /** Of a solid, less its holes; otherwise 0. */
  area: number;
  /** In world space. The first point of a closed loop is not repeated. */
  loops: { closed: boolean; points: Vector3[] }[];
}

/** @internal */
export function sectionOf({ tag, solid, length, area, loops }: Outline<Copy>): Section {
  const converted = loops.map(({ closed, points }) => ({
    closed,
    points: Array.from({ length: points.length / 3 }, (_, i) =>
      new Vector3().fromArray(points, 3 * i),
    ),
  }));
  return { ...targetOf(tag), solid, length, area, loops: converted };
}
