import type { Material, Mesh } from 'three';
import { clips } from './clipping.js';
import { isMesh, isRigid, type Drawable } from './kinds.js';
import type { Part } from './part.js';

/**
 * All that a plain mesh's one part depends on, as it last was. Most objects are plain and do not
 * change between two queries, and this tells so without allocating.
 */
export class Steady {
  /** Its material has clipping planes. */
  readonly clips: boolean;
  readonly #mesh: Mesh;
  readonly #geometry: object;
  readonly #material: Material;
  readonly #side: number;
  readonly #layers: number;
  readonly #start: number;
  readonly #count: number;
  readonly #matrix: number[];

  private constructor(
    mesh: Mesh,
    readonly part: Part,
  ) {
    this.#mesh = mesh;
    this.#geometry = mesh.geometry;
    this.#material = part.draw.material;
    this.#side = this.#material.side;
    this.clips = clips(this.#material);
    this.#layers = mesh.layers.mask;
    this.#start = mesh.geometry.drawRange.start;
    this.#count = mesh.geometry.drawRange.count;
    this.#matrix = mesh.matrixWorld.elements.slice();
  }

  static of(object: Drawable, parts: readonly Part[]): Steady | undefined {
    const plain =
      isRigid(object) && isMesh(object) && parts.at(0)?.draw.material === object.material;
    return plain && !parts[0].hidden ? new Steady(object, parts[0]) : undefined;
  }

  holdsButForPlace(): boolean {
    const { geometry, material, layers, morphTargetInfluences } = this.#mesh;
    return (
      geometry === this.#geometry &&
      material === this.#material &&
      material.visible &&
      material.side === this.#side &&
      clips(material) === this.clips &&
      layers.mask === this.#layers &&
      !morphTargetInfluences &&
      geometry.drawRange.start === this.#start &&
      geometry.drawRange.count === this.#count &&
      this.part.source.isCurrent()
    );
  }

  /** Since the last call. */
  hasMoved(): boolean {
    const now = this.#mesh.matrixWorld.elements;
    const before = this.#matrix;
    let i = 0;
    while (i < 16 && now[i] === before[i]) i++;
    if (i === 16) return false;
    for (; i < 16; i++) before[i] = now[i];
    return true;
  }
}
