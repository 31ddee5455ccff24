// One look through the graph: its settings, and what it gathers on the way.
import type { Camera, Object3D } from 'three';
import type { Scene } from '../index.js';
import type { Beam } from './beam.js';
import type { Culler } from './culler.js';
import type { Part } from './part.js';
import type { Size, Viewer } from './placing.js';

export interface PassSettings {
  camera: Camera | undefined;
  localClipping: boolean;
  include: ((object: Object3D) => boolean) | undefined;
  /** Milliseconds for taking in what is new. The rest is left to a later pass. */
  budget: number;
  /** Leave alone the objects that have been taken in before. */
  onlyNew?: boolean;
  /** Follow only what this may meet. */
  beam?: Beam | undefined;
  /** The beam is wide enough for points and lines of up to this size. */
  widest?: Size | undefined;
  /** Nothing is known of the graph yet, and a query is waiting. */
  first: boolean;
  /** The query asks nothing about what is outside the beam, so excerpts of meshes will do. */
  excerpts?: boolean;
}

export class Pass implements Viewer {
  readonly camera: Camera | undefined;
  readonly beam: Beam | undefined;
  complete = true;
  shownCount = 0;
  hasPointsOrLines = false;
  hasAlphaTests = false;
  readonly clipped: Part[] = [];
  readonly #movedIds: number[] = [];
  #movedMatrices: Float64Array | undefined;
  #deadline: number | undefined;

  constructor(
    readonly settings: PassSettings,
    readonly culler: Culler,
  ) {
    this.beam = settings.beam;
    this.camera = settings.camera;
  }

  /** The first call starts the clock and says yes, so every pass gets somewhere. */
  readonly hasTime = (): boolean => {
    const { budget } = this.settings;
    if (budget === Infinity) return true;
    if (this.#deadline === undefined) this.#deadline = performance.now() + budget;
    else this.complete &&= performance.now() < this.#deadline;
    return this.complete;
  };

  countShown(part: Part, clipped: boolean): void {
    this.shownCount++;
    this.hasAlphaTests ||= part.draw.material.alphaTest > 0;
    if (clipped) this.clipped.push(part);
  }

  /** Moves are made together, since the scene's tree takes many at once for less than one by one. */
  queueMove(id: number, matrix: Float64Array): void {
    const at = 16 * (this.#movedIds.push(id) - 1);
    this.#movedMatrices = withRoom(this.#movedMatrices, at + 16);
    this.#movedMatrices.set(matrix, at);
  }

  makeMoves(scene: Pick<Scene, 'moveBatch'>): void {
    const matrices = this.#movedMatrices?.subarray(0, 16 * this.#movedIds.length);
    if (matrices) scene.moveBatch(this.#movedIds, matrices);
  }
}

export function withRoom(values: Float64Array | undefined, length: number): Float64Array {
  if (values && values.length >= length) return values;
  const larger = new Float64Array(Math.max(length, 2 * (values?.length ?? 0)));
  if (values) larger.set(values);
  return larger;
}
