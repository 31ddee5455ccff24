// By their flags and not by `instanceof`, as three.js does: a page may hold two copies of it.
import type * as THREE from 'three';
import type { LineSegments2 } from 'three/addons/lines/LineSegments2.js';

export type Drawable = THREE.Mesh | THREE.Line | THREE.Points | THREE.Sprite;

/** For tight loops, which read a Mesh's fields once they know by other means that it is one. */
export type MeshLike = THREE.Object3D & Pick<THREE.Mesh, 'geometry' | 'morphTargetInfluences'>;

export interface ClippingGroup {
  enabled: boolean;
  clippingPlanes: THREE.Plane[];
  clipIntersection: boolean;
}

export const isMesh = (object: object): object is THREE.Mesh => 'isMesh' in object;
export const isLine = (object: object): object is THREE.Line => 'isLine' in object;
export const isPoints = (object: object): object is THREE.Points => 'isPoints' in object;
export const isSprite = (object: object): object is THREE.Sprite => 'isSprite' in object;
export const isSkinned = (object: object): object is THREE.SkinnedMesh => 'isSkinnedMesh' in object;
export const isBatched = (object: object): object is THREE.BatchedMesh => 'isBatchedMesh' in object;
export const isWideLine = (object: object): object is LineSegments2 => 'isLineSegments2' in object;
export const isInstanced = (object: object): object is THREE.InstancedMesh =>
  'isInstancedMesh' in object;
export const isClippingGroup = (object: object): object is ClippingGroup =>
  'isClippingGroup' in object;
export const isDrawable = (object: object): object is Drawable =>
  isMesh(object) || isLine(object) || isPoints(object) || isSprite(object);

/** One copy of its geometry is drawn, at its matrix, with the vertices where the geometry has them. */
export const isRigid = (object: Drawable): boolean =>
  !(isInstanced(object) || isSkinned(object) || isBatched(object) || isWideLine(object)) &&
  !isSprite(object) &&
  !object.morphTargetInfluences;
