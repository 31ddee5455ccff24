// One draw of one object, kept as an object of the Scene for each copy that is drawn.
import { BackSide, FrontSide, type Matrix4 } from 'three';
import type { Cull, Scene, Vec3 } from '../index.js';
import type { ClipSet } from './clipping.js';
import type { Draw } from './draws.js';
import { Instances } from './instances.js';
import { isInstanced, isRigid, isSprite, type Drawable } from './kinds.js';
import { withRoom, type Pass } from './pass.js';
import { copyAffine, copyCount, matrixOfCopy, noSize, sizeOf, type Size } from './placing.js';
import type { RunMesh } from './run-mesh.js';
import type { Source } from './source.js';

/** The tag of each object of the Scene. */
export interface Copy {
  part: Part;
  index: number;
}

interface Look extends Size {
  hidden: boolean;
  layers: number;
  cull: Cull;
}

function cullOf(object: Drawable, { mode, material }: Draw): Cull {
  if (mode !== 'triangles' || isSprite(object)) return 'none';
  if (material.side === FrontSide) return 'back';
  return material.side === BackSide ? 'front' : 'none';
}

/** The matrix that `Part.#refresh` last worked out. */
const transform = new Float64Array(16);

export class Part {
  /** For each copy. An instance that no query has needed yet has 0. */
  readonly ids: number[] = [];
  clipSets: readonly ClipSet[] = [];
  /** What the Scene's objects are made of: the source's mesh, an excerpt of it, or nothing yet. */
  #mesh: RunMesh | undefined;
  #look: Look = { hidden: true, layers: 1, cull: 'none', ...noSize };
  #matrices: Float64Array = new Float64Array(0);
  #placed = 0;
  readonly #instances: Instances | undefined;

  constructor(
    private readonly scene: Scene<Copy>,
    readonly object: Drawable,
    readonly source: Source,
    public draw: Draw,
  ) {
    this.#instances = isInstanced(object) ? new Instances(object) : undefined;
  }

  get hidden(): boolean {
    return this.#look.hidden;
  }

  /** For a part that has objects in the Scene. */
  get mesh(): RunMesh {
    return this.#mesh as RunMesh;
  }

  /** The geometry's own numbers for the corners of a hit. */
  vertices(corners: Vec3): Vec3 {
    const { mesh } = this;
    return [mesh.vertex(corners[0]), mesh.vertex(corners[1]), mesh.vertex(corners[2])];
  }

  /** Copies as much of the geometry as this pass needs. Returns whether that left a mesh to index. */
  load(pass: Pass): boolean {
    const { object, source } = this;
    if (this.#mesh === source.mesh) return false;
    this.remove();
    if (pass.beam && pass.settings.excerpts && !source.loaded && isRigid(object)) {
      this.#mesh = source.meshFor(pass.beam.into(object.matrixWorld));
    } else if (source.load(pass.hasTime)) {
      this.#mesh = source.mesh;
    }
    return source.loaded;
  }

  /** Returns whether all of its copies are now in the Scene, whole. */
  show(pass: Pass): boolean {
    if (!this.#mesh) return false;
    const { object, draw, ids } = this;
    this.#restyle(false, object.layers.mask, cullOf(object, draw), this.#size(pass));
    const count = copyCount(object, draw, pass);
    this.#shrink(count);
    this.#matrices = withRoom(this.#matrices, 16 * count);
    const known = ids.length;
    if (known < count) {
      ids.length = count;
      ids.fill(0, known);
    }
    if (this.#instances) {
      this.#instances.follow(this, pass);
    } else {
      for (let i = 0; i < count; i++) {
        if (ids[i] === 0 && i % 256 === 255 && !pass.hasTime()) break;
        this.place(i, pass);
      }
    }
    return this.#placed === count && !this.#mesh.isExcerpt;
  }

  /** Puts one copy where it is drawn. */
  place(index: number, pass: Pass): void {
    const { ids } = this;
    const moved = this.#refresh(index, pass);
    if (ids[index] === 0) {
      const { hidden, layers, cull, pixelSize, worldSize } = this.#look;
      const tag = { part: this, index };
      const settings = { hidden, layers, cull, pixelSize, worldSize, transform, tag };
      ids[index] = this.scene.add(this.mesh, settings);
      this.#placed++;
    } else if (moved) {
      pass.queueMove(ids[index], transform);
    }
  }

  hide(): void {
    const look = this.#look;
    this.#restyle(true, look.layers, look.cull, look);
  }

  remove(): void {
    if (!this.scene.disposed) this.#shrink(0);
    if (this.#mesh?.isExcerpt) this.#mesh.dispose();
    this.#mesh = undefined;
  }

  matrix(index: number, target: Matrix4): Matrix4 {
    return target.fromArray(this.#matrices, 16 * index);
  }

  #restyle(hidden: boolean, layers: number, cull: Cull, { pixelSize, worldSize }: Size): void {
    const old = this.#look;
    const same = old.hidden === hidden && old.layers === layers && old.cull === cull;
    if (same && old.pixelSize === pixelSize && old.worldSize === worldSize) return;
    const look = { hidden, layers, cull, pixelSize, worldSize };
    for (const id of this.ids) if (id !== 0) this.scene.set(id, look);
    this.#look = look;
  }

  #size(pass: Pass): Size {
    const { material, mode } = this.draw;
    if (mode === 'triangles') return noSize;
    const size = sizeOf(this.object, material, pass);
    pass.culler.widen(size);
    return size;
  }

  /** Brings a copy's kept matrix up to date, and returns whether that changed it. */
  #refresh(index: number, pass: Pass): boolean {
    copyAffine(matrixOfCopy(this.object, this.draw, index, pass), transform);
    let sum = 0;
    for (let i = 0; i < 16; i++) sum += transform[i];
    // The GPU draws nothing with a NaN. Squeezed to a point, a triangle is never hit either.
    if (!Number.isFinite(sum)) transform.fill(0, 0, 15);
    const kept = this.#matrices;
    let changed = false;
    for (let i = 0, at = 16 * index; i < 16; i++, at++) {
      changed ||= kept[at] !== transform[i];
      kept[at] = transform[i];
    }
    return changed;
  }

  #shrink(count: number): void {
    if (count >= this.ids.length) return;
    for (const id of this.ids.splice(count)) {
      if (id === 0) continue;
      this.scene.remove(id);
      this.#placed--;
    }
  }
}
