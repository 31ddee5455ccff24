// What a window system reports about a mouse, a pen, a finger or a controller.
import { choice, integer, number, options } from './arguments.js';
import { struct } from './call.js';
import { statusError } from './errors.js';
import { RP, rp_input } from './generated/abi.js';
import { setF64, setU32, setU64 } from './runtime.js';
import { writeRay, type Ray } from './values.js';

/** CSS pixels from the canvas's top-left corner, or a ray such as a VR controller's. */
type Aim = { x: number; y: number; ray?: never } | { ray: Ray; x?: never; y?: never };

export type Input = {
  /** Your number for a mouse, pen or finger. Default 0. */
  pointer?: number;
} & (
  | ({
      kind: 'move' | 'down' | 'up';
      /** Of 'down' and 'up', in your own numbering. Default 0. */
      button?: number;
      /** Since any earlier moment. Without it there are no double clicks. */
      seconds?: number;
    } & Aim)
  /** The pointer left the canvas or the finger lifted; or its presses are given up. */
  | { kind: 'gone' | 'cancel' }
);

/** What is read of the DOM's PointerEvent. */
export interface DomPointerEvent {
  type: string;
  pointerId: number;
  offsetX: number;
  offsetY: number;
  button: number;
  buttons: number;
  timeStamp: number;
}

const kinds = {
  move: RP.INPUT_MOVE,
  down: RP.INPUT_DOWN,
  up: RP.INPUT_UP,
  gone: RP.INPUT_GONE,
  cancel: RP.INPUT_CANCEL,
};

const kindsByType = {
  pointermove: 'move',
  pointerdown: 'down',
  pointerup: 'up',
  pointerleave: 'gone',
  pointercancel: 'cancel',
} as const;

/** Each `button`'s bit in `buttons`, where the middle and the right one change places. */
const buttonBits = [1, 4, 2, 8, 16, 32];

function inputOf(event: DomPointerEvent): Input {
  const { pointerId: pointer, offsetX: x, offsetY: y, button, buttons } = event;
  let kind = choice(event.type, "an event's type", kindsByType);
  if (kind === 'gone' || kind === 'cancel') return { kind, pointer };
  // While one button is held, the DOM reports the others' presses as moves.
  if (kind === 'move' && button >= 0 && (buttons & ~buttonBits[button]) !== 0) {
    kind = buttons & buttonBits[button] ? 'down' : 'up';
  }
  return { kind, pointer, x, y, button: Math.max(button, 0), seconds: event.timeStamp / 1000 };
}

function writeAim(address: number, { x, y, ray }: Aim): void {
  if (ray === undefined) {
    setF64(address, rp_input.x, number(x, 'x'));
    setF64(address, rp_input.y, number(y, 'y'));
    return;
  }
  writeRay(ray, address + rp_input.ray);
  // In C a ray with no direction would stand for the canvas's corner.
  if (Array.from(ray.direction).every((value) => value === 0)) throw statusError(RP.ERROR_RAY);
}

/** @internal */
export function writeInput(given: Input | DomPointerEvent): number {
  const input = 'pointerId' in Object(given) ? inputOf(given as DomPointerEvent) : (given as Input);
  options(input, "an input's fields", ['kind', 'pointer', 'x', 'y', 'ray', 'button', 'seconds']);
  const address = struct(rp_input.SIZEOF);
  const pointer = integer(input.pointer ?? 0, 'pointer', 0, Number.MAX_SAFE_INTEGER);
  setU32(address, rp_input.kind, choice(input.kind, 'kind', kinds));
  setU64(address, rp_input.pointer, pointer);
  if (input.kind === 'move' || input.kind === 'down' || input.kind === 'up') {
    writeAim(address, input);
    setF64(address, rp_input.seconds, number(input.seconds ?? 0, 'seconds'));
    setU32(address, rp_input.button, integer(input.button ?? 0, 'button'));
  }
  return address;
}
