// Copies and indexes geometry a slice at a time, with the event loop running in between.

interface Waiter {
  resolve: () => void;
  reject: (error: unknown) => void;
}

/** Milliseconds of work between two turns of the event loop. */
export const SLICE = 4;

export class Builder {
  #timer: ReturnType<typeof setTimeout> | undefined;
  #waiters: Waiter[] = [];

  /** `slice` does a short piece of the work, and returns whether that was the last. */
  constructor(private readonly slice: () => boolean) {}

  start(): void {
    this.#timer ??= setTimeout(() => {
      this.#step();
    });
  }

  finished(): Promise<void> {
    this.start();
    return new Promise((resolve, reject) => this.#waiters.push({ resolve, reject }));
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const { resolve } of this.#waiters.splice(0)) resolve();
  }

  #step(): void {
    this.#timer = undefined;
    try {
      if (this.slice()) this.stop();
      else this.start();
    } catch (error) {
      // With nobody waiting nothing is lost: queries scan, or meet the same error themselves.
      for (const { reject } of this.#waiters.splice(0)) reject(error);
    }
  }
}
