import { exactly, groups, integer, number } from './arguments.js';
import { copyArray } from './blocks.js';
import { call, check, temporary } from './call.js';
import { statusError } from './errors.js';
import { RP } from './generated/abi.js';
import { DeformableGeometry } from './geometry.js';
import { f32, wasm } from './runtime.js';

/** A geometry of which a few vertices can move cheaply, as under a sculpting brush. */
export abstract class EditableGeometry extends DeformableGeometry {
  readonly #components: number;

  /** @internal `components` is how many numbers each vertex has. */
  protected constructor(kind: string, components: number) {
    super(kind);
    this.#components = components;
  }

  /** As `update`, but reads only the listed vertices, at a cost that grows with their number. */
  updateVertices(values: ArrayLike<number>, vertices: ArrayLike<number>): void {
    const size = this.#components;
    exactly(values, 'the new values', this.values.length);
    const changed = new Float32Array(size * groups(vertices, 'vertices'));
    for (let i = 0; i < vertices.length; i++) {
      const first = size * integer(vertices[i], 'each of vertices');
      if (first >= values.length) throw statusError(RP.ERROR_INDEX);
      for (let k = 0; k < size; k++) {
        changed[size * i + k] = number(values[first + k], 'each of the new values');
      }
    }
    call(() => {
      const geometry = this.writablePointer;
      const list = copyArray(vertices, 'vertices', 'u32', temporary);
      const held = this.values.address / f32.BYTES_PER_ELEMENT;
      for (let i = 0; i < vertices.length; i++) {
        for (let k = 0; k < size; k++) f32[held + size * vertices[i] + k] = changed[size * i + k];
      }
      check(wasm.rp_geometry_update_vertices(geometry, 0, list, vertices.length));
    });
  }
}
