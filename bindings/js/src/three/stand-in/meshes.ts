// What `raycast` does for each of three.js's kinds of mesh.
import { BackSide, FrontSide, InstancedMesh, Mesh, SkinnedMesh } from 'three';
import { Matrix4, Plane, Sphere, Vector3 } from 'three';
import type { BatchedMesh, Intersection, Material, Ray } from 'three';
import { RaypickError } from '../../errors.js';
import { RP } from '../../generated/abi.js';
import { Beam } from '../beam.js';
import { batchedDraw, forEachInBatch, rangesOf, type Draw } from '../draws.js';
import { isSkinned } from '../kinds.js';
import { hasPositions, positionOf } from '../runs.js';
import { describeTriangle, triangleOf } from '../triangle.js';
import type { RawHit } from './cast.js';
import { mayMeet, mayMeetBox, rayInto, sphereOf, wanted, type Caster } from './rules.js';
import { castRun } from './surface.js';

const placed = new Matrix4();
const plane = new Plane();
const sphere = new Sphere();
const vector = new Vector3();

type Methods = Partial<
  Record<'getVertexPosition' | 'getVertexAttribute' | '_computeIntersections', unknown>
>;

/** A subclass that moves vertices its own way, or numbers that float32 cannot hold, are not ours. */
function isUnderstood(mesh: Mesh): boolean {
  const own: Methods = mesh;
  const stock: Methods = (isSkinned(mesh) ? SkinnedMesh : Mesh).prototype;
  return (
    own.getVertexPosition === stock.getVertexPosition &&
    own.getVertexAttribute === stock.getVertexAttribute &&
    own._computeIntersections === stock._computeIntersections &&
    (mesh.material as unknown) !== undefined &&
    hasPositions(mesh.geometry) &&
    !(positionOf(mesh.geometry).array instanceof Float64Array)
  );
}

function cullOf({ side }: Material): number {
  if (side === FrontSide) return RP.CULL_BACK;
  return side === BackSide ? RP.CULL_FRONT : 0;
}

/** The core's copy of posed or packed vertices is rounded to float32, where Raycaster's is not. */
function refine(hit: RawHit, mesh: Mesh, matrix: Matrix4, local: Ray, origin: Vector3): void {
  const triangle = triangleOf(mesh, hit.corners);
  const point = local.intersectPlane(triangle.getPlane(plane), new Vector3());
  if (!point || !triangle.getBarycoord(point, vector)) return;
  hit.barycentric = vector.toArray();
  hit.position = point.applyMatrix4(matrix).toArray();
  hit.distance = point.distanceTo(origin);
}

const isOnEdge = ({ barycoord }: Intersection): boolean =>
  !!barycoord && Math.min(barycoord.x, barycoord.y, barycoord.z) < 1e-12;

/** The core merges the hits on an edge within one run, and this those between two materials. */
function isSameSpot(a: Intersection, b: Intersection): boolean {
  const close = Math.abs(a.distance - b.distance) <= 1e-14 * a.distance;
  return close && a.faceIndex !== b.faceIndex && isOnEdge(a) && isOnEdge(b);
}

/** The hits on one placed copy of a mesh. `local` is the ray in its space. */
function castCopy(
  mesh: Mesh,
  draws: readonly Draw[],
  matrix: Matrix4,
  local: Ray,
  raycaster: Caster,
): Intersection[] {
  const posed = isSkinned(mesh) || mesh.morphTargetInfluences !== undefined;
  const rounded = posed || !(positionOf(mesh.geometry).array instanceof Float32Array);
  const found: Intersection[] = [];
  for (const draw of draws) {
    const earlier = found.length > 0 ? found.slice() : undefined;
    for (const hit of castRun(mesh, draw, matrix, cullOf(draw.material), raycaster)) {
      if (rounded) refine(hit, mesh, matrix, local, raycaster.ray.origin);
      const point = new Vector3().fromArray(hit.position);
      const faceIndex = Math.floor(draw.start / 3) + hit.primitive;
      const result: Intersection = { distance: hit.distance, point, object: mesh, faceIndex };
      describeTriangle(
        result,
        mesh,
        hit.corners,
        hit.barycentric,
        draw.materialIndex,
        () => local.direction,
      );
      if (!earlier?.some((other) => isSameSpot(other, result))) found.push(result);
    }
  }
  return wanted(found, raycaster);
}

