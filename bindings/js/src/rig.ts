// Morphing and skinning on the CPU, for meshes that are posed on the GPU.
import { exactly, groups, mistake, options } from './arguments.js';
import { copyArray, type Allocate } from './blocks.js';
import { check, struct, temporary } from './call.js';
import { rp_pose_desc } from './generated/abi.js';
import { setU32, wasm } from './runtime.js';

export interface RigOptions {
  /** For each target, an offset of three numbers for each vertex. */
  morphTargets?: readonly ArrayLike<number>[];
  /** As many joints as weights, the same number (often four) for each vertex. */
  skin?: { joints: ArrayLike<number>; weights: ArrayLike<number> };
}

/** Morph targets are added first, then the skin is blended, as in glTF. */
export interface Pose {
  /** One for each morph target. */
  morphWeights?: ArrayLike<number>;
  /** 16 numbers for each joint: its pose times its inverse bind matrix. */
  jointMatrices?: ArrayLike<number>;
}

/** @internal What a mesh keeps in order to be posed. */
export class Rig {
  readonly #vertexCount: number;
  readonly #rest: number;
  readonly #targetCount: number;
  readonly #targets: number;
  readonly #skin?: { influences: number; joints: number; weights: number };

  constructor(rest: ArrayLike<number>, { morphTargets = [], skin }: RigOptions, hold: Allocate) {
    this.#vertexCount = rest.length / 3;
    this.#rest = copyArray(rest, 'positions', 'f32', hold);
    this.#targetCount = groups(morphTargets, 'morphTargets');
    const targets = Array.from(morphTargets, (target) => {
      exactly(target, 'a morph target', rest.length);
      return copyArray(target, 'a morph target', 'f32', hold);
    });
    this.#targets = copyArray(targets, 'morphTargets', 'u32', hold);
    if (skin === undefined) return;

    options(skin, "a skin's fields", ['joints', 'weights']);
    const count = groups(skin.joints, 'joints');
    const influences = rest.length === 0 ? 4 : count / this.#vertexCount;
    if (influences === 0 || !Number.isInteger(influences)) {
      throw mistake('joints', `as many for each of ${this.#vertexCount} vertices`, skin.joints);
    }
    exactly(skin.weights, 'weights', count);
    this.#skin = {
      influences,
      joints: copyArray(skin.joints, 'joints', 'u16', hold),
      weights: copyArray(skin.weights, 'weights', 'f32', hold),
    };
  }

  /** Returns the posed positions, in memory from `reserve`. */
  pose(pose: Pose, reserve: Allocate): number {
    options(pose, "a pose's fields", ['morphWeights', 'jointMatrices']);
    const { morphWeights, jointMatrices } = pose;
    const desc = struct(rp_pose_desc.SIZEOF);
    setU32(desc, rp_pose_desc.vertex_count, this.#vertexCount);
    setU32(desc, rp_pose_desc.positions, this.#rest);
    if (morphWeights !== undefined) {
      exactly(morphWeights, 'morphWeights', this.#targetCount);
      const weights = copyArray(morphWeights, 'morphWeights', 'f32', temporary);
      setU32(desc, rp_pose_desc.target_count, this.#targetCount);
      setU32(desc, rp_pose_desc.targets, this.#targets);
      setU32(desc, rp_pose_desc.target_weights, weights);
    }
    if (jointMatrices !== undefined) this.#writeSkin(desc, jointMatrices);
    const posed = reserve(12 * this.#vertexCount);
    check(wasm.rp_pose(desc, posed));
    return posed;
  }

  #writeSkin(desc: number, jointMatrices: ArrayLike<number>): void {
    if (!this.#skin) throw new TypeError('jointMatrices need a mesh that was made with a skin');
    const jointCount = groups(jointMatrices, 'jointMatrices', 16);
    if (jointCount === 0) throw mistake('jointMatrices', 'one matrix or more', jointMatrices);
    const matrices = copyArray(jointMatrices, 'jointMatrices', 'f32', temporary);
    setU32(desc, rp_pose_desc.joint_count, jointCount);
    setU32(desc, rp_pose_desc.joint_matrices, matrices);
    setU32(desc, rp_pose_desc.influences, this.#skin.influences);
    setU32(desc, rp_pose_desc.joints, this.#skin.joints);
    setU32(desc, rp_pose_desc.weights, this.#skin.weights);
  }
}
