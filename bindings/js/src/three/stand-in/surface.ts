// One run of triangles: copied, indexed, and cast against at any stage of that.
import type { Matrix4, Mesh } from 'three';
import { Beam } from '../beam.js';
import { poseOf, riggingOf } from '../posing.js';
import type { RunMesh } from '../run-mesh.js';
import type { Run } from '../runs.js';
import { Source } from '../source.js';
import { timer } from '../steps.js';
import { Cache, workLater, type Entry } from './cache.js';
import { cast, type RawHit } from './cast.js';
import type { Caster } from './rules.js';

/** In the numbering of the geometry and of the run. */
function renumbered(hits: RawHit[], mesh: RunMesh): RawHit[] {
  for (const hit of hits) {
    hit.primitive = mesh.primitive(hit.primitive);
    for (let i = 0; i < 3; i++) hit.corners[i] = mesh.vertex(hit.corners[i]);
  }
  return hits;
}

class Surface implements Entry {
  indexed = false;
  /** Rays on these same vertices since the event loop last left time for the index. */
  scans = 0;
  readonly run: Run;

  constructor(readonly source: Source) {
    this.run = source.run;
  }

  work(milliseconds: number): boolean {
    const { source } = this;
    this.scans = 0;
    if (source.loaded) this.indexed = source.mesh.build(milliseconds) === 1;
    else source.load(timer(milliseconds));
    return this.indexed;
  }

  dispose(): void {
    this.source.mesh.dispose();
  }
}

const surfaces = new Cache<Surface>();

export function castRun(
  object: Mesh,
  run: Run,
  matrix: Matrix4,
  cull: number,
  raycaster: Caster,
): RawHit[] {
  const rigging = riggingOf(object, run.geometry);
  const owner = rigging ? object : run.geometry;
  let surface = surfaces.get(owner, run);
  if (!surface?.source.serves(run, rigging)) {
    surface = surfaces.set(owner, new Surface(new Source(run, rigging)));
    workLater(surface);
  }
  const { source } = surface;
  if (!source.loaded) {
    const mesh = source.meshFor(
      new Beam(raycaster.ray.origin, raycaster.ray.direction).into(matrix),
    );
    if (mesh.isExcerpt) {
      try {
        return renumbered(cast(mesh, matrix, cull, raycaster), mesh);
      } finally {
        mesh.dispose();
      }
    }
  }
  // Vertices that move before every ray are not worth an index.
  if (source.follow(rigging && poseOf(object, rigging))) {
    surface.indexed = false;
    surface.scans = 0;
  } else if (!surface.indexed) {
    surface.scans++;
    workLater(surface);
  }
  return renumbered(cast(source.mesh, matrix, cull, raycaster, surface.scans), source.mesh);
}
