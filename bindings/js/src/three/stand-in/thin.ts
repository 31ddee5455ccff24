// Points and lines. Ours is only the choice of the few primitives that are near the ray: three.js
// then tests those, so that its thresholds mean what they do in its every release.
import { BufferAttribute, LineSegments, Points, Raycaster, Vector3 } from 'three';
import type { Intersection, Line } from 'three';
import { Beam } from '../beam.js';
import { modeOf } from '../draws.js';
import { isPoints } from '../kinds.js';
import { cornersOf, hasPositions, positionOf, scan, strides, type Run } from '../runs.js';
import { Cache, workLater } from './cache.js';
import { Clusters } from './clusters.js';
import { mayMeet, sphereOf, wanted, type Caster } from './rules.js';

/** With fewer corners, three.js is done before we would have begun. */
const FEW = 1024;

const indexes = new Cache<Clusters>();

function makeProxies() {
  const [points, lines] = [new Points(), new LineSegments()];
  lines.geometry.setFromPoints([new Vector3(-1), new Vector3(1)]).setIndex([1, 0]);
  const probe = new Raycaster(new Vector3(0, 0, 1), new Vector3(0, 0, -1));
  // Earlier releases of three.js name a segment by its first vertex, not by its place in the index.
  return { points, lines, byPlace: probe.intersectObject(lines).at(0)?.index === 0 };
}

let proxies: ReturnType<typeof makeProxies> | undefined;

function primitivesNear(run: Run, beam: Beam): ArrayLike<number> {
  let clusters = indexes.get(run.geometry, run);
  if (!clusters?.current) clusters = indexes.set(run.geometry, new Clusters(run));
  // Vertices that move before every ray are not worth an index. Rays that leave no time in between
  // pay for it as they go, at half speed.
  if (clusters.scanTime !== undefined && !clusters.work(clusters.scanTime)) workLater(clusters);
  if (clusters.built) return clusters.met(beam);
  const start = performance.now();
  const met = scan(run, beam);
  clusters.scanTime = performance.now() - start;
  return met;
}

/** Releases of three.js differ in which scale they divide the threshold by. */
function beamOf({ matrixWorld, scale }: Points | Line, { ray }: Caster, threshold: number): Beam {
  const { origin, direction, width, spread } = new Beam(ray.origin, ray.direction).into(
    matrixWorld,
  );
  const least = Math.min(
    matrixWorld.getMaxScaleOnAxis(),
    Math.abs(scale.x + scale.y + scale.z) / 3,
  );
  return new Beam(origin, direction, width + Math.abs(threshold) / least, spread);
}

function castSome(
  object: Points | Line,
  run: Run,
  raycaster: Caster,
  threshold: number,
): Intersection[] {
  const met = primitivesNear(run, beamOf(object, raycaster, threshold));
  proxies ??= makeProxies();
  const proxy = isPoints(object) ? proxies.points : proxies.lines;
  const { geometry } = proxy;
  geometry.index = new BufferAttribute(cornersOf(run, met), 1);
  geometry.attributes['position'] = positionOf(run.geometry);
  geometry.boundingSphere = run.geometry.boundingSphere;
  proxy.matrixWorld.copy(object.matrixWorld);
  proxy.scale.copy(object.scale);
  const found: Intersection[] = [];
  proxy.raycast(raycaster, found);
  geometry.setIndex(null).deleteAttribute('position');
  for (const hit of found) {
    hit.object = object;
    if (run.mode !== 'points' && proxies.byPlace)
      hit.index = run.start + strides[run.mode] * met[(hit.index ?? 0) / 2];
  }
  // Hits at equal distances keep this order, which is three.js's.
  return found.sort((a, b) => (a.index ?? 0) - (b.index ?? 0));
}

export function castThin(object: Points | Line, raycaster: Caster, hits: Intersection[]): boolean {
  const { geometry } = object;
  if (!hasPositions(geometry) || positionOf(geometry).array instanceof Float64Array) return false;
  const { threshold } = isPoints(object) ? raycaster.params.Points : raycaster.params.Line;
  if (!mayMeet(raycaster.ray, sphereOf(geometry), object.matrixWorld, threshold)) return true;

  const { drawRange } = geometry;
  const start = Math.max(drawRange.start, 0);
  const total = (geometry.index ?? positionOf(geometry)).count;
  const count = Math.min(total, drawRange.start + drawRange.count) - start;
  let found: Intersection[] = [];
  if (count >= FEW && Number.isInteger(start) && Number.isInteger(count)) {
    found = castSome(
      object,
      { geometry, mode: modeOf(object), start, count },
      raycaster,
      threshold,
    );
  } else {
    object.raycast(raycaster, found);
  }
  for (const hit of wanted(found, raycaster)) hits.push(hit);
  return true;
}
