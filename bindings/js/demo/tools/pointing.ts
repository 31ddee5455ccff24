// Hover and Snap: what is under the pointer, and which corner or edge is near it.
import type { Intersection } from 'raypick/three';
import { formatLength, nameOf } from '../format.js';
import { highlight, highlightFeature, type Patch } from '../highlight.js';
import { showMarker, showReport, type Facts, type Point } from '../page.js';
import { onCanvas, picker } from '../stage.js';
import { cancelComparison, compareTimes } from '../timing.js';
import type { Tool } from './index.js';

const ring = 'M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0';
const square = 'M-6-6h12v12h-12z';
const cross = 'M-6-6l12 12m0-12l-12 12';
const markers: Partial<Record<Intersection['kind'], string>> = {
  vertex: square,
  point: square,
  midpoint: 'M0-8l7 13h-14z',
  edge: cross,
  line: cross,
  center: 'M-7 0h14M0-7v14',
};

function patchAt(hit: Intersection): Patch {
  const { kind, face, ends = [] } = hit;
  if (kind === 'face' && face)
    return { ...hit, layer: 'faces', vertices: [face.a, face.b, face.c] };
  const layer = kind === 'vertex' || kind === 'point' ? 'points' : 'lines';
  return { ...hit, layer, vertices: ends };
}

function report(hit: Intersection, facts?: Facts): void {
  showReport(nameOf(hit.object), {
    Kind: hit.kind,
    Instance: hit.instanceId,
    ...(facts ?? {
      Triangle: hit.faceIndex ?? undefined,
      Vertices: hit.ends && [...new Set(hit.ends)].join(', '),
    }),
    Distance: formatLength(hit.distance),
    Position: hit.point.toArray().map(formatLength).join(', '),
  });
}

interface Pointing {
  query: (place: Point, reach: number) => Intersection | null;
  /** The text beside the marker. */
  label: (hit: Intersection) => string;
  /** Told of each hit and each miss. It may give facts to show in place of the element's numbers. */
  describe?: (hit: Intersection | null) => Facts | undefined;
  /** three.js's Raycaster answers the same question, so their times can be compared. */
  timed?: boolean;
}

export function pointingTool({
  query,
  label,
  describe,
  timed,
}: Pointing): Pick<Tool, 'point' | 'viewChanged' | 'clear'> {
  let shown: Intersection | null = null;
  const mark = (): void => {
    const place = shown && onCanvas(shown.point);
    if (shown && place)
      showMarker({ ...place, shape: markers[shown.kind] ?? ring, text: label(shown) });
    else showMarker();
  };
  const show = (hit: Intersection | null): void => {
    const facts = describe?.(hit);
    if (hit) report(hit, facts);
    else showReport('Nothing picked', {});
    if (hit?.feature) highlightFeature(hit);
    else if (hit ?? shown) highlight(hit ? [patchAt(hit)] : []);
    shown = hit;
    mark();
  };
  return {
    point(place, reach) {
      show(query(place, reach));
      if (timed) compareTimes(place, () => query(place, reach));
    },
    viewChanged: mark,
    clear() {
      show(null);
      cancelComparison();
    },
  };
}

export const hover: Tool = {
  name: 'Hover',
  hints: {
    mouse: 'Point at something. Drag to orbit, scroll to zoom.',
    touch: 'Tap something. Drag to orbit, pinch to zoom.',
  },
  ...pointingTool({
    query: (place, radius) => picker.snap(place, { radius }),
    label: (hit) => nameOf(hit.object),
    timed: true,
  }),
};

/** A round rim is all corners, which would outrank its centre. So centres are asked for first. */
function snapNear(place: Point, reach: number): Intersection | null {
  const radius = reach + 10;
  const rim = picker.snap(place, { radius, centers: true });
  if (rim?.circle) return rim;
  return picker.snap(place, {
    radius,
    features: true,
    vertices: true,
    midpoints: true,
    edges: true,
  });
}

function measuresOf({ circle, feature }: Intersection): Facts | undefined {
  if (circle) return { Diameter: formatLength(2 * circle.radius) };
  return feature && { Length: formatLength(feature.length) };
}

export const snap: Tool = {
  name: 'Snap',
  hints: {
    mouse: 'Come near a corner, an edge or the rim of a hole. Drag to orbit.',
    touch: 'Tap near a corner, an edge or the rim of a hole. Drag to orbit.',
  },
  ...pointingTool({
    query: snapNear,
    label: ({ kind, circle }) => (circle ? `⌀ ${formatLength(2 * circle.radius)}` : kind),
    describe: (hit) => (hit ? measuresOf(hit) : undefined),
  }),
};
