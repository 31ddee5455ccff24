import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch } from '../../scripts/browsers.js';

const browserNames = process.env.RAYPICK_BROWSERS?.split(',') ?? Object.keys(launch);
const started = new Map();

after(async () => {
  for (const { value } of await Promise.allSettled(started.values())) await value?.close();
});

/** A browser or a server, started when it is first needed. */
function once(start) {
  if (!started.has(start)) started.set(start, start());
  return started.get(start);
}

/**
 * Gives a `test` whose body runs in each browser, on a new page of the server. It fails on any error
 * in the page, and on any request that goes elsewhere.
 */
export function pageTests(startServer) {
  return (title, { skip, path = '', prepare, ...viewport }, body) => {
    for (const name of browserNames) {
      test(`${name}: ${title}`, { skip }, async (t) => {
        const { url } = await once(startServer);
        const page = await (await once(launch[name])).newPage();
        const errors = [];
        try {
          page.setDefaultTimeout(120_000);
          page.on('pageerror', (error) => errors.push(error.message));
          page.on('request', (request) => {
            if (!request.url().includes(url) && !request.url().startsWith('data:'))
              errors.push(request.url());
          });
          await page.setViewport({ width: 900, height: 620, ...viewport });
          if (prepare) await page.evaluateOnNewDocument(prepare);
          await page.goto(url + path);
          await body(page, t);
          assert.deepEqual(errors, []);
        } finally {
          await page.close();
        }
      });
    }
  };
}

/** Until the page has drawn what it was about to. */
export const frames = (page) =>
  page.evaluate(
    () => new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume))),
  );
