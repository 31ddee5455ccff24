// What three.js's Raycaster says about a triangle that it has hit.
import { Triangle, Vector2, Vector3 } from 'three';
import type { Intersection, Mesh, Object3D } from 'three';
import type { Vec3 } from '../values.js';
import type { Attribute } from './attributes.js';

const triangle = new Triangle();
const sample = new Vector3();

/** An attribute at a point of a triangle, or undefined if the geometry has none of that name. */
export function blend(
  object: Object3D & Pick<Mesh, 'geometry'>,
  name: string,
  corners: Vec3,
  weights: Vec3,
): Vector3 | undefined {
  const attribute = object.geometry.attributes[name] as Attribute | undefined;
  if (!attribute) return undefined;
  const sum = new Vector3();
  for (let i = 0; i < 3; i++) {
    // Where three.js has this method, its Raycaster gives posed attributes too.
    if ('getVertexAttribute' in object)
      (object as Mesh).getVertexAttribute(name, corners[i], sample);
    else sample.fromBufferAttribute(attribute, corners[i]);
    sum.addScaledVector(sample, weights[i]);
  }
  return sum;
}

/** Posed, in object space. The result is good until the next call. */
export function triangleOf(mesh: Mesh, corners: Vec3): Triangle {
  mesh.getVertexPosition(corners[0], triangle.a);
  mesh.getVertexPosition(corners[1], triangle.b);
  mesh.getVertexPosition(corners[2], triangle.c);
  return triangle;
}

/** Adds all of a triangle's fields but `faceIndex`. `sight` gives the ray's way in object space. */
export function describeTriangle(
  result: Intersection,
  mesh: Mesh,
  corners: Vec3,
  weights: Vec3,
  materialIndex: number,
  sight: () => Vector3,
): void {
  const normal = triangleOf(mesh, corners).getNormal(new Vector3());
  result.face = { a: corners[0], b: corners[1], c: corners[2], normal, materialIndex };
  result.barycoord = new Vector3(weights[0], weights[1], weights[2]);
  const uv = blend(mesh, 'uv', corners, weights);
  if (uv) result.uv = new Vector2(uv.x, uv.y);
  const uv1 = blend(mesh, 'uv1', corners, weights);
  if (uv1) result.uv1 = new Vector2(uv1.x, uv1.y);
  const smooth = blend(mesh, 'normal', corners, weights);
  if (smooth) result.normal = smooth.dot(sight()) > 0 ? smooth.negate() : smooth;
}
