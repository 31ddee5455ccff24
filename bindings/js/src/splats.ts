import { exactly, groups, integer, options } from './arguments.js';
import { copyArray } from './blocks.js';
import { struct } from './call.js';
import { rp_splats_desc } from './generated/abi.js';
import { DeformableGeometry, indexFlags, type IndexOptions } from './geometry.js';
import { setU32, wasm } from './runtime.js';

export interface SplatsOptions extends Pick<IndexOptions, 'deferIndex'> {
  /** x, y, z of each centre. */
  positions: ArrayLike<number>;
  /** Three standard deviations for each, not their logarithms. */
  deviations: ArrayLike<number>;
  /** A quaternion w, x, y, z for each, of any length but zero. */
  rotations: ArrayLike<number>;
  /** From 0 to 1, not logits. */
  opacities: ArrayLike<number>;
}

const keys = ['positions', 'deviations', 'rotations', 'opacities', 'deferIndex'];

/** Gaussian splats. A ray hits the one at which it has lost half its light. */
export class Splats extends DeformableGeometry {
  constructor(splats: SplatsOptions) {
    super('Splats');
    options(splats, 'the options of splats', keys);
    const count = integer(groups(splats.positions, 'positions', 3), 'the number of splats');
    const copy = (name: 'deviations' | 'rotations' | 'opacities', size: number): number => {
      exactly(splats[name], name, size * count);
      return copyArray(splats[name], name, 'f32', this.hold);
    };
    this.create((result) => {
      const desc = struct(rp_splats_desc.SIZEOF);
      setU32(desc, rp_splats_desc.flags, indexFlags(splats));
      setU32(desc, rp_splats_desc.count, count);
      setU32(desc, rp_splats_desc.positions, this.holdValues(splats.positions, 'positions'));
      setU32(desc, rp_splats_desc.deviations, copy('deviations', 3));
      setU32(desc, rp_splats_desc.rotations, copy('rotations', 4));
      setU32(desc, rp_splats_desc.opacities, copy('opacities', 1));
      return wasm.rp_splats_create(desc, result);
    });
  }
}
