import { allocate } from './blocks.js';
import { call, check, refuseInsideCallback, temporary } from './call.js';
import { RaypickError } from './errors.js';
import { Sizeof } from './generated/abi.js';
import { getU32, wasm } from './runtime.js';

/** What a resource has in WebAssembly memory. It must not refer back to the resource. */
class Holdings {
  pointer = 0;
  readonly blocks = new Map<number, number>();

  constructor(private readonly destroy: (pointer: number) => void) {}

  release(): void {
    this.destroy(this.pointer);
    this.pointer = 0;
    for (const address of this.blocks.keys()) wasm.free(address);
    this.blocks.clear();
  }
}

const forgotten = new FinalizationRegistry<Holdings>((holdings) => {
  holdings.release();
});

/** Owns WebAssembly memory. The garbage collector frees it in the end; `dispose` does at once. */
export abstract class Resource {
  readonly #kind: string;
  readonly #holdings: Holdings;

  /** @internal */
  protected constructor(kind: string, destroy: (pointer: number) => void) {
    this.#kind = kind;
    this.#holdings = new Holdings(destroy);
    forgotten.register(this, this.#holdings, this);
  }

  get disposed(): boolean {
    return this.#holdings.pointer === 0;
  }

  /** A second call does nothing. Any other use from then on throws. */
  dispose(): void {
    refuseInsideCallback();
    this.release();
  }

  /** @internal For one that no query can be using. */
  release(): void {
    forgotten.unregister(this);
    this.#holdings.release();
  }

  /** @internal */
  get pointer(): number {
    const { pointer } = this.#holdings;
    if (pointer === 0) throw new RaypickError('DISPOSED', `this ${this.#kind} has been disposed`);
    return pointer;
  }

  /** @internal */
  get writablePointer(): number {
    refuseInsideCallback();
    return this.pointer;
  }

  /** @internal Runs one of the core's create functions, given where to put its result. */
  protected create(make: (result: number) => number): void {
    try {
      call(() => {
        const result = temporary(Sizeof.POINTER);
        check(make(result));
        this.#holdings.pointer = getU32(result);
      });
    } catch (error) {
      this.release();
      throw error;
    }
  }

  /** @internal Memory that lasts as long as this does. */
  protected readonly hold = (bytes: number): number => {
    const address = allocate(bytes);
    this.#holdings.blocks.set(address, bytes);
    return address;
  };

  /** @internal */
  protected drop(address: number): void {
    if (this.#holdings.blocks.delete(address)) wasm.free(address);
  }

  /** @internal */
  protected get heldBlocks(): number[] {
    return [...this.#holdings.blocks.keys()];
  }

  /** @internal */
  protected get heldBytes(): number {
    return [...this.#holdings.blocks.values()].reduce((sum, bytes) => sum + bytes, 0);
  }
}
