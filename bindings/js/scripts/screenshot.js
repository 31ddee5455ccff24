// Makes the manual's picture of the demo page.
import { join } from 'node:path';
import { launch } from './browsers.js';
import { root } from './paths.js';
import { serveDemo } from './serve.js';

const server = await serveDemo();
const browser = await launch.chromium();
try {
  const page = await browser.newPage();
  await page.setViewport({ width: 1000, height: 640 });
  await page.goto(server.url);
  await page.waitForSelector('#status::-p-text(is indexed)');
  // The first few picks are slow, until the browser has compiled their code.
  for (let x = 440; x <= 540; x += 5) {
    await page.mouse.move(x, 290);
    await new Promise((resume) => setTimeout(resume, 400));
  }
  await page.screenshot({ path: join(root, 'docs', 'images', 'browser-demo.png') });
} finally {
  await browser.close();
  await server.close();
}
