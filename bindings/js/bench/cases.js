import { meshCases } from './mesh-cases.js';
import { ball } from './model.js';
import { sceneCases } from './scene-cases.js';
import { raceTouching } from './touching-case.js';

/** @type {typeof sceneCases} Those that bring their own models. */
const otherCases = { 'web-touching': raceTouching, ...sceneCases };

export const caseNames = [...Object.keys(meshCases), ...Object.keys(otherCases)];

/** @type {(name: string) => Promise<import('./measure.js').Result>} */
export const runCase = async (name) =>
  name in meshCases
    ? { case: name, model: '1M', ...(await meshCases[name](ball(500))) }
    : { case: name, ...(await otherCases[name]()) };