/** What the core refuses, such as a bad index or a NaN in the ray, is left to three.js. */
function attempt(hits: Intersection[], find: () => void): boolean {
  const before = hits.length;
  try {
    find();
    return true;
  } catch (error) {
    if (!(error instanceof RaypickError || error instanceof TypeError)) throw error;
    hits.length = before;
    return false;
  }
}

function castWhole(
  mesh: Mesh,
  box: SkinnedMesh['boundingBox'],
  raycaster: Caster,
  hits: Intersection[],
): boolean {
  const local = rayInto(raycaster.ray, mesh.matrixWorld);
  if (!local || !mayMeetBox(local, box)) return true;
  return attempt(hits, () => {
    for (const hit of castCopy(
      mesh,
      rangesOf(mesh, mesh.geometry, 'triangles', 'complete'),
      mesh.matrixWorld,
      local,
      raycaster,
    ))
      hits.push(hit);
  });
}

export function castMesh(mesh: Mesh, raycaster: Caster, hits: Intersection[]): boolean {
  const { geometry, matrixWorld } = mesh;
  if (!geometry.boundingSphere && !hasPositions(geometry)) return false;
  if (!mayMeet(raycaster.ray, sphereOf(geometry), matrixWorld, 0)) return true;
  return isUnderstood(mesh) && castWhole(mesh, geometry.boundingBox, raycaster, hits);
}

export function castSkinned(mesh: SkinnedMesh, raycaster: Caster, hits: Intersection[]): boolean {
  if (!isUnderstood(mesh)) return false;
  if (!mesh.boundingSphere) mesh.computeBoundingSphere();
  if (!mayMeet(raycaster.ray, mesh.boundingSphere as Sphere, mesh.matrixWorld, 0)) return true;
  return castWhole(mesh, mesh.boundingBox, raycaster, hits);
}

/** Raycaster would make a missing sphere, which takes longer than a look at each instance. */
function isFar({ boundingSphere, matrixWorld }: InstancedMesh | BatchedMesh, ray: Ray): boolean {
  return !!boundingSphere && !mayMeet(ray, boundingSphere, matrixWorld, 0);
}

/** The instances' matrices are read afresh by each ray, so their moves cost nothing. */
export function castInstanced(
  mesh: InstancedMesh,
  raycaster: Caster,
  hits: Intersection[],
): boolean {
  const { geometry, instanceMatrix, matrixWorld } = mesh;
  const { ray } = raycaster;
  if (isFar(mesh, ray)) return true;
  const plain =
    !mesh.morphTargetInfluences && mesh.getMatrixAt === InstancedMesh.prototype.getMatrixAt;
  if (!plain || !isUnderstood(mesh)) return false;
  const bounds = sphereOf(geometry);
  const met = new Beam(ray.origin, ray.direction)
    .into(matrixWorld)
    .instancesMet(instanceMatrix.array, Math.min(mesh.count, instanceMatrix.count), [
      ...bounds.center.toArray(),
      bounds.radius,
    ]);
  const draws = rangesOf(mesh, mesh.geometry, 'triangles', 'complete');
  return attempt(hits, () => {
    for (const instanceId of met) {
      mesh.getMatrixAt(instanceId, placed);
      const near = mayMeet(ray, bounds, placed.premultiply(matrixWorld), 0);
      const local = near && Number.isFinite(placed.determinant()) && rayInto(ray, placed);
      if (!local || !mayMeetBox(local, geometry.boundingBox)) continue;
      for (const hit of castCopy(mesh, draws, placed, local, raycaster)) {
        hits.push(Object.assign(hit, { instanceId }));
      }
    }
  });
}

export function castBatched(mesh: BatchedMesh, raycaster: Caster, hits: Intersection[]): boolean {
  const { ray } = raycaster;
  if (isFar(mesh, ray)) return true;
  if (Array.isArray(mesh.material) || !isUnderstood(mesh)) return false;
  return attempt(hits, () => {
    forEachInBatch(mesh, (batchId, geometryId) => {
      if (!mesh.getVisibleAt(batchId)) return;
      mesh.getBoundingSphereAt(geometryId, sphere);
      const near = mayMeet(
        ray,
        sphere,
        mesh.getMatrixAt(batchId, placed).premultiply(mesh.matrixWorld),
        0,
      );
      const local = near && rayInto(ray, placed);
      if (!local) return;
      for (const hit of castCopy(mesh, [batchedDraw(mesh, geometryId)], placed, local, raycaster)) {
        hits.push(Object.assign(hit, { batchId }));
      }
    });
  });
}
