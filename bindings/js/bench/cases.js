import { meshCases } from './mesh-cases.js';
import { ball } from './model.js';
import { sceneCases } from './scene-cases.js';

export const caseNames = [...Object.keys(meshCases), ...Object.keys(sceneCases)];

/** @type {(name: string) => Promise<import('./measure.js').Result>} */
export const runCase = async (name) =>
  name in meshCases
    ? { case: name, model: '1M', ...(await meshCases[name](ball(500))) }
    : { case: name, ...(await sceneCases[name]()) };
