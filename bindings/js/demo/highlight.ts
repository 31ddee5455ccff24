// Draws picked and selected elements again, over the model.
import type { Intersection, Selected, Target } from 'raypick/three';
import * as THREE from 'three';
import { redraw, scene } from './stage.js';

const color = 0xffb238;
const faces = new THREE.Mesh(
  undefined,
  new THREE.MeshLambertMaterial({
    color,
    emissive: 0x6b4300,
    flatShading: true,
    side: THREE.DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -1,
  }),
);
const lines = new THREE.LineSegments(
  undefined,
  new THREE.LineBasicMaterial({ color, depthTest: false }),
);
const points = new THREE.Points(
  undefined,
  new THREE.PointsMaterial({ color, size: 6, sizeAttenuation: false, depthTest: false }),
);
const layers = { faces, lines, points };
for (const layer of Object.values(layers)) {
  scene.add(Object.assign(layer, { frustumCulled: false, renderOrder: 1 }));
}

type Layer = keyof typeof layers;

const geometryOf = (object: object): THREE.BufferGeometry =>
  (object as Pick<THREE.Mesh, 'geometry'>).geometry;

/** Vertices of one object, to be drawn as triangles, segments or points. */
export interface Patch extends Target {
  layer: Layer;
  vertices: ArrayLike<number>;
}

export function patchOf({ faces: elements = new Uint32Array(), ...target }: Selected): Patch {
  const { object } = target;
  const { index, attributes } = geometryOf(object);
  const layer =
    object instanceof THREE.Line ? 'lines' : object instanceof THREE.Points ? 'points' : 'faces';
  const size = { faces: 3, lines: 2, points: 1 }[layer];
  const step = layer === 'lines' && !(object instanceof THREE.LineSegments) ? 1 : size;
  const end = (index ?? attributes['position']).count;
  const vertices = new Uint32Array(size * elements.length).map((_, i) => {
    const at = (step * elements[Math.floor(i / size)] + (i % size)) % end;
    return index ? index.getX(at) : at;
  });
  return { ...target, layer, vertices };
}

function writePatch(patch: Patch, origin: THREE.Vector3, out: Float32Array, at: number): void {
  const { object, instanceId, vertices } = patch;
  const matrix = new THREE.Matrix4();
  if (object instanceof THREE.InstancedMesh) object.getMatrixAt(instanceId ?? 0, matrix);
  matrix.premultiply(object.matrixWorld);
  const { position } = geometryOf(object).attributes;
  const vertex = new THREE.Vector3();
  for (let i = 0; i < vertices.length; i++) {
    if (object instanceof THREE.Mesh) object.getVertexPosition(vertices[i], vertex);
    else vertex.fromBufferAttribute(position, vertices[i]);
    vertex
      .applyMatrix4(matrix)
      .sub(origin)
      .toArray(out, at + 3 * i);
  }
}

export function highlight(patches: readonly Patch[]): void {
  for (const [name, layer] of Object.entries(layers)) {
    const own = patches.filter((patch) => patch.layer === name);
    const positions = new Float32Array(own.reduce((sum, p) => sum + 3 * p.vertices.length, 0));
    // Near an origin of their own, floats are exact enough wherever the model is.
    own.at(0)?.object.getWorldPosition(layer.position);
    let at = 0;
    for (const patch of own) {
      writePatch(patch, layer.position, positions, at);
      at += 3 * patch.vertices.length;
    }
    layer.geometry.dispose();
    layer.geometry = new THREE.BufferGeometry();
    layer.geometry.setAttribute('position', new THREE.BufferAttribute(positions, 3));
  }
  redraw();
}

/** Draws the whole straight edge that a snap came from, or the circle about a centre. */
export function highlightFeature({ point, feature, circle }: Intersection): void {
  highlight([]);
  lines.position.copy(point);
  if (circle) {
    const disc = new THREE.CircleGeometry(circle.radius, 96).lookAt(circle.axis);
    lines.geometry = new THREE.EdgesGeometry(disc);
  } else if (feature) {
    const ends = feature.ends.map((end) => end.clone().sub(point));
    lines.geometry = new THREE.BufferGeometry().setFromPoints(ends);
  }
}
