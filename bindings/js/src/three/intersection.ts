// From a Hit to what three.js's Raycaster would have returned.
import { Matrix4, Vector2, Vector3 } from 'three';
import type { Intersection as ThreeIntersection, Object3D } from 'three';
import { RP } from '../generated/abi.js';
import type { Hit, HitKind } from '../index.js';
import { isInstanced, isMesh, isSprite, isWideLine } from './kinds.js';
import type { Copy, Part } from './part.js';
import { strides } from './runs.js';
import { blend, describeTriangle } from './triangle.js';

/** An object, or one instance of an InstancedMesh or a BatchedMesh. */
export interface Target {
  object: Object3D;
  instanceId?: number;
  batchId?: number;
}

/** Raycaster's fields, and a few more. */
export interface Intersection extends ThreeIntersection {
  kind: HitKind;
  /** CSS pixels from the pointer; 0 for what lies under it. */
  pixels: number;
  /** The vertices of an edge, midpoint or line, or one vertex twice. */
  ends?: [number, number];
  /** From a snap to features: the straight run of edges that the hit came from, in world space. */
  feature?: { ends: [Vector3, Vector3]; length: number };
  /** Of a 'center', in world space. The axis is turned to the camera. */
  circle?: { radius: number; axis: Vector3 };
}

/** @internal */
export function targetOf({ part: { object, draw }, index }: Copy): Target {
  if (draw.batchIds) return { object, batchId: draw.batchIds[index] };
  return isInstanced(object) ? { object, instanceId: index } : { object };
}

/** @internal The geometry's own number for one of a part's triangles, segments or points. */
export function primitiveNumber({ draw, mesh }: Part, primitive: number): number {
  return Math.floor(draw.start / strides[draw.mode]) + mesh.primitive(primitive);
}

/** The face of a hit on a cap or on its outline. */
const NO_FACE = RP.NO_FACE >>> 0;

/** @internal */
export const isOnPrimitive = ({ kind, face }: Hit): boolean =>
  kind !== 'object' && face !== NO_FACE;

const sight = new Vector3();
const toObject = new Matrix4();

/** @internal `direction` is the way that the hit is looked at, in world space. */
export function intersectionOf(hit: Hit<Copy>, direction: Vector3): Intersection {
  const { part, index } = hit.tag;
  const { object, mesh, draw } = part;
  const result: Intersection = {
    distance: hit.distance,
    point: new Vector3().fromArray(hit.position),
    object,
    face: null,
    faceIndex: null,
    barycoord: null,
    kind: hit.kind,
    pixels: hit.pixels,
  };
  if (draw.batchIds || isInstanced(object)) Object.assign(result, targetOf(hit.tag));
  if (hit.feature) {
    const { ends, length, radius } = hit.feature;
    result.feature = { ends: [new Vector3(...ends[0]), new Vector3(...ends[1])], length };
    if (hit.kind === 'center') result.circle = { radius, axis: new Vector3(...hit.normal) };
  }
  if (!isOnPrimitive(hit)) return result;
  if (hit.kind !== 'face') result.ends = [mesh.vertex(hit.ends[0]), mesh.vertex(hit.ends[1])];
  if (isSprite(object)) {
    const uv = blend(object, 'uv', part.vertices(hit.corners), hit.barycentric);
    if (uv) result.uv = new Vector2(uv.x, uv.y);
  } else if (draw.mode === 'triangles' && isMesh(object)) {
    result.faceIndex = primitiveNumber(part, hit.primitive);
    describeTriangle(
      result,
      object,
      part.vertices(hit.corners),
      hit.barycentric,
      draw.materialIndex,
      () => sight.copy(direction).transformDirection(part.matrix(index, toObject).invert()),
    );
  } else if (draw.mode === 'points') {
    result.index = mesh.vertex(hit.corners[0]);
  } else if (isWideLine(object)) {
    result.faceIndex = hit.primitive;
    result.pointOnLine = result.point.clone();
  } else {
    result.index = draw.start + strides[draw.mode] * mesh.primitive(hit.primitive);
  }
  return result;
}
