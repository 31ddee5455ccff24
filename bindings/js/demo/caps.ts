// Draws the cuts that a level clipping plane makes, which WebGL leaves hollow.
import type { Section, Target } from 'raypick/three';
import * as THREE from 'three';
import { modelSize, redraw, scene } from './stage.js';

const plain = new THREE.MeshBasicMaterial({ color: 0xd9645c, side: THREE.DoubleSide });
const picked = new THREE.MeshBasicMaterial({ color: 0xffb238, side: THREE.DoubleSide });
const caps = new Map<Section, THREE.Mesh>();

function capOf({ loops }: Section): THREE.Mesh {
  // Near an origin of their own, floats are exact enough wherever the model is.
  const [origin] = loops[0].points;
  const outline = new THREE.ShapePath();
  outline.subPaths = loops.map(
    ({ points }) =>
      new THREE.Path(points.map(({ x, z }) => new THREE.Vector2(x - origin.x, z - origin.z))),
  );
  const cap = new THREE.Mesh(
    new THREE.ShapeGeometry(outline.toShapes()).rotateX(Math.PI / 2),
    plain,
  );
  // A little below the plane, or the plane would cut it away too.
  cap.position.copy(origin).y -= modelSize() / 10000;
  return cap;
}

export function showCaps(sections: readonly Section[]): void {
  for (const cap of caps.values()) cap.removeFromParent().geometry.dispose();
  caps.clear();
  for (const section of sections) if (section.area > 0) caps.set(section, capOf(section));
  for (const cap of caps.values()) scene.add(cap);
  redraw();
}

/** Lights up the cap of one object, or of none, and returns its section. */
export function highlightCap(target: Target | null): Section | undefined {
  const found = [...caps.keys()].find(
    ({ object, instanceId }) => object === target?.object && instanceId === target.instanceId,
  );
  for (const [section, cap] of caps) cap.material = section === found ? picked : plain;
  redraw();
  return found;
}
