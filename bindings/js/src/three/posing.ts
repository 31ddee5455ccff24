// Morph targets and skeletons, in the form that `Mesh.pose` takes.
import { Matrix4, type BufferGeometry, type SkinnedMesh } from 'three';
import type { RigOptions } from '../rig.js';
import { gather, type Attribute, type Vertices } from './attributes.js';
import { isSkinned, type Drawable } from './kinds.js';

/** The attributes that an object's pose acts through. */
export interface Rigging {
  targets: Attribute[];
  skin: [joints: Attribute, weights: Attribute] | [];
}

export function riggingOf(object: Drawable, geometry: BufferGeometry): Rigging | undefined {
  const morphs = 'morphTargetInfluences' in object && object.morphTargetInfluences;
  const targets = morphs ? geometry.morphAttributes.position : undefined;
  const bones = isSkinned(object) && (object as Partial<SkinnedMesh>).skeleton?.bones.length;
  if (!targets && !bones) return undefined;
  const { skinIndex, skinWeight } = geometry.attributes as Partial<Record<string, Attribute>>;
  return {
    targets: targets ?? [],
    skin: bones && skinIndex && skinWeight ? [skinIndex, skinWeight] : [],
  };
}

export function rigOptions(
  { targets, skin }: Rigging,
  geometry: BufferGeometry,
  vertices: Vertices,
  rest: Float32Array,
): RigOptions {
  const morphTargets = targets.map((target) => {
    const values = gather(target, 3, vertices);
    return geometry.morphTargetsRelative ? values : values.map((value, i) => value - rest[i]);
  });
  if (skin.length === 0) return { morphTargets };
  const weights = gather(skin[1], 4, vertices);
  // Files leave any number in a slot that has no weight.
  const joints = Uint16Array.from(gather(skin[0], 4, vertices), (j, i) => (weights[i] ? j : 0));
  return { morphTargets, skin: { joints, weights } };
}

const joint = new Matrix4();

function jointMatricesOf({ skeleton, bindMatrix, bindMatrixInverse }: SkinnedMesh): Float32Array {
  const matrices = new Float32Array(16 * skeleton.bones.length);
  skeleton.bones.forEach((bone, i) => {
    joint.multiplyMatrices(bindMatrixInverse, bone.matrixWorld);
    joint
      .multiply(skeleton.boneInverses[i])
      .multiply(bindMatrix)
      .toArray(matrices, 16 * i);
  });
  return matrices;
}

export interface CurrentPose {
  morphWeights: Float32Array;
  jointMatrices?: Float32Array;
}

export function poseOf(object: Drawable, { targets, skin }: Rigging): CurrentPose {
  const influences = 'morphTargetInfluences' in object ? object.morphTargetInfluences : undefined;
  return {
    morphWeights: Float32Array.from(targets, (_, i) => influences?.[i] ?? 0),
    jointMatrices: skin.length > 0 && isSkinned(object) ? jointMatricesOf(object) : undefined,
  };
}

export function samePose(a: CurrentPose, b: CurrentPose): boolean {
  const same = (left?: Float32Array, right?: Float32Array): boolean =>
    left?.length === right?.length && (left?.every((value, i) => value === right?.[i]) ?? true);
  return same(a.morphWeights, b.morphWeights) && same(a.jointMatrices, b.jointMatrices);
}
