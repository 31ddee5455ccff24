// The copies and indexes that all Raycasters share, and the work on them between frames.
import type { BufferGeometry } from 'three';
import { Builder, SLICE } from '../builder.js';
import { isSameRun, keyOf, positionOf, type Run } from '../runs.js';

/** What is kept for one run of a geometry. */
export interface Entry {
  readonly run: Run;
  /** Works for about that long, and returns whether all is done. */
  work(milliseconds: number): boolean;
  dispose(): void;
}

const pending = new Set<Entry>();

const builder = new Builder(() => {
  const deadline = performance.now() + SLICE;
  for (const entry of pending) {
    const left = deadline - performance.now();
    if (left <= 0) break;
    // One that throws is not tried again.
    pending.delete(entry);
    try {
      if (!entry.work(left)) pending.add(entry);
    } catch {
      // The next ray that needs it meets the same error, and leaves the object to three.js.
    }
  }
  return pending.size === 0;
});

export function workLater(entry: Entry): void {
  pending.add(entry);
  builder.start();
}

function discard(entry: Entry): void {
  pending.delete(entry);
  entry.dispose();
}

/** Entries by their owner, which is a geometry or a posed object. They go when it is collected. */
export class Cache<T extends Entry> {
  readonly #byOwner = new WeakMap<object, Map<string, T>>();

  get(owner: object, run: Run): T | undefined {
    const entries = this.#byOwner.get(owner);
    // Most have one run, and making its key would take longer than all the rest.
    if (entries?.size === 1)
      for (const entry of entries.values()) if (isSameRun(entry.run, run)) return entry;
    return entries?.get(keyOf(run));
  }

  set(owner: object, entry: T): T {
    const { geometry } = entry.run;
    const entries = this.#byOwner.get(owner) ?? this.#meet(owner, geometry);
    const key = keyOf(entry.run);
    // A draw range that keeps changing must not leave a copy for each of its values.
    let room = 3 * (geometry.index ?? positionOf(geometry)).count - entry.run.count;
    for (const { run } of entries.values()) room -= run.count;
    for (const [oldKey, old] of entries) {
      if (oldKey !== key && room >= 0) continue;
      room += old.run.count;
      entries.delete(oldKey);
      discard(old);
    }
    entries.set(key, entry);
    return entry;
  }

  #meet(owner: object, geometry: BufferGeometry): Map<string, T> {
    const entries = new Map<string, T>();
    this.#byOwner.set(owner, entries);
    if (owner === geometry) {
      geometry.addEventListener('dispose', () => {
        entries.forEach(discard);
        entries.clear();
      });
    }
    return entries;
  }
}
