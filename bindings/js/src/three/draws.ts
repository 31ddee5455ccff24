// What the renderer would draw for one object: a run of one geometry for each material.
import { BufferAttribute, BufferGeometry } from 'three';
import type { BatchedMesh, InterleavedBufferAttribute, Material } from 'three';
import { isBatched, isLine, isPoints, isWideLine, type Drawable } from './kinds.js';
import { hasPositions, positionOf, strides, type Mode, type Run } from './runs.js';

export interface Draw extends Run {
  material: Material;
  materialIndex: number;
  /** Of a BatchedMesh: the visible instances that show this run. */
  batchIds?: number[];
}

export function modeOf(object: Drawable): Mode {
  if (isPoints(object)) return 'points';
  if ('isLineSegments' in object || isWideLine(object)) return 'lines';
  if ('isLineLoop' in object) return 'line-loop';
  return isLine(object) ? 'line-strip' : 'triangles';
}

const centreLines = new WeakMap<object, BufferGeometry>();

/** Line2 draws one quad many times, and its real segments are a buffer of the instances. */
function centreLinesOf(wide: BufferGeometry): BufferGeometry | undefined {
  const starts = wide.attributes['instanceStart'] as InterleavedBufferAttribute | undefined;
  if (!starts) return undefined;
  let lines = centreLines.get(starts.data);
  if (!lines) {
    lines = new BufferGeometry().setAttribute('position', new BufferAttribute(starts.array, 3));
    centreLines.set(starts.data, lines);
  }
  (lines.attributes['position'] as BufferAttribute).version = starts.data.version;
  lines.setDrawRange(0, 'instanceCount' in wide ? 2 * Number(wide.instanceCount) : Infinity);
  return lines;
}

/** Calls `visit` for each instance that has not been deleted. */
export function forEachInBatch(
  batch: BatchedMesh,
  visit: (id: number, geometryId: number) => void,
): void {
  for (let id = 0, left = batch.instanceCount; left > 0 && id < batch.maxInstanceCount; id++) {
    let geometryId;
    // There is no other public way to ask whether an instance was deleted.
    try {
      geometryId = batch.getGeometryIdAt(id);
    } catch {
      continue;
    }
    if (geometryId < 0) continue;
    left--;
    visit(id, geometryId);
  }
}

export function batchedDraw(batch: BatchedMesh, geometryId: number): Draw {
  const { geometry, material } = batch;
  const { start, count } = batch.getGeometryRangeAt(geometryId);
  return { geometry, mode: 'triangles', start, count, material, materialIndex: 0 };
}

function batchedDraws(batch: BatchedMesh): Draw[] {
  const byGeometry = new Map<number, number[]>();
  forEachInBatch(batch, (id, geometryId) => {
    const ids = byGeometry.get(geometryId) ?? [];
    byGeometry.set(geometryId, ids);
    if (batch.getVisibleAt(id)) ids.push(id);
  });
  return [...byGeometry].map(([id, batchIds]) => ({ ...batchedDraw(batch, id), batchIds }));
}

/**
 * The draw range, cut into groups if there are several materials. Where a range ends inside a
 * primitive, the renderer drops that primitive, and Raycaster completes it.
 */
export function rangesOf(
  { material }: Drawable,
  geometry: BufferGeometry,
  mode: Mode,
  lastPrimitive: 'drop' | 'complete',
): Draw[] {
  const { drawRange } = geometry;
  const total = (geometry.index ?? positionOf(geometry)).count;
  const stride = strides[mode];
  const round = lastPrimitive === 'drop' ? Math.floor : Math.ceil;
  const draws: Draw[] = [];
  const add = (from: number, to: number, material: Material | undefined, materialIndex: number) => {
    const start = Math.ceil(Math.max(from, drawRange.start, 0));
    const end = Math.min(to, drawRange.start + drawRange.count);
    const count =
      stride * Math.min(round((end - start) / stride), Math.floor((total - start) / stride));
    if (material && count > (mode === 'points' ? 0 : 1)) {
      draws.push({ geometry, mode, start, count, material, materialIndex });
    }
  };
  if (Array.isArray(material)) {
    for (const { start, count, materialIndex = 0 } of geometry.groups) {
      add(start, start + count, material[materialIndex], materialIndex);
    }
  } else {
    add(0, Infinity, material, 0);
  }
  return draws;
}

export function drawsOf(object: Drawable): Draw[] {
  if (isBatched(object)) return batchedDraws(object);
  const geometry = isWideLine(object) ? centreLinesOf(object.geometry) : object.geometry;
  return geometry && hasPositions(geometry)
    ? rangesOf(object, geometry, modeOf(object), 'drop')
    : [];
}
