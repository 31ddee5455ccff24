// npm run bench -- [--json] [--browser] [--case NAME]...
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { launch } from '../scripts/browsers.js';
import { binding } from '../scripts/paths.js';
import { serve } from '../scripts/serve.js';
import { caseNames, runCase } from './cases.js';

/** @typedef {import('./measure.js').Result} Result */

const { values: flags } = parseArgs({
  options: {
    json: { type: 'boolean' },
    browser: { type: 'boolean' },
    case: { type: 'string', multiple: true },
  },
});

/** @type {(name: string) => Promise<Result>} */
async function runInChromium(name) {
  const server = await serve({ entryPoints: [join(binding, 'bench', 'cases.js')] });
  const browser = await launch.chromium();
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    const run = `import('/cases.js').then((cases) => cases.runCase('${name}'))`;
    return /** @type {Result} */ (await page.evaluate(run));
  } finally {
    await browser.close();
    await server.close();
  }
}

/** @type {(result: Result) => string} */
function forPeople({ case: name, ours, peer, unit, ratio, spread, against }) {
  const times = `ours ${ours} ${unit}, peer ${peer} ${unit}`;
  return `${name.padEnd(26)} ${times.padEnd(36)} ${ratio}× (${spread.join(' to ')})  ${against}`;
}

const names = flags.case ?? caseNames;
const unknown = names.find((name) => !caseNames.includes(name));
if (unknown !== undefined) {
  console.error(`--case: "${unknown}" is not one of ${caseNames.join(', ')}`);
  process.exit(2);
}
for (const name of names) {
  const result = await (flags.browser ? runInChromium(name) : runCase(name));
  console.log(flags.json ? JSON.stringify(result) : forPeople(result));
}
