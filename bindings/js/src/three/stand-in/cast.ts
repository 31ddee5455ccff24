// One ray against one placed mesh. It calls the core directly, since the Scene class would bring
// every other query into this bundle's WebAssembly.
import type { Matrix4 } from 'three';
import { call, check, struct, temporary } from '../../call.js';
import { rp_hit, rp_object, Sizeof } from '../../generated/abi.js';
import { read_rp_hit } from '../../generated/readers.js';
import { getU32, getU64, setU32, wasm } from '../../runtime.js';
import { writeNumbers, writeRay } from '../../values.js';
import type { RunMesh } from '../run-mesh.js';
import type { Caster } from './rules.js';

export type RawHit = ReturnType<typeof read_rp_hit>;

function create(make: (host: number, result: number) => number): number {
  return call(() => {
    const result = temporary(Sizeof.POINTER);
    check(make(0, result));
    return getU32(result);
  });
}

const scene = create(wasm.rp_scene_create);
const list = create(wasm.rp_hit_list_create);

function hitsAlong({ ray: { origin, direction }, near, far, firstHitOnly }: Caster): RawHit[] {
  const length = direction.length();
  const ray = writeRay({
    origin: origin.toArray(),
    direction: direction.toArray(),
    tMin: Math.max(near, 0) / length,
    tMax: far / length,
  });
  if (firstHitOnly) {
    const hit = struct(rp_hit.SIZEOF);
    check(wasm.rp_js_cast_nearest(scene, ray, hit));
    return getU64(hit, rp_hit.object) === 0 ? [] : [read_rp_hit(hit)];
  }
  check(wasm.rp_cast_all(scene, ray, 0, list));
  const hits = [];
  const count = wasm.rp_hit_list_count(list);
  for (let i = 0; i < count; i++) hits.push(read_rp_hit(wasm.rp_hit_list_at(list, i)));
  return hits;
}

/**
 * `cull` holds an object's flags for the side to pass through. `scans` is how many rays in a row
 * have had to do without the mesh's index, which is built once waiting for it is the lesser cost.
 */
export function cast(
  mesh: RunMesh,
  matrix: Matrix4,
  cull: number,
  raycaster: Caster,
  scans = 0,
): RawHit[] {
  return call(() => {
    const object = struct(rp_object.SIZEOF);
    setU32(object, rp_object.flags, cull);
    setU32(object, rp_object.geometry, mesh.pointer);
    writeNumbers(object + rp_object.transform, matrix.elements, 16, 'matrixWorld');
    const result = temporary(Sizeof.ID);
    check(wasm.rp_scene_add(scene, object, result));
    const id = BigInt(getU64(result));
    try {
      if (scans > 0 && wasm.rp_scene_should_build(scene, scans)) mesh.build();
      return hitsAlong(raycaster);
    } finally {
      wasm.rp_scene_remove(scene, id);
    }
  });
}
