// Turns the canvas's events into calls of the chosen tool, and leaves the rest to the orbit controls.
import { MOUSE, TOUCH } from 'three';
import { canvas, type Point } from './page.js';
import { controls, onViewChange } from './stage.js';
import type { Tool } from './tools/index.js';

/** How far from what it means a pointer may be, in CSS pixels. */
const REACH = { mouse: 2, finger: 20 };
/** A finger that moves further than this is orbiting, not tapping. */
const TAP_SLOP = 10;

let tool: Tool | undefined;
/** The last event of a mouse or pen that is over the canvas. */
let hovering: PointerEvent | undefined;
/** Where the only finger went down, while it may still be a tap. */
let tap: Point | undefined;
let stroke: Point[] | undefined;

export function useTool(chosen: Tool): void {
  endStroke(false);
  tool = chosen;
  const draws = tool.stroke !== undefined;
  controls.mouseButtons.LEFT = draws ? null : MOUSE.ROTATE;
  controls.mouseButtons.RIGHT = draws ? MOUSE.ROTATE : MOUSE.PAN;
  controls.touches.ONE = draws ? null : TOUCH.ROTATE;
  controls.touches.TWO = draws ? TOUCH.DOLLY_ROTATE : TOUCH.DOLLY_PAN;
}

function placeOf({ clientX, clientY }: PointerEvent): Point {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

function endStroke(done: boolean): void {
  if (stroke) tool?.stroke?.(stroke, done ? 'done' : 'cancelled');
  stroke = undefined;
}

function hover(): void {
  if (hovering) tool?.point?.(placeOf(hovering), REACH.mouse);
}

canvas.addEventListener('pointerdown', (event) => {
  // A second finger or another button means to move the camera.
  endStroke(false);
  const first = event.isPrimary && event.button === 0;
  tap = first && event.pointerType === 'touch' ? placeOf(event) : undefined;
  if (event.pointerType === 'touch') hovering = undefined;
  if (first && tool?.stroke) {
    canvas.setPointerCapture(event.pointerId);
    stroke = [placeOf(event)];
  }
});

canvas.addEventListener('pointermove', (event) => {
  const place = placeOf(event);
  if (tap && Math.hypot(place.x - tap.x, place.y - tap.y) > TAP_SLOP) tap = undefined;
  if (stroke && event.isPrimary) {
    stroke.push(place);
    tool?.stroke?.(stroke, 'drawing');
  }
  if (event.pointerType === 'touch') return;
  hovering = event;
  hover();
});

canvas.addEventListener('pointerup', () => {
  endStroke(true);
  if (tap) tool?.point?.(tap, REACH.finger);
  tap = undefined;
});

canvas.addEventListener('pointercancel', () => {
  endStroke(false);
  tap = undefined;
});

canvas.addEventListener('pointerleave', () => {
  if (hovering && tool?.point) tool.clear();
  hovering = undefined;
});

// The picture can move under a mouse that does not.
addEventListener('scroll', hover);
onViewChange(() => {
  if (hovering) hover();
  else tool?.viewChanged?.();
});
