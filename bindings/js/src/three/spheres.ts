// Bounding spheres of vertices, in plain arrays.
import { gather, slice, type Attribute, type Vertices } from './attributes.js';
import { inPieces, type Steps } from './steps.js';

export type Ball = [x: number, y: number, z: number, radius: number];

export type Extent = [x0: number, y0: number, z0: number, x1: number, y1: number, z1: number];

export const emptyExtent = (): Extent => [
  Infinity,
  Infinity,
  Infinity,
  -Infinity,
  -Infinity,
  -Infinity,
];

/** A NaN is passed over. */
export function extend(extent: Extent, positions: Float32Array): Extent {
  let [x0, y0, z0, x1, y1, z1] = extent;
  for (let i = 0; i < positions.length; i += 3) {
    const x = positions[i];
    const y = positions[i + 1];
    const z = positions[i + 2];
    if (x < x0) x0 = x;
    if (x > x1) x1 = x;
    if (y < y0) y0 = y;
    if (y > y1) y1 = y;
    if (z < z0) z0 = z;
    if (z > z1) z1 = z;
  }
  return [x0, y0, z0, x1, y1, z1];
}

export function ballAround([x0, y0, z0, x1, y1, z1]: Extent): Ball {
  const radius = Math.sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2 + (z1 - z0) ** 2) / 2;
  return [(x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2, radius];
}

export function* extentOf(position: Attribute, vertices: Vertices): Steps<Extent> {
  let extent = emptyExtent();
  yield* inPieces(vertices.length, (from, to) => {
    extent = extend(extent, gather(position, 3, slice(vertices, from, to)));
  });
  return extent;
}
