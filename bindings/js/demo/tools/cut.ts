// Cut: a clipping plane through the model, whose cut surfaces are picked like any other.
import { Box3, MathUtils, Plane, Vector3 } from 'three';
import { highlightCap, showCaps } from '../caps.js';
import { formatArea, formatLength, nameOf } from '../format.js';
import { cutHeight } from '../page.js';
import { content, picker, renderer } from '../stage.js';
import type { Tool } from './index.js';
import { pointingTool } from './pointing.js';

const plane = new Plane(new Vector3(0, -1, 0));
const box = new Box3();

const pointing = pointingTool({
  query: (place, radius) => picker.snap(place, { radius, cap: true }),
  label: (hit) => (hit.kind === 'cap' ? 'cap' : nameOf(hit.object)),
  describe(hit) {
    const section = highlightCap(hit?.kind === 'cap' ? hit : null);
    return section && { Area: formatArea(section.area), Outline: formatLength(section.length) };
  },
});

function placePlane(): void {
  plane.constant = MathUtils.lerp(box.min.y, box.max.y, cutHeight.valueAsNumber);
  pointing.clear();
  showCaps(picker.section(plane));
}

cutHeight.addEventListener('input', placePlane);

export const cut: Tool = {
  name: 'Cut',
  hints: {
    mouse: 'Move the plane with the slider, and point at a cut surface. Drag to orbit.',
    touch: 'Move the plane with the slider, and tap a cut surface. Drag to orbit.',
  },
  ...pointing,
  start() {
    if (box.setFromObject(content).isEmpty()) return;
    renderer.clippingPlanes = [plane];
    placePlane();
  },
  stop() {
    renderer.clippingPlanes = [];
    showCaps([]);
  },
};
