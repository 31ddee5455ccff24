import { choice, exactly, groups, integer, mistake, number, options } from './arguments.js';
import { copyArray, type Allocate } from './blocks.js';
import { RP, rp_cutout } from './generated/abi.js';
import { setF64, setU32, u8 } from './runtime.js';

export type Wrap = 'repeat' | 'clamp' | 'mirror';

/** An alpha mask: queries pass through where the nearest texel is below the cutoff. */
export interface Cutout {
  /** Two for each vertex of the mesh. (0, 0) is the outer corner of the first texel. */
  uvs: ArrayLike<number>;
  /** One byte of alpha for each texel, or four of RGBA: an `ImageData` will do. */
  image: { width: number; height: number; data: ArrayLike<number> };
  /** Above 0, up to 1. Default 0.5. */
  cutoff?: number;
  /** Default 'repeat'. */
  wrapU?: Wrap;
  wrapV?: Wrap;
  /** The run of triangles that it covers. Default: all. */
  firstTriangle?: number;
  triangleCount?: number;
}

const keys = ['uvs', 'image', 'cutoff', 'wrapU', 'wrapV', 'firstTriangle', 'triangleCount'];
const wraps = { repeat: RP.WRAP_REPEAT, clamp: RP.WRAP_CLAMP, mirror: RP.WRAP_MIRROR };

function writeImage(address: number, image: Cutout['image'] | undefined, hold: Allocate): void {
  const width = integer(image?.width, 'image.width', 1);
  const height = integer(image?.height, 'image.height', 1);
  const channels = groups(image?.data, 'image.data') / (width * height);
  if (!image || (channels !== 1 && channels !== 4)) {
    throw mistake('image.data', `1 or 4 bytes for each of ${width * height} texels`, image?.data);
  }
  const texels = copyArray(image.data, 'image.data', 'u8', hold);
  setU32(address, rp_cutout.width, width);
  setU32(address, rp_cutout.height, height);
  setU32(address, rp_cutout.texel_stride, channels);
  setU32(address, rp_cutout.alpha, texels + channels - 1);
}

function writeCutout(address: number, cutout: Cutout, vertexCount: number, hold: Allocate): void {
  options(cutout, "a cutout's options", keys);
  const { uvs, cutoff = 0.5, firstTriangle = 0, triangleCount } = cutout;
  exactly(uvs, 'uvs', 2 * vertexCount);
  setU32(address, rp_cutout.size, rp_cutout.SIZEOF);
  setU32(address, rp_cutout.uvs, copyArray(uvs, 'uvs', 'f32', hold));
  writeImage(address, cutout.image, hold);
  // In C a zero would ask for the default.
  if (cutoff === 0) throw mistake('cutoff', 'above 0', cutoff);
  setF64(address, rp_cutout.cutoff, number(cutoff, 'cutoff'));
  setU32(address, rp_cutout.wrap_u, choice(cutout.wrapU ?? 'repeat', 'wrapU', wraps));
  setU32(address, rp_cutout.wrap_v, choice(cutout.wrapV ?? 'repeat', 'wrapV', wraps));
  setU32(address, rp_cutout.first_triangle, integer(firstTriangle, 'firstTriangle'));
  if (triangleCount !== undefined) {
    setU32(address, rp_cutout.triangle_count, integer(triangleCount, 'triangleCount', 1));
  }
}

/** @internal */
export function writeCutouts(
  cutouts: readonly Cutout[],
  vertexCount: number,
  hold: Allocate,
): number {
  const bytes = groups(cutouts, 'cutouts') * rp_cutout.SIZEOF;
  const address = hold(bytes);
  u8.fill(0, address, address + bytes);
  cutouts.forEach((cutout, i) => {
    writeCutout(address + i * rp_cutout.SIZEOF, cutout, vertexCount, hold);
  });
  return address;
}
