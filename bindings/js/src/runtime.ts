// The WebAssembly instance, and reads and writes of its memory.
import { Start, type Functions } from './generated/abi.js';
import type { F32Field, F64Field, I32Field, U32Field, U64Field, U8Field } from './generated/abi.js';

/** The module's bytes, which the build puts here. */
declare const WASM_HEX: string;

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  malloc: (bytes: number) => number;
  free: (address: number) => void;
  _initialize: () => void;
}

/** Where the core's callbacks arrive. `call.ts` takes it from here. */
export const receiver: { receive: (user: number, argument: number) => boolean } = {
  receive: () => false,
};

function instantiate(hex: string): Exports {
  const digit = (at: number): number => (hex.charCodeAt(at) & 15) + 9 * (hex.charCodeAt(at) >> 6);
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 16 * digit(2 * i) + digit(2 * i + 1);
  const receive = (user: number, argument: number): boolean => receiver.receive(user, argument);
  try {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), {
      env: { emscripten_notify_memory_growth: renewViews },
      raypick: { accept: receive, progress: receive, seconds: () => performance.now() / 1000 },
    });
    return exports as unknown as Exports;
  } catch (cause) {
    throw new Error(
      "raypick needs WebAssembly with SIMD, and 'wasm-unsafe-eval' in any content security policy",
      { cause },
    );
  }
}

export const wasm = instantiate(WASM_HEX);

// Growing the memory empties every view of it, so these are never kept across an allocation.
export let u8: Uint8Array;
export let u16: Uint16Array;
export let u32: Uint32Array;
export let f32: Float32Array;
export let f64: Float64Array;

function renewViews(): void {
  const { buffer } = wasm.memory;
  u8 = new Uint8Array(buffer);
  u16 = new Uint16Array(buffer);
  u32 = new Uint32Array(buffer);
  f32 = new Float32Array(buffer);
  f64 = new Float64Array(buffer);
}

renewViews();
wasm._initialize();

// Each accessor takes a struct's address and one of its fields, which must be of the accessor's type.
// An address past 2 GiB comes out of WebAssembly negative, hence the unsigned shifts.
export function getU8(address: number, field: U8Field): number {
  return u8[(address + field) >>> 0];
}

export function getU32(address: number, field: U32Field = Start.OFFSET): number {
  return u32[(address + field) >>> 2];
}

export function setU32(address: number, field: U32Field, value: number): void {
  u32[(address + field) >>> 2] = value;
}

export function getI32(address: number, field: I32Field): number {
  return u32[(address + field) >>> 2] | 0;
}

export function setI32(address: number, field: I32Field, value: number): void {
  u32[(address + field) >>> 2] = value;
}

export function getU64(address: number, field: U64Field = Start.OFFSET): number {
  const low = (address + field) >>> 2;
  return u32[low] + u32[low + 1] * 2 ** 32;
}

export function setU64(address: number, field: U64Field, value: number): void {
  const low = (address + field) >>> 2;
  u32[low] = value >>> 0;
  u32[low + 1] = Math.floor(value / 2 ** 32);
}

export function getF32(address: number, field: F32Field): number {
  return f32[(address + field) >>> 2];
}

export function setF32(address: number, field: F32Field, value: number): void {
  f32[(address + field) >>> 2] = value;
}

export function getF64(address: number, field: F64Field = Start.OFFSET): number {
  return f64[(address + field) >>> 3];
}

export function setF64(address: number, field: F64Field, value: number): void {
  f64[(address + field) >>> 3] = value;
}

export function getText(address: number): string {
  return String.fromCharCode(...u8.subarray(address, u8.indexOf(0, address)));
}
