// Sections, and the borders of open meshes.
import { call, check, struct, temporary } from './call.js';
import { rp_loop, rp_outline, Sizeof } from './generated/abi.js';
import { read_rp_loop, read_rp_outline } from './generated/readers.js';
import type { Tags } from './hit.js';
import { f64, getU32, u32, wasm } from './runtime.js';

/** A polyline in world space. */
export interface Loop {
  /** Its last point is joined to its first, which is not repeated. */
  closed: boolean;
  length: number;
  /** x, y, z for each point. */
  points: Float64Array;
  /** For each point, the triangle that the segment from there lies on, or 0xffffffff on a cap. */
  primitives: Uint32Array;
}

/** All the loops of one object. */
export interface Outline<Tag = unknown> {
  object: number;
  tag: Tag;
  solid: boolean;
  length: number;
  /** Of a solid's section, less its holes; otherwise 0. */
  area: number;
  loops: Loop[];
}

function readLoop(list: number, index: number): Loop {
  return call(() => {
    const address = struct(rp_loop.SIZEOF);
    check(wasm.rp_outline_list_loop(list, index, address));
    const { closed, length, pointCount, points, primitives } = read_rp_loop(address);
    return {
      closed: closed !== 0,
      length,
      points: f64.slice(points >>> 3, (points >>> 3) + 3 * pointCount),
      primitives: u32.slice(primitives >>> 2, (primitives >>> 2) + pointCount),
    };
  });
}

/** @internal `query` fills a list, and returns its status. */
export function findOutlines<Tag>(
  tags: Tags<Tag>,
  query: (list: number) => number,
): Outline<Tag>[] {
  return call(() => {
    const [result, address] = [temporary(Sizeof.POINTER), struct(rp_outline.SIZEOF)];
    check(wasm.rp_outline_list_create(0, result));
    const list = getU32(result);
    try {
      check(query(list));
      return Array.from({ length: wasm.rp_outline_list_count(list) }, (_, index) => {
        check(wasm.rp_outline_list_get(list, index, address));
        const { object, solid, length, area, firstLoop, loopCount } = read_rp_outline(address);
        const loops = Array.from({ length: loopCount }, (_, i) => readLoop(list, firstLoop + i));
        return { object, tag: tags.tagOf(object), solid: solid !== 0, length, area, loops };
      });
    } finally {
      wasm.rp_outline_list_destroy(list);
    }
  });
}
