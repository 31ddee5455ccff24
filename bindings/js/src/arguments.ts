// WebAssembly would turn any value into some number, so arguments are checked on the way in.

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (isArrayLike(value)) return `an array of length ${value.length}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function mistake(name: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${expected}, not ${describe(value)}`);
}

function isArrayLike(value: unknown): value is ArrayLike<unknown> {
  return typeof value === 'object' && value !== null && 'length' in value;
}

export function number(value: unknown, name: string): number {
  if (typeof value !== 'number') throw mistake(name, 'a number', value);
  return value;
}

export function integer(value: unknown, name: string, least = 0, most = 2 ** 32 - 1): number {
  if (typeof value !== 'number' || !Number.isInteger(value) || value < least || value > most) {
    throw mistake(name, `an integer from ${least} to ${most}`, value);
  }
  return value;
}

export function objectId(value: unknown): number {
  return integer(value, 'an id', 0, Number.MAX_SAFE_INTEGER);
}

/** An id as the core's functions take it. */
export const bigId = (value: unknown): bigint => BigInt(objectId(value));

export const level = (value: unknown): number => integer(value, 'level', -(2 ** 31), 2 ** 31 - 1);

/** `1 << 31` and `~0` are negative in JavaScript, and are fine masks. */
export function mask(value: unknown, name: string): number {
  return value === undefined ? 0 : integer(value, name, -(2 ** 31)) >>> 0;
}

export function flag(value: unknown, name: string, bit: number): number {
  if (value !== undefined && typeof value !== 'boolean') throw mistake(name, 'a boolean', value);
  return value ? bit : 0;
}

export function choice<T>(value: unknown, name: string, choices: Readonly<Record<string, T>>): T {
  if (typeof value !== 'string' || !Object.hasOwn(choices, value)) {
    throw mistake(name, `one of ${Object.keys(choices).map(describe).join(', ')}`, value);
  }
  return choices[value];
}

export function record(value: unknown, name: string): void {
  if (typeof value !== 'object' || value === null) throw mistake(name, 'an object', value);
}

export function callable(value: unknown, name: string): void {
  if (typeof value !== 'function') throw mistake(name, 'a function', value);
}

/** A misspelt option would otherwise be a silently different query. */
export function options(value: object, name: string, known: readonly string[]): void {
  record(value, name);
  for (const key in value) {
    if (!known.includes(key)) {
      throw new TypeError(`${describe(key)} is not among ${name}: ${known.join(', ')}`);
    }
  }
}

/** How many groups of `size` an array holds. */
export function groups(values: unknown, name: string, size = 1): number {
  if (!isArrayLike(values)) throw mistake(name, 'an array or a typed array', values);
  const length = integer(values.length, `the length of ${name}`, 0, Number.MAX_SAFE_INTEGER);
  if (length % size !== 0) throw mistake(name, `a flat array of groups of ${size}`, values);
  return length / size;
}

export function exactly(values: unknown, name: string, length: number): void {
  if ((values as ArrayLike<unknown> | null | undefined)?.length !== length) {
    throw mistake(name, `${length} numbers`, values);
  }
}
