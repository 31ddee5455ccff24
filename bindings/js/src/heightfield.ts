import { exactly, integer, options } from './arguments.js';
import { struct } from './call.js';
import { EditableGeometry } from './editable.js';
import { rp_heightfield_desc } from './generated/abi.js';
import { indexFlags, indexKeys, type IndexOptions } from './geometry.js';
import { setU32, wasm } from './runtime.js';

export interface HeightfieldOptions extends IndexOptions {
  /** Vertex `row * columns + column` lies at (column, height, row). A NaN makes a hole. */
  heights: ArrayLike<number>;
  /** Of vertices: two or more each. */
  columns: number;
  rows: number;
}

const keys = ['heights', 'columns', 'rows', ...indexKeys];

/** A grid of heights, with no triangles stored. The object's transform gives the spacing. */
export class Heightfield extends EditableGeometry {
  constructor(field: HeightfieldOptions) {
    super('Heightfield', 1);
    options(field, "a heightfield's options", keys);
    const { heights, columns, rows } = field;
    exactly(heights, 'heights', integer(columns, 'columns', 2) * integer(rows, 'rows', 2));
    this.create((result) => {
      const desc = struct(rp_heightfield_desc.SIZEOF);
      setU32(desc, rp_heightfield_desc.flags, indexFlags(field));
      setU32(desc, rp_heightfield_desc.columns, columns);
      setU32(desc, rp_heightfield_desc.rows, rows);
      setU32(desc, rp_heightfield_desc.heights, this.holdValues(heights, 'heights'));
      return wasm.rp_heightfield_create(desc, result);
    });
  }
}
