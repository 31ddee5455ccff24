// Side: the whole flat side under the pointer, however many triangles it is made of.
import { nameOf } from '../format.js';
import { highlight, patchOf } from '../highlight.js';
import { showReport } from '../page.js';
import { picker } from '../stage.js';
import type { Tool } from './index.js';

export const side: Tool = {
  name: 'Side',
  hints: {
    mouse: 'Point at a flat side to select all of it. Drag to orbit.',
    touch: 'Tap a flat side to select all of it. Drag to orbit.',
  },
  point(place, radius) {
    const selected = picker.grow(place, 'flat', { radius });
    const patch = selected && patchOf(selected);
    if (patch?.layer !== 'faces') {
      side.clear();
      return;
    }
    highlight([patch]);
    const Triangles = (patch.vertices.length / 3).toLocaleString('en');
    showReport(nameOf(patch.object), { Instance: patch.instanceId, Triangles });
  },
  clear() {
    highlight([]);
    showReport('Nothing selected', {});
  },
};
