import { choice } from './arguments.js';
import { RP } from './generated/abi.js';

/** What a selection can grow to. Faces meet where the ends of a side have equal positions. */
export type Growth =
  /** The faces that meet a selected one. */
  | 'ring'
  /** All that can be reached so. */
  | 'connected'
  /** Those reached without crossing a crease. */
  | 'smooth'
  /** Those reached through faces within the angle of the first. */
  | 'flat'
  /** From edges: the creases or segments reached through corners at which just two end. */
  | 'chain';

const codes = {
  ring: RP.GROW_RING,
  connected: RP.GROW_CONNECTED,
  smooth: RP.GROW_SMOOTH,
  flat: RP.GROW_FLAT,
  chain: RP.GROW_CHAIN,
};

const DEGREE = Math.PI / 180;

/** @internal */
export const growthCode = (growth: Growth): number => choice(growth, 'growth', codes);

/** @internal */
export const defaultAngleOf = (growth: Growth): number => (growth === 'flat' ? 1 : 30) * DEGREE;
