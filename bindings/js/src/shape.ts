import { choice, number, options, record } from './arguments.js';
import { struct } from './call.js';
import { RP, rp_shape_desc, rp_vec3 } from './generated/abi.js';
import { Geometry } from './geometry.js';
import { setF64, setU32, wasm } from './runtime.js';
import { writeNumbers, type Vec3Like } from './values.js';

/** Centred on the origin, with the axis along Y. */
export type ShapeOptions =
  | { kind: 'box'; halfSize: Vec3Like }
  | { kind: 'sphere'; radius: number }
  /** A capsule's `halfHeight` reaches the centre of each cap. */
  | { kind: 'capsule' | 'cylinder'; radius: number; halfHeight: number }
  /** y = 0, facing +Y. Endless without `halfSize`, whose y is not used. */
  | { kind: 'plane'; halfSize?: Vec3Like };

const kinds = {
  box: { code: RP.SHAPE_BOX, keys: ['kind', 'halfSize'] },
  sphere: { code: RP.SHAPE_SPHERE, keys: ['kind', 'radius'] },
  capsule: { code: RP.SHAPE_CAPSULE, keys: ['kind', 'radius', 'halfHeight'] },
  cylinder: { code: RP.SHAPE_CYLINDER, keys: ['kind', 'radius', 'halfHeight'] },
  plane: { code: RP.SHAPE_PLANE, keys: ['kind', 'halfSize'] },
};

function describe(shape: ShapeOptions): number {
  record(shape, "a shape's options");
  const { code, keys } = choice(shape.kind, 'kind', kinds);
  options(shape, `a ${shape.kind}'s options`, keys);
  const desc = struct(rp_shape_desc.SIZEOF);
  const halfSize = desc + rp_shape_desc.half_size;
  setU32(desc, rp_shape_desc.kind, code);
  if (shape.kind === 'box') {
    writeNumbers(halfSize, shape.halfSize, 3, 'halfSize');
  } else if (shape.kind === 'plane') {
    writeNumbers(halfSize, shape.halfSize ?? [0, 0, 0], 3, 'halfSize');
  } else {
    setF64(desc, rp_shape_desc.radius, number(shape.radius, 'radius'));
    if (shape.kind !== 'sphere')
      setF64(halfSize, rp_vec3.y, number(shape.halfHeight, 'halfHeight'));
  }
  return desc;
}

/** An analytic shape, with no triangles. */
export class Shape extends Geometry {
  constructor(shape: ShapeOptions) {
    super('Shape');
    this.create((result) => wasm.rp_shape_create(describe(shape), result));
  }
}
