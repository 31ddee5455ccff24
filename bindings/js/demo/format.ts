// Names and numbers as the readout shows them.
import type { Object3D } from 'three';
import { modelSize } from './stage.js';

export const nameOf = (object: Object3D): string =>
  object.name || (object.parent ? nameOf(object.parent) : '');

/** To about a thousandth of the model's size, whatever that is. */
export function formatLength(length: number): string {
  const decimals = Math.max(3 - Math.floor(Math.log10(modelSize())), 0);
  const rounded = Number(length.toFixed(Math.min(decimals, 100)));
  return decimals > 7 ? rounded.toExponential(2) : rounded.toFixed(decimals);
}

export const formatArea = (area: number): string => String(Number(area.toPrecision(4)));

export function formatTime(milliseconds: number): string {
  return `${milliseconds < 10 ? milliseconds.toPrecision(2) : milliseconds.toFixed(0)} ms`;
}
