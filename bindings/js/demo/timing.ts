// Times a pick beside three.js's own Raycaster, on the same scene and through the same pixel.
import { Raycaster } from 'three';
import { formatTime } from './format.js';
import { showTimes, type Point } from './page.js';
import { camera, content, modelSize, rayThrough } from './stage.js';

const stock = new Raycaster();
let timer: ReturnType<typeof setTimeout> | undefined;
let stockTime = 0;

/** Browsers blur their clock by up to a millisecond, so quick work is repeated. */
function averageOf(work: () => unknown): number {
  const start = performance.now();
  for (let runs = 1; ; runs++) {
    work();
    const elapsed = performance.now() - start;
    if (elapsed >= 3) return elapsed / runs;
  }
}

/** The best of three, unless that would hold the page up: a browser is often busy elsewhere. */
function millisecondsOf(work: () => unknown): number {
  const first = averageOf(work);
  return first > 100 ? first : Math.min(first, averageOf(work), averageOf(work));
}

function stockPick(place: Point): unknown {
  stock.params.Points.threshold = stock.params.Line.threshold = modelSize() / 1000;
  stock.ray = rayThrough(place);
  stock.camera = camera;
  return stock.intersectObject(content);
}

/** It waits for the pointer to pause, the longer the slower three.js is, so hovering stays smooth. */
export function compareTimes(place: Point, pick: () => unknown): void {
  cancelComparison();
  const compare = (): void => {
    const ours = millisecondsOf(pick);
    stockTime = millisecondsOf(() => stockPick(place));
    const slower = Math.max(ours, stockTime);
    showTimes([ours, stockTime].map((time) => ({ text: formatTime(time), share: time / slower })));
  };
  timer = setTimeout(compare, Math.min(60 + 10 * stockTime, 400));
}

export function cancelComparison(): void {
  clearTimeout(timer);
}
