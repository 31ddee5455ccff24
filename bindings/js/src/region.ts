import { choice, groups, number, options, record } from './arguments.js';
import { copyArray } from './blocks.js';
import { struct, temporary } from './call.js';
import { RP, rp_region } from './generated/abi.js';
import { setF64, setU32 } from './runtime.js';

/** In CSS pixels, with `points` as x, y, x, y and so on. It includes its outline. */
export type Region<Points = ArrayLike<number>> =
  /** Two opposite corners; or three points or more, closed and filled even-odd. */
  | { kind: 'rect' | 'lasso'; points: Points }
  /** A circle about one point; or one swept along one point or more. */
  | { kind: 'circle' | 'brush'; points: Points; radius: number };

const kinds = {
  rect: RP.REGION_RECT,
  lasso: RP.REGION_LASSO,
  circle: RP.REGION_CIRCLE,
  brush: RP.REGION_BRUSH,
};

/** @internal */
export function writeRegion(region: Region): number {
  record(region, 'a region');
  const address = struct(rp_region.SIZEOF);
  setU32(address, rp_region.kind, choice(region.kind, 'kind', kinds));
  options(region, "a region's fields", ['kind', 'points', 'radius']);
  setU32(address, rp_region.point_count, groups(region.points, 'points', 2));
  setU32(address, rp_region.points, copyArray(region.points, 'points', 'f64', temporary));
  if (region.kind === 'circle' || region.kind === 'brush') {
    setF64(address, rp_region.radius, number(region.radius, 'radius'));
  }
  return address;
}
