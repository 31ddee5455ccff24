// A material's alpha test, as its shader makes it.
import { DataUtils, MathUtils, Vector2 } from 'three';
import { MirroredRepeatWrapping, NearestFilter, RepeatWrapping } from 'three';
import type { Material, Texture } from 'three';
import type { Hit } from '../index.js';
import type { Attribute } from './attributes.js';
import type { Copy } from './part.js';
import { blend } from './triangle.js';

interface Texels {
  width: number;
  height: number;
  data: ArrayLike<number>;
}

const [GREEN, ALPHA] = [1, 3];

const cache = new WeakMap<object, { version: number; texels: Texels | undefined }>();

/** Undefined for what cannot be read: a compressed texture, a render target, a foreign image. */
function read(image: Partial<Texels> & { naturalWidth?: number; naturalHeight?: number }) {
  const width = image.naturalWidth ?? image.width;
  const height = image.naturalHeight ?? image.height;
  if (!width || !height) return undefined;
  if (image.data) return { width, height, data: image.data };
  try {
    const context = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    });
    context?.drawImage(image as CanvasImageSource, 0, 0, width, height);
    return context?.getImageData(0, 0, width, height);
  } catch {
    return undefined;
  }
}

function texelsOf({ source, image }: Texture): Texels | undefined {
  if (!image) return undefined;
  let known = cache.get(source);
  if (known?.version !== source.version) {
    cache.set(source, (known = { version: source.version, texels: read(image) }));
  }
  return known.texels;
}

function wrap(texel: number, size: number, wrapping: number): number {
  const period = wrapping === MirroredRepeatWrapping ? 2 * size : size;
  if (wrapping !== MirroredRepeatWrapping && wrapping !== RepeatWrapping) {
    return Math.min(Math.max(texel, 0), size - 1);
  }
  const within = ((texel % period) + period) % period;
  return within < size ? within : period - 1 - within;
}

function valueAt({ width, height, data }: Texels, x: number, y: number, channel: number): number {
  const channels = data.length / (width * height);
  if (channel >= channels) return channel === ALPHA ? 1 : 0;
  const value = data[channels * (y * width + x) + channel];
  if (data instanceof Float32Array) return value;
  return data instanceof Uint16Array ? DataUtils.fromHalfFloat(value) : value / 255;
}

/** At its finest level. What cannot be read counts as opaque. */
function sample(
  texture: Texture | null | undefined,
  channel: number,
  at: (name: string) => Vector2,
): number {
  const texels = texture && texelsOf(texture);
  if (!texels) return 1;
  const { width, height } = texels;
  if (texture.matrixAutoUpdate) texture.updateMatrix();
  const uv = at(texture.channel ? `uv${texture.channel}` : 'uv').applyMatrix3(texture.matrix);
  // WebGL does not flip a bitmap.
  const bitmap = typeof ImageBitmap !== 'undefined' && texture.image instanceof ImageBitmap;
  const texel = (column: number, row: number): number => {
    const y = wrap(row, height, texture.wrapT);
    const x = wrap(column, width, texture.wrapS);
    return valueAt(texels, x, texture.flipY && !bitmap ? height - 1 - y : y, channel);
  };
  if (texture.magFilter === NearestFilter) {
    return texel(Math.floor(uv.x * width), Math.floor(uv.y * height));
  }
  const [u, v] = [uv.x * width - 0.5, uv.y * height - 0.5];
  const [x, y] = [Math.floor(u), Math.floor(v)];
  const row = (at: number): number => MathUtils.lerp(texel(x, at), texel(x + 1, at), u - x);
  return MathUtils.lerp(row(y), row(y + 1), v - y);
}

export function passesAlphaTest({ tag: { part }, corners: own, barycentric }: Hit<Copy>): boolean {
  const material: Material & Partial<Record<'map' | 'alphaMap', Texture | null>> =
    part.draw.material;
  if (!(material.alphaTest > 0)) return true;
  const corners = part.vertices(own);
  let alpha = material.opacity;
  const color = part.draw.geometry.attributes['color'] as Attribute | undefined;
  if (material.vertexColors && color?.itemSize === 4) {
    alpha *= corners.reduce((sum, vertex, i) => sum + barycentric[i] * color.getW(vertex), 0);
  }
  // A point's map is spread over its own square, and is taken to be the disc that it is picked as.
  if (part.draw.mode === 'triangles') {
    const at = (name: string): Vector2 => {
      const { x, y } = blend(part.object, name, corners, barycentric) ?? { x: 0, y: 0 };
      return new Vector2(x, y);
    };
    alpha *= sample(material.map, ALPHA, at) * sample(material.alphaMap, GREEN, at);
  }
  return !(alpha < material.alphaTest);
}
