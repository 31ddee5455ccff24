import type { BufferGeometry } from 'three';
import type { Rigging } from './posing.js';
import { keyOf, type Run } from './runs.js';
import { Source } from './source.js';

/** Objects that show the same run share one Source, unless each has a pose of its own. */
export class Sources {
  readonly #shared = new Map<BufferGeometry, Map<string, Source>>();
  readonly #unused = new Set<Source>();

  acquire(run: Run, rigging?: Rigging): Source {
    const source = rigging ? new Source(run, rigging) : this.#share(run);
    source.users++;
    this.#unused.delete(source);
    return source;
  }

  release(source: Source): void {
    if (--source.users === 0) this.#unused.add(source);
  }

  /** Comes after a whole pass, so that a geometry that only changed hands keeps its index. */
  disposeUnused(): void {
    if (this.#unused.size === 0) return;
    for (const source of this.#unused) {
      const runs = this.#shared.get(source.run.geometry);
      if (runs?.get(keyOf(source.run)) === source) runs.delete(keyOf(source.run));
      if (runs?.size === 0) this.#shared.delete(source.run.geometry);
      source.mesh.dispose();
    }
    this.#unused.clear();
  }

  #share(run: Run): Source {
    const runs = this.#shared.get(run.geometry) ?? new Map<string, Source>();
    const known = runs.get(keyOf(run));
    if (known?.serves(run)) return known;
    const source = new Source(run);
    this.#shared.set(run.geometry, runs.set(keyOf(run), source));
    return source;
  }
}
