// Long work as generators, which yield wherever the work may pause.

export type Steps<Result = void> = Generator<undefined, Result>;

/** Elements in one step, which then takes a small fraction of a millisecond. */
const PIECE = 16384;

export function* inPieces(count: number, work: (from: number, to: number) => void): Steps {
  for (let from = 0; from < count; from += PIECE) {
    if (from > 0) yield;
    work(from, Math.min(from + PIECE, count));
  }
}

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Takes one step, and more while there is time. Returns whether the work is done. */
export function advance(steps: Steps<unknown>, hasTime: () => boolean): boolean {
  do if (steps.next().done) return true;
  while (hasTime());
  return false;
}

/** Says yes for that long from now. */
export function timer(milliseconds: number): () => boolean {
  const deadline = performance.now() + milliseconds;
  return () => performance.now() < deadline;
}
