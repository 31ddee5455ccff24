// The toolbar's tools. To add one, write it as a `Tool` and list it here.
import type { Point, ToolLabel } from '../page.js';
import { cut } from './cut.js';
import { drag } from './drag.js';
import { lasso } from './lasso.js';
import { hover, snap } from './pointing.js';
import { side } from './side.js';

/** Places are CSS pixels from the canvas's top-left corner. */
export interface Tool extends ToolLabel {
  /** The tool has been chosen, or another model has been opened under it. */
  start?(): void;
  /** Another tool has been chosen. */
  stop?(): void;
  /** The mouse is here, or a finger has tapped here. It may be `reach` pixels off its aim. */
  point?(place: Point, reach: number): void;
  /** A tool that has this takes the left button and the single finger from the orbit controls. */
  stroke?(path: readonly Point[], state: 'drawing' | 'done' | 'cancelled'): void;
  /** The camera or the canvas has changed, with no mouse over it. */
  viewChanged?(): void;
  /** Takes away all that the tool shows. */
  clear(): void;
}

export const tools: readonly Tool[] = [hover, snap, lasso, side, cut, drag];
