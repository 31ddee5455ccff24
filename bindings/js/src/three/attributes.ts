// Reading three.js's attributes, and noticing when they change.
import { MathUtils, type BufferAttribute, type InterleavedBufferAttribute } from 'three';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

export function versionOf(attribute: Attribute): number {
  return 'data' in attribute ? attribute.data.version : attribute.version;
}

/** Which attribute, and how often it had been marked with `needsUpdate`. */
export class Stamp {
  readonly #attribute: Attribute | null | undefined;
  readonly #version: number;

  constructor(attribute: Attribute | null | undefined) {
    this.#attribute = attribute;
    this.#version = attribute ? versionOf(attribute) : 0;
  }

  matches(attribute: Attribute | null | undefined): boolean {
    return attribute === this.#attribute && (!attribute || versionOf(attribute) === this.#version);
  }
}

/** A run of vertices, or a list of them. */
export type Vertices = { first: number; length: number } | Uint32Array;

export function vertexAt(vertices: Vertices, index: number): number {
  return vertices instanceof Uint32Array ? vertices[index] : vertices.first + index;
}

export function slice(vertices: Vertices, from: number, to: number): Vertices {
  if (vertices instanceof Uint32Array) return vertices.subarray(from, to);
  return { first: vertices.first + from, length: to - from };
}

/** As the GPU sees them: packed, whether they were interleaved, normalised or half floats. */
export function gather(attribute: Attribute, size: 3 | 4, vertices: Vertices): Float32Array {
  const { array, itemSize, normalized } = attribute;
  const { stride, offset } =
    'data' in attribute
      ? { stride: attribute.data.stride, offset: attribute.offset }
      : { stride: itemSize, offset: 0 };
  const packed = array instanceof Float32Array && stride === size && itemSize === size;
  if (packed && 'first' in vertices) {
    return array.subarray(size * vertices.first, size * (vertices.first + vertices.length));
  }
  const values = new Float32Array(size * vertices.length);
  if (packed && size === 3 && vertices instanceof Uint32Array) {
    for (let i = 0, to = 0; i < vertices.length; i++, to += 3) {
      const from = 3 * vertices[i];
      values[to] = array[from];
      values[to + 1] = array[from + 1];
      values[to + 2] = array[from + 2];
    }
    return values;
  }
  if ('isFloat16BufferAttribute' in attribute || itemSize < size) {
    const getters = (['getX', 'getY', 'getZ', 'getW'] as const).slice(0, Math.min(size, itemSize));
    getters.forEach((get, k) => {
      for (let i = 0; i < vertices.length; i++) {
        values[size * i + k] = attribute[get](vertexAt(vertices, i));
      }
    });
    return values;
  }
  const unit = normalized ? MathUtils.denormalize(1, array as Float32Array) : 1;
  const least = unit < 1 ? -1 : -Infinity;
  for (let i = 0, to = 0; to < values.length; i++) {
    const from = offset + stride * vertexAt(vertices, i);
    for (let k = 0; k < size; k++) {
      const value = array[from + k] * unit;
      values[to++] = value < least ? least : value;
    }
  }
  return values;
}
