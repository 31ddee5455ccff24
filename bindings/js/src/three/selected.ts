// From a Selection to three.js's objects and numbering.
import type { Object3D } from 'three';
import type { Selection } from '../index.js';
import { primitiveNumber, targetOf, type Target } from './intersection.js';
import type { Mirror } from './mirror.js';
import type { Copy } from './part.js';

export interface Selected extends Target {
  /** With `what: 'faces'`: triangles, numbered as `faceIndex` is, or segments or points. */
  faces?: Uint32Array;
  /** With `what: 'edges'`: 3f + n is the side of face f from its corner n to the next. */
  edges?: Uint32Array;
  /** With `what: 'vertices'`. Each list ascends. */
  vertices?: Uint32Array;
}

/** One target is several objects of the Scene when it has several materials. */
function groupByTarget(selection: Selection, mirror: Mirror): [id: number, copy: Copy][][] {
  const groups = new Map<Object3D, Map<number, [number, Copy][]>>();
  for (const id of selection.objects()) {
    const copy = mirror.scene.get(id).tag;
    const { object, instanceId, batchId } = targetOf(copy);
    const key = instanceId ?? batchId ?? 0;
    const instances = groups.get(object) ?? new Map<number, [number, Copy][]>();
    groups.set(object, instances.set(key, [...(instances.get(key) ?? []), [id, copy]]));
  }
  return [...groups.values()].flatMap((instances) =>
    [...instances].sort(([a], [b]) => a - b).map(([, members]) => members),
  );
}

function union(lists: Uint32Array[]): Uint32Array {
  if (lists.length === 1) return lists[0];
  const all = new Uint32Array(lists.reduce((sum, list) => sum + list.length, 0));
  let at = 0;
  for (const list of lists) {
    all.set(list, at);
    at += list.length;
  }
  return all.sort().filter((element, i) => i === 0 || element !== all[i - 1]);
}

function elementsOf(selection: Selection, id: number, { part }: Copy): Uint32Array {
  const elements = selection.elements(id);
  if (selection.what === 'vertices') return elements.map((vertex) => part.mesh.vertex(vertex));
  const offset = primitiveNumber(part, 0) * (selection.what === 'edges' ? 3 : 1);
  return offset === 0 ? elements : elements.map((element) => offset + element);
}

/** @internal With `enclosed`, a target is left out unless all of its shown parts are in that. */
export function selectedOf(selection: Selection, mirror: Mirror, enclosed?: Selection): Selected[] {
  const isWhole = ({ part, index }: Copy): boolean =>
    part.draw.batchIds !== undefined ||
    mirror.partsOf(part.object).every(({ hidden, ids }) => hidden || enclosed?.has(ids[index]));
  return groupByTarget(selection, mirror)
    .filter(([[, copy]]) => !enclosed || isWhole(copy))
    .map((members) => {
      const selected: Selected = targetOf(members[0][1]);
      if (selection.what !== 'objects') {
        selected[selection.what] = union(members.map((m) => elementsOf(selection, ...m)));
      }
      return selected;
    });
}
