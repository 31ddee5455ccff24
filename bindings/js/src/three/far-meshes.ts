// Gets past the plain meshes that a ray misses by three.js's own bounding spheres.
import { Mesh, type Object3D, type Vector3 } from 'three';
import { SLACK } from './beam.js';
import type { MeshLike } from './kinds.js';

/** A method that someone has put in the place of three.js's own does not have its name. */
export function stockMethod({ prototype }: { prototype: Object3D }): unknown {
  const { raycast } = prototype as { raycast: { name: string } };
  return raycast.name === 'raycast' ? raycast : null;
}

const meshMethod = stockMethod(Mesh);

/**
 * The first of the objects from `index` on that is not a childless Mesh outside a ray or a beam.
 * Most objects are, so this is `Beam.meetsPlaced`, unrolled to wait for memory and little else.
 */
export function skipFarMeshes(
  objects: readonly Object3D[],
  index: number,
  ray: { origin: Vector3; direction: Vector3; width?: number; spread?: number },
  spheres: 'all' | 'if frustumCulled',
): number {
  const { origin, direction, width = 0, spread = 0 } = ray;
  const { x: ox, y: oy, z: oz } = origin;
  const length = direction.length();
  const dx = direction.x / length;
  const dy = direction.y / length;
  const dz = direction.z / length;
  const all = spheres === 'all';
  for (; index < objects.length; index++) {
    const object = objects[index] as MeshLike;
    if (object.raycast !== meshMethod || object.children.length > 0) break;
    const sphere = object.geometry.boundingSphere;
    if (!sphere || !(all || object.frustumCulled)) break;
    const e = object.matrixWorld.elements;
    const { x, y, z } = sphere.center;
    const px = e[0] * x + e[4] * y + e[8] * z + e[12] - ox;
    const py = e[1] * x + e[5] * y + e[9] * z + e[13] - oy;
    const pz = e[2] * x + e[6] * y + e[10] * z + e[14] - oz;
    const sx = e[0] * e[0] + e[1] * e[1] + e[2] * e[2];
    const sy = e[4] * e[4] + e[5] * e[5] + e[6] * e[6];
    const sz = e[8] * e[8] + e[9] * e[9] + e[10] * e[10];
    const radius = sphere.radius * Math.sqrt(sx + sy + sz) * (1 + SLACK);
    const t = px * dx + py * dy + pz * dz;
    const reach = radius + width + spread * (Math.abs(t) + radius);
    if (!((px * px + py * py + pz * pz) * (1 - SLACK) - t * t > reach * reach)) break;
  }
  return index;
}
