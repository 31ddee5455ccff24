// From a query's options and the renderer's clipping to a plain Filter.
import type { Layers, Object3D, Plane } from 'three';
import { RP } from '../generated/abi.js';
import type { Filter, Hit } from '../index.js';
import { passesAlphaTest } from './alpha.js';
import { plainPlanes, planeNumbers, survives } from './clipping.js';
import { isOnPrimitive, type Intersection } from './intersection.js';
import type { Mirror } from './mirror.js';
import type { Copy, Part } from './part.js';
import type { Pass } from './pass.js';

export interface PickerFilter {
  /** Default: the camera's; for a Raycaster, its own. */
  layers?: Layers;
  /** Objects in these are never returned, yet hide what is behind them. */
  blockingLayers?: Layers;
  /** Objects in these count as nearer than all others. */
  priorityLayers?: Layers;
  /** Left out with all their descendants, such as the object being dragged. */
  ignore?: readonly Object3D[];
  /** Where a clipping plane cuts a closed mesh, the cut is a surface, which is hit as a 'cap'. */
  cap?: boolean;
  /** The last word on each candidate, asked in no set order and perhaps more than once. */
  accept?: (candidate: Intersection) => boolean;
}

/** @internal */
export function idsUnder(roots: readonly Object3D[], mirror: Mirror): number[] {
  const lists: number[][] = [];
  for (const root of roots) {
    root.traverse((object) => lists.push(...mirror.partsOf(object).map((part) => part.ids)));
  }
  return lists.flat();
}

/** In a section view every part is cut by the same planes, and the core can cut by them itself. */
function commonPlanes(parts: readonly Part[]): Plane[] | undefined {
  const common = plainPlanes(parts[0].clipSets);
  const shares = (part: Part): boolean => {
    const planes = plainPlanes(part.clipSets);
    if (!common || planes?.length !== common.length) return false;
    return planes.every((plane, i) => plane.equals(common[i]));
  };
  return parts.every(shares) ? common : undefined;
}

/** How the shown parts are cut: by planes for all, or by asking about each candidate. */
export interface LocalClipping {
  planes: readonly Plane[];
  byCandidate: boolean;
}

/** @internal */
export const noClipping: LocalClipping = { planes: [], byCandidate: false };

/** @internal */
export function localClippingOf({ clipped, shownCount }: Pass): LocalClipping {
  if (clipped.length === 0) return noClipping;
  const planes = clipped.length === shownCount ? commonPlanes(clipped) : undefined;
  const fits = planes && planes.length <= RP.MAX_CLIP_PLANES / 2;
  return fits ? { planes, byCandidate: false } : { planes: [], byCandidate: true };
}

function maskOf(layers: Layers | undefined, name: string): number | undefined {
  if (layers === undefined) return undefined;
  const { mask } = Object(layers) as Partial<Layers>;
  if (typeof mask !== 'number') throw new TypeError(`${name} must be a Layers of three.js`);
  return mask;
}

/** @internal Options that are not a filter's pass through, for the query to take or refuse. */
export function filterOf<Options extends PickerFilter>(
  options: Options,
  context: {
    mirror: Mirror;
    layers: Layers | undefined;
    planes: readonly Plane[];
    local: LocalClipping;
    alphaTests: boolean;
    convert: (hit: Hit<Copy>) => Intersection;
  },
): Filter<Copy> & Omit<Options, keyof PickerFilter> {
  const { layers, ignore, accept } = options;
  const { local, alphaTests, convert } = context;
  const mask = maskOf(layers ?? context.layers, 'layers');
  const planes = local.planes.length > 0 ? context.planes.concat(local.planes) : context.planes;
  // To three.js a mask of 0 is no layer, and to the core all of them.
  const decide = (hit: Hit<Copy>): boolean =>
    mask !== 0 &&
    (!local.byCandidate ||
      hit.kind === 'object' ||
      survives(hit.position, hit.tag.part.clipSets)) &&
    (!alphaTests || !isOnPrimitive(hit) || passesAlphaTest(hit)) &&
    (!accept || accept(convert(hit)));
  const filter: Filter<Copy> = {
    layers: mask,
    blockingLayers: maskOf(options.blockingLayers, 'blockingLayers'),
    priorityLayers: maskOf(options.priorityLayers, 'priorityLayers'),
    ignore: ignore && idsUnder(ignore, context.mirror),
    clip: planes.length > 0 ? planes.map(planeNumbers) : undefined,
    accept: mask === 0 || local.byCandidate || alphaTests || accept ? decide : undefined,
  };
  for (const key in options) {
    if (!(key in filter)) Object.assign(filter, { [key]: options[key] });
    else if (key === 'clip') throw new TypeError("a Picker clips by the renderer's planes");
  }
  return filter as Filter<Copy> & Omit<Options, keyof PickerFilter>;
}
