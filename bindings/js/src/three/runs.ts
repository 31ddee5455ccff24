// A run of a BufferGeometry's triangles, segments or points, and which of them a beam may meet.
import type { BufferGeometry } from 'three';
import { gather, type Attribute } from './attributes.js';
import type { Beam } from './beam.js';
import { finish, inPieces } from './steps.js';

export type Mode = 'triangles' | 'lines' | 'line-strip' | 'line-loop' | 'points';

export interface Run {
  geometry: BufferGeometry;
  mode: Mode;
  /** In indices, or in vertices where there is no index. */
  start: number;
  count: number;
}

/** How far into the run each primitive moves. */
export const strides = { triangles: 3, lines: 2, 'line-strip': 1, 'line-loop': 1, points: 1 };

const cornerCounts = { triangles: 3, lines: 2, 'line-strip': 2, 'line-loop': 2, points: 1 };

export const positionOf = (geometry: BufferGeometry): Attribute => geometry.attributes['position'];

/** A GLBufferAttribute lives on the GPU alone. */
export function hasPositions(geometry: BufferGeometry): boolean {
  const position = positionOf(geometry) as Attribute | undefined;
  return position !== undefined && !('isGLBufferAttribute' in position);
}

export const keyOf = ({ mode, start, count }: Run): string => `${mode} ${start} ${count}`;

export const isSameRun = (a: Run, b: Run): boolean =>
  a.geometry === b.geometry && a.mode === b.mode && a.start === b.start && a.count === b.count;

export function primitiveCount({ mode, count }: Run): number {
  return mode === 'line-strip' ? Math.max(count - 1, 0) : Math.floor(count / strides[mode]);
}

/** The vertices of some of a run's primitives, one primitive after another. */
export function cornersOf(run: Run, primitives: ArrayLike<number>): Uint32Array {
  const { geometry, mode, start, count } = run;
  const [size, stride, index] = [cornerCounts[mode], strides[mode], geometry.index?.array];
  const corners = new Uint32Array(size * primitives.length);
  for (let i = 0; i < primitives.length; i++) {
    for (let k = 0; k < size; k++) {
      const step = stride * primitives[i] + k;
      const at = start + (step < count ? step : 0);
      corners[size * i + k] = index ? index[at] : at;
    }
  }
  return corners;
}

export function rangeOf(indices: ArrayLike<number>): [first: number, last: number] {
  let [first, last] = [Infinity, -1];
  for (let i = 0; i < indices.length; i++) {
    if (indices[i] < first) first = indices[i];
    if (indices[i] > last) last = indices[i];
  }
  return [first, last];
}

/** The primitives whose corners share no bit of their codes, which begin at vertex `first`. */
function straddlers(
  codes: Uint8Array,
  indices: ArrayLike<number> | undefined,
  first: number,
  { mode }: Run,
  count: number,
): number[] {
  const met: number[] = [];
  const stride = strides[mode];
  const third = cornerCounts[mode] - 1;
  const second = Math.min(third, 1);
  for (let i = 0, at = 0; i < count; i++, at += stride) {
    const outside = indices
      ? codes[indices[at] - first] &
        codes[indices[at + second] - first] &
        codes[indices[at + third] - first]
      : codes[at] & codes[at + second] & codes[at + third];
    if (outside === 0) met.push(i);
  }
  return met;
}

/**
 * Looks at each primitive of a run once, with no copy and no index. The beam is in the geometry's
 * space. A primitive with an index that is out of range counts as met.
 */
export function scan(run: Run, beam: Beam): number[] {
  const { geometry, mode, start, count } = run;
  const position = positionOf(geometry);
  const indices = geometry.index?.array.subarray(start, start + count);
  let [first, last] = indices ? [0, position.count - 1] : [start, start + count - 1];
  if (indices && count < position.count) [first, last] = rangeOf(indices);
  const length = Math.max(Math.min(last + 1, position.count) - first, 0);
  const eachPiece = (work: (positions: Float32Array, from: number) => void): void => {
    finish(
      inPieces(length, (from, to) => {
        work(gather(position, 3, { first: first + from, length: to - from }), from);
      }),
    );
  };
  if (mode === 'points' && !indices) {
    const met: number[] = [];
    eachPiece((positions, from) => {
      beam.pointsMet(positions, from, met);
    });
    return met;
  }
  const codes = new Uint8Array(length);
  eachPiece((positions, from) => {
    beam.outcodes(positions, codes.subarray(from));
  });
  const total = primitiveCount(run);
  if (mode !== 'line-loop') return straddlers(codes, indices, first, run, total);
  return [...straddlers(codes, indices, first, run, total - 1), total - 1];
}
