// One call into the core: its temporary memory, its callbacks and its status.
import { allocate } from './blocks.js';
import { RaypickError, statusError } from './errors.js';
import { RP, Start } from './generated/abi.js';
import { receiver, setU32, u32, wasm } from './runtime.js';

const STACK_BYTES = 64 * 1024;

/** A query may take 128 kB of WebAssembly's stack, which `scripts/wasm.js` sets to 1 MB. */
const MAX_NESTED_CALLBACKS = 4;

let top = allocate(STACK_BYTES);
const end = top + STACK_BYTES;
const largeBlocks: number[] = [];
const callbacks: ((argument: number) => boolean)[] = [];
let runningCallbacks = 0;
let thrown: { error: unknown } | undefined;

/** Runs `body`, then gives back all that it took with `temporary`, `struct` and `callback`. */
export function call<T>(body: () => T): T {
  const mark = top;
  const blockCount = largeBlocks.length;
  const callbackCount = callbacks.length;
  if (runningCallbacks > MAX_NESTED_CALLBACKS) {
    throw new RaypickError('LIMIT', `callbacks nest at most ${MAX_NESTED_CALLBACKS} deep`);
  }
  try {
    return body();
  } finally {
    top = mark;
    while (largeBlocks.length > blockCount) wasm.free(largeBlocks.pop() ?? 0);
    while (callbacks.length > callbackCount) callbacks.pop();
  }
}

/** Memory of unknown content that lasts until the current `call` ends. */
export function temporary(bytes: number): number {
  if (bytes > end - top) {
    const block = allocate(bytes);
    largeBlocks.push(block);
    return block;
  }
  const address = top;
  top += (bytes + 7) & ~7;
  return address;
}

/** A temporary struct that begins with its size, and is otherwise zero. */
export function struct(bytes: number): number {
  const address = temporary(bytes);
  const words = u32;
  const first = address >>> 2;
  for (let i = 1; i < bytes >> 2; i++) words[first + i] = 0;
  setU32(address, Start.OFFSET, bytes);
  return address;
}

/** The `user` pointer under which the core reaches `body` during the current `call`. */
export function callback(body: (argument: number) => boolean): number {
  return callbacks.push(body) - 1;
}

// An exception must not unwind through C, which would lose its stack pointer and its memory.
// It waits here until the core has returned.
receiver.receive = (user, argument) => {
  if (thrown) return false;
  runningCallbacks++;
  try {
    return callbacks[user](argument);
  } catch (error) {
    thrown = { error };
    return false;
  } finally {
    runningCallbacks--;
  }
};

/** Throws what a callback threw, or else what the status stands for. */
export function check(status: number): void {
  if (thrown) {
    const { error } = thrown;
    thrown = undefined;
    throw error;
  }
  if (status !== RP.OK) throw statusError(status);
}

export const isInsideCallback = (): boolean => runningCallbacks > 0;

export function refuseInsideCallback(): void {
  if (isInsideCallback()) {
    throw new RaypickError('BUSY', "nothing may be changed or disposed inside a query's callback");
  }
}
