// Lasso: the faces, segments and points inside an outline.
import type { Viewport } from 'raypick';
import type { Selected } from 'raypick/three';
import type { Camera } from 'three';
import { formatTime, nameOf } from '../format.js';
import { highlight, patchOf, type Patch } from '../highlight.js';
import { canvas, showLasso, showReport, visibleOnly, type Point } from '../page.js';
import { camera, picker } from '../stage.js';
import type { Tool } from './index.js';

/** An outline, with the view that it was drawn in. */
interface Drawn {
  points: readonly Point[];
  camera: Camera;
  viewport: Viewport;
}

let last: Drawn | undefined;

/** The camera may have moved since the outline was drawn, so the picker is lent the one of then. */
function selectIn({ points, ...view }: Drawn): Selected[] {
  Object.assign(picker, view);
  try {
    return picker.select(
      { kind: 'lasso', points },
      { what: 'faces', visible: visibleOnly.checked },
    );
  } finally {
    Object.assign(picker, { camera, viewport: undefined });
  }
}

function show(): void {
  const start = performance.now();
  const selected = last ? selectIn(last) : [];
  const time = formatTime(performance.now() - start);
  const patches = selected.map(patchOf);
  highlight(patches);
  if (selected.length === 0) {
    showReport('Nothing selected', {});
    return;
  }
  const count = (layer: Patch['layer'], size: number): string | undefined => {
    const own = patches.filter((patch) => patch.layer === layer);
    const total = own.reduce((sum, patch) => sum + patch.vertices.length / size, 0);
    return total > 0 ? total.toLocaleString('en') : undefined;
  };
  const title = selected.length === 1 ? nameOf(selected[0].object) : `${selected.length} objects`;
  const facts = {
    Triangles: count('faces', 3),
    Segments: count('lines', 2),
    Points: count('points', 1),
    Time: time,
  };
  showReport(title, facts, { clearable: true });
}

visibleOnly.addEventListener('change', show);

export const lasso: Tool = {
  name: 'Lasso',
  hints: {
    mouse: 'Draw around something. Esc clears the selection. Drag with the right button to orbit.',
    touch: 'Draw around something. A tap clears it. Two fingers orbit.',
  },
  stroke(points, state) {
    showLasso(state === 'drawing' ? points : []);
    if (state !== 'done') return;
    const { width, height } = canvas.getBoundingClientRect();
    const isTap = points.every(({ x, y }) => Math.hypot(x - points[0].x, y - points[0].y) < 5);
    last =
      isTap || points.length < 3
        ? undefined
        : { points, camera: camera.clone(), viewport: { width, height } };
    show();
  },
  clear() {
    last = undefined;
    show();
  },
};
