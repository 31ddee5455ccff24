// Checks what a loader made, and makes it fit to draw.
import * as THREE from 'three';

/** A reason to refuse a file, in words for the person who chose it. */
export class Refusal extends Error {}

function checkIndices({ index, attributes }: THREE.BufferGeometry): void {
  const { count } = attributes['position'];
  const bad = index?.array.find((vertex) => vertex >= count);
  if (bad !== undefined) {
    throw new Refusal(`It refers to vertex ${bad}, but has only ${count} vertices.`);
  }
}

/** A scanner writes NaN where it saw nothing. In a mesh, NaN comes of a missing vertex. */
function checkPositions(object: THREE.Object3D, { attributes }: THREE.BufferGeometry): void {
  const { position } = attributes;
  const vertex = new THREE.Vector3();
  const isFinite = (i: number): boolean =>
    Number.isFinite(vertex.fromBufferAttribute(position, i).manhattanLength());
  let good = 0;
  while (good < position.count && !isFinite(good)) good++;
  for (let i = 0; i < position.count; i++) {
    if (isFinite(i)) continue;
    if (!(object instanceof THREE.Points) || good === position.count) {
      throw new Refusal('It refers to a vertex that is missing or is not a number.');
    }
    position.setXYZ(i, position.getX(good), position.getY(good), position.getZ(good));
  }
}

/** WebGL has no doubles. About the model's middle, floats keep even map coordinates exact enough. */
function narrowDoubles(object: THREE.Object3D, geometry: THREE.BufferGeometry): void {
  if (geometry.attributes['position'].array instanceof Float64Array) {
    geometry.computeBoundingBox();
    geometry.boundingBox?.getCenter(object.position);
    geometry.center();
  }
  for (const [name, { array, itemSize }] of Object.entries(geometry.attributes)) {
    if (array instanceof Float64Array) {
      geometry.setAttribute(name, new THREE.Float32BufferAttribute(array, itemSize));
    }
  }
}

export function prepare(model: THREE.Object3D): void {
  model.traverse((object) => {
    const { geometry } = object as Partial<THREE.Mesh>;
    if (!geometry?.hasAttribute('position')) return;
    checkIndices(geometry);
    checkPositions(object, geometry);
    narrowDoubles(object, geometry);
  });
  if (new THREE.Box3().setFromObject(model).isEmpty())
    throw new Refusal('It has no geometry to show.');
}
