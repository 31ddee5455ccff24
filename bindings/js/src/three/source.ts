// Keeps a RunMesh equal to one run of a BufferGeometry.
import type { BufferGeometry } from 'three';
import { Stamp, type Attribute } from './attributes.js';
import type { Beam } from './beam.js';
import { samePose, type CurrentPose, type Rigging } from './posing.js';
import { RunMesh } from './run-mesh.js';
import { isSameRun, positionOf, primitiveCount, scan, type Run } from './runs.js';
import { advance, timer, type Steps } from './steps.js';

/** A run of fewer corners is copied sooner than an excerpt is made of it. */
const LARGE_RUN = 4096;

/** Absolute morph targets are kept as offsets, so a rig depends on the positions too. */
const riggedAttributes = (geometry: BufferGeometry, rigging?: Rigging): Attribute[] =>
  rigging ? [positionOf(geometry), ...rigging.targets, ...rigging.skin] : [];

export class Source {
  readonly mesh = new RunMesh();
  readonly run: Run;
  /** How many of a Picker's parts show it. */
  users = 0;
  readonly #vertexCount: number;
  readonly #index: Stamp;
  readonly #rig: Stamp[];
  #position: Stamp;
  #pose?: CurrentPose;
  #loading: Steps | undefined;
  #failure: { error: unknown } | undefined;
  /** Milliseconds that the last excerpt took. */
  #scanTime: number | undefined;

  constructor({ geometry, mode, start, count }: Run, rigging?: Rigging) {
    this.run = { geometry, mode, start, count };
    const position = positionOf(geometry);
    this.#vertexCount = position.count;
    this.#index = new Stamp(geometry.index);
    this.#position = new Stamp(position);
    this.#rig = riggedAttributes(geometry, rigging).map((attribute) => new Stamp(attribute));
    this.#loading = this.mesh.load(this.run, rigging);
  }

  get loaded(): boolean {
    return !this.#loading;
  }

  /** Copies while there is time, and returns whether all is copied. A bad index throws, each time. */
  load(hasTime: () => boolean = () => true): boolean {
    if (this.#failure) throw this.#failure.error;
    try {
      if (this.#loading && advance(this.#loading, hasTime)) this.#loading = undefined;
    } catch (error) {
      this.#failure = { error };
      throw error;
    }
    return this.loaded;
  }

  /**
   * A mesh for one query that will not wait for a large copy: an excerpt, which the caller disposes,
   * or `mesh` itself. The beam is in the geometry's space.
   */
  meshFor(beam: Beam): RunMesh {
    if (this.#rig.length === 0 && this.run.count >= LARGE_RUN && !this.#failure) {
      // Queries that leave no time in between pay for the copy as they go, at half speed.
      if (this.#scanTime !== undefined && this.load(timer(this.#scanTime))) return this.mesh;
      const start = performance.now();
      const met = scan(this.run, beam);
      this.#scanTime = performance.now() - start;
      if (8 * met.length < primitiveCount(this.run)) return RunMesh.excerpt(this.run, met);
    }
    this.load();
    return this.mesh;
  }

  /** Whether it can stand for this run, given at most new positions or a new pose. */
  serves(run: Run, rigging?: Rigging): boolean {
    const { geometry } = run;
    if (!isSameRun(run, this.run) || !this.#index.matches(geometry.index)) return false;
    if (positionOf(geometry).count !== this.#vertexCount) return false;
    if (!rigging) return this.#rig.length === 0;
    const rig = riggedAttributes(geometry, rigging);
    return rig.length === this.#rig.length && rig.every((a, i) => this.#rig[i].matches(a));
  }

  /** It has no pose, and its geometry's index and positions are as it last saw them. */
  isCurrent(): boolean {
    const { geometry } = this.run;
    return (
      !this.#pose &&
      this.#index.matches(geometry.index) &&
      this.#position.matches(positionOf(geometry))
    );
  }

  /** Once it is loaded. Returns whether any vertex may have moved. */
  follow(pose?: CurrentPose): boolean {
    const position = positionOf(this.run.geometry);
    if (pose) {
      if (this.#pose && samePose(pose, this.#pose)) return false;
      this.mesh.pose(pose);
      this.#pose = pose;
    } else {
      if (this.#position.matches(position)) return false;
      this.mesh.move(position);
      this.#position = new Stamp(position);
    }
    return true;
  }
}
