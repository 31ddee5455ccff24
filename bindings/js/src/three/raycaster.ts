import * as THREE from 'three';
import type { Intersection, Object3D } from 'three';
import { skipFarMeshes, stockMethod } from './far-meshes.js';
import { castBatched, castInstanced, castMesh, castSkinned } from './stand-in/meshes.js';
import { castThin } from './stand-in/thin.js';

/** Does what a class's own `raycast` would. Returns false to leave the object to that after all. */
type Cast<T> = (object: T, raycaster: Raycaster, hits: Intersection[]) => boolean;

function castLevel(lod: THREE.LOD, raycaster: Raycaster, hits: Intersection[]): boolean {
  const centre = new THREE.Vector3().setFromMatrixPosition(lod.matrixWorld);
  const level = lod.getObjectForDistance(raycaster.ray.origin.distanceTo(centre));
  if (level) castOne(level, raycaster, hits);
  return true;
}

const casts = new Map<unknown, Cast<never>>([
  [stockMethod(THREE.Mesh), castMesh],
  [stockMethod(THREE.InstancedMesh), castInstanced],
  [stockMethod(THREE.SkinnedMesh), castSkinned],
  [stockMethod(THREE.BatchedMesh), castBatched],
  [stockMethod(THREE.Points), castThin],
  [stockMethod(THREE.Line), castThin],
  [stockMethod(THREE.LOD), castLevel],
]);

/** Returns what the object's own `raycast` does: false keeps the ray from its children. */
function castOne(object: Object3D, raycaster: Raycaster, hits: Intersection[]): unknown {
  const own = object as { raycast: (raycaster: Raycaster, hits: Intersection[]) => unknown };
  const cast = casts.get(own.raycast) as Cast<Object3D> | undefined;
  return cast?.(object, raycaster, hits) ? undefined : own.raycast(raycaster, hits);
}

function visit(
  objects: readonly Object3D[],
  raycaster: Raycaster,
  hits: Intersection[],
  recursive: boolean,
): void {
  for (let i = 0; (i = skipFarMeshes(objects, i, raycaster.ray, 'all')) < objects.length; i++) {
    const object = objects[i];
    const tested = object.layers.test(raycaster.layers);
    if (tested && castOne(object, raycaster, hits) === false) continue;
    if (recursive && object.children.length > 0) visit(object.children, raycaster, hits, true);
  }
}

const byDistance = (a: Intersection, b: Intersection): number => a.distance - b.distance;

/**
 * three.js's Raycaster, with its rules and its results, only faster. A ray through the edge between
 * two triangles hits once. It keeps nothing itself: all Raycasters share the geometries' indexes.
 */
export class Raycaster extends THREE.Raycaster {
  /** Give only the nearest hit of each object or instance, as with three-mesh-bvh. */
  declare firstHitOnly?: boolean;

  override intersectObject<T extends Object3D>(
    object: Object3D,
    recursive = true,
    intersects: Intersection<T>[] = [],
  ): Intersection<T>[] {
    visit([object], this, intersects, recursive);
    return intersects.sort(byDistance);
  }

  override intersectObjects<T extends Object3D>(
    objects: Object3D[],
    recursive = true,
    intersects: Intersection<T>[] = [],
  ): Intersection<T>[] {
    visit(objects, this, intersects, recursive);
    return intersects.sort(byDistance);
  }
}
