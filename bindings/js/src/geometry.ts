import { exactly, flag, number } from './arguments.js';
import { copyArray, type Allocate } from './blocks.js';
import { call, check, refuseInsideCallback, struct, temporary } from './call.js';
import { RP, rp_geometry_info, Sizeof } from './generated/abi.js';
import { read_rp_geometry_info } from './generated/readers.js';
import { Resource } from './resource.js';
import { getF64, wasm } from './runtime.js';
import { boxOrNull, type Box } from './values.js';

export interface IndexOptions {
  /** Do not wait for the index, now or on updates. Queries scan until `build` has finished it. */
  deferIndex?: boolean;
  /** Quicker picks on triangles for a slower build and a larger index. */
  fastIndex?: boolean;
  /** Build the table that makes queries about edges quick now, and not at the first of them. */
  edgeTable?: boolean;
}

export interface GeometryInfo {
  vertexCount: number;
  primitiveCount: number;
  /** False while queries scan. */
  indexed: boolean;
  /** Of WebAssembly memory, with the copies of your arrays. */
  bytes: number;
  /** Holds all of it, in object space, or null if it is empty. May be loose until it is indexed. */
  bounds: Box | null;
}

/** @internal */
export const indexKeys = ['deferIndex', 'fastIndex', 'edgeTable'] as const;

/** @internal */
export function indexFlags({ deferIndex, fastIndex, edgeTable }: IndexOptions): number {
  return (
    flag(deferIndex, 'deferIndex', RP.DEFER_INDEX) |
    flag(fastIndex, 'fastIndex', RP.FAST_INDEX) |
    flag(edgeTable, 'edgeTable', RP.EDGE_TABLE)
  );
}

/** @internal */
export function buildFor(
  milliseconds: number,
  build: typeof wasm.rp_scene_build,
  owner: Resource,
): number {
  return call(() => {
    const seconds = number(milliseconds, 'milliseconds') / 1000;
    const progress = temporary(Sizeof.DOUBLE);
    check(build(owner.writablePointer, seconds, wasm.rp_js_clock_address(), progress));
    return getF64(progress);
  });
}

/** @internal */
export interface GeometryUser {
  forget(geometry: Geometry): void;
}

/** What objects are made of. Any number of objects, in any number of scenes, may share one. */
export abstract class Geometry extends Resource {
  /** @internal */
  readonly users = new Set<WeakRef<GeometryUser>>();

  /** @internal */
  protected constructor(kind: string) {
    super(kind, wasm.rp_geometry_destroy);
  }

  /** Works on a deferred index for about that long. Returns the progress, which is 1 when done. */
  build(milliseconds = Infinity): number {
    return buildFor(milliseconds, wasm.rp_geometry_build, this);
  }

  info(): GeometryInfo {
    return call(() => {
      const info = struct(rp_geometry_info.SIZEOF);
      check(wasm.rp_geometry_get_info(this.pointer, info));
      const { vertexCount, primitiveCount, indexed, bytes, bounds } = read_rp_geometry_info(info);
      return {
        vertexCount,
        primitiveCount,
        indexed: indexed !== 0,
        bytes: bytes + this.heldBytes,
        bounds: boxOrNull(bounds),
      };
    });
  }

  /** Also removes its objects from their scenes, each with all below it. */
  override dispose(): void {
    refuseInsideCallback();
    for (const user of this.users) user.deref()?.forget(this);
    this.users.clear();
    super.dispose();
  }
}

/** A geometry whose vertices can move. */
export abstract class DeformableGeometry extends Geometry {
  /** @internal Where its positions or heights are, and how many numbers they are. */
  protected values = { address: 0, length: 0 };

  /** Takes new positions or heights, as many as before. Every scene that uses it follows. */
  update(values: ArrayLike<number>): void {
    exactly(values, 'the new values', this.values.length);
    this.replaceValues((reserve) => copyArray(values, 'the new values', 'f32', reserve));
  }

  /** @internal */
  protected holdValues(values: ArrayLike<number>, name: string): number {
    return this.adoptValues(copyArray(values, name, 'f32', this.hold), values.length);
  }

  /** @internal For values that are already in a block from `hold`. */
  protected adoptValues(address: number, length: number): number {
    this.values = { address, length };
    return address;
  }

  /** @internal The new values get a block of their own, so that a failure changes nothing. */
  protected replaceValues(write: (reserve: Allocate) => number): void {
    refuseInsideCallback();
    let unused = 0;
    try {
      const values = write((bytes) => (unused = this.hold(bytes)));
      check(wasm.rp_geometry_update(this.pointer, values));
      [unused, this.values.address] = [this.values.address, values];
    } finally {
      this.drop(unused);
    }
  }
}
