// Drag: a part moves level with the floor, stops at the others and slides along them.
import type { Contact } from 'raypick/three';
import { Plane, Vector3, type Object3D } from 'three';
import { formatLength, formatTime, nameOf } from '../format.js';
import { showMarker, showReport, type Point } from '../page.js';
import { modelSize, onCanvas, picker, rayThrough, redraw } from '../stage.js';
import type { Tool } from './index.js';

/** CSS pixels from a part within which a press takes hold of it. */
const REACH = 12;
/** A move that is stopped goes on along what stopped it, until it is wedged in a corner. */
const MAX_DEFLECTIONS = 3;

const up = new Vector3(0, 1, 0);

interface Hold {
  object: Object3D;
  /** The point of it that follows the pointer. */
  grab: Vector3;
}

/** Null during a drag that began on nothing. */
let held: Hold | null | undefined;

function takeHold(place: Point): Hold | null {
  const hit = picker.snap(place, { radius: REACH });
  return hit && { object: hit.object, grab: hit.point };
}

function moveBy({ object, grab }: Hold, step: Vector3): void {
  const position = object.getWorldPosition(new Vector3()).add(step);
  object.position.copy(object.parent?.worldToLocal(position) ?? position);
  object.updateMatrixWorld();
  grab.add(step);
}

/** Returns what last stood in the way. */
function slideBy(hold: Hold, way: Vector3): Contact | null {
  let last = null;
  for (let i = 0; i < MAX_DEFLECTIONS && way.length() > 0; i++) {
    const contact = picker.slide(hold.object, way);
    const step = contact ? way.clone().setLength(contact.distance) : way;
    moveBy(hold, step);
    if (!contact) break;
    way.sub(step).projectOnPlane(contact.body.normal.projectOnPlane(up));
    last = contact;
  }
  return last;
}

function follow(hold: Hold, place: Point): void {
  const level = new Plane().setFromNormalAndCoplanarPoint(up, hold.grab);
  const goal = rayThrough(place).intersectPlane(level, new Vector3());
  if (!goal) return;
  const start = performance.now();
  const contact = slideBy(hold, goal.sub(hold.grab).clampLength(0, modelSize()));
  const Time = formatTime(performance.now() - start);
  const spot = contact && onCanvas(contact.point);
  showMarker(
    spot ? { ...spot, shape: 'M-7 0h14M0-7v14', text: nameOf(contact.object) } : undefined,
  );
  showReport(nameOf(hold.object), {
    Against: contact ? nameOf(contact.object) : 'nothing',
    Time,
    Position: hold.grab.toArray().map(formatLength).join(', '),
  });
  redraw();
}

export const drag: Tool = {
  name: 'Drag',
  hints: {
    mouse: 'Drag one part against another. Drag with the right button to orbit.',
    touch: 'Drag one part against another. Two fingers orbit.',
  },
  stroke(path, state) {
    if (state !== 'drawing') {
      held = undefined;
      showMarker();
      return;
    }
    if (held === undefined) held = takeHold(path[0]);
    if (held) follow(held, path[path.length - 1]);
  },
  clear() {
    held &&= null;
    showMarker();
    showReport('Nothing held', {});
  },
};
