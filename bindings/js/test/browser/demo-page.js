// Works the demo page as a person would, and reads what it shows.
import assert from 'node:assert/strict';
import { PerspectiveCamera, Vector3 } from 'three';
import { serveDemo } from '../../scripts/serve.js';
import { frames, pageTests } from './session.js';

export const demoTest = pageTests(serveDemo);

export const markup = '<img/src=x/onerror=document.title="markup">';

/** A square with a smaller one hidden behind it. */
export const squares = (name = markup) => `o ${name}
v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4
o behind
v -.2 -.3 -.2\nv .2 -.3 -.2\nv .2 .1 -.2\nv -.2 .1 -.2\nf 5 6 7 8\n`;

export const shows = (page, selector, text) =>
  page.waitForFunction(
    (selector, text) => document.querySelector(selector)?.textContent.includes(text),
    { polling: 'mutation' },
    selector,
    text,
  );

export const indexed = async (page, name) => {
  await shows(page, '#status', `${name} is indexed`);
  await frames(page);
};

export async function drop(page, name, text) {
  await indexed(page, '');
  await page.evaluate(
    (name, text) => {
      const event = new Event('drop', { bubbles: true, cancelable: true });
      dispatchEvent(Object.assign(event, { dataTransfer: { files: [new File([text], name)] } }));
    },
    name,
    text,
  );
}

export async function open(page, name, text) {
  await drop(page, name, text);
  await indexed(page, name);
}

export async function report(page) {
  await frames(page);
  return page.evaluate(() => ({
    title: document.querySelector('#title').textContent,
    ...Object.fromEntries(
      [...document.querySelectorAll('dt')].map((term) => [
        term.textContent,
        term.nextElementSibling.textContent,
      ]),
    ),
  }));
}

export const boxOf = (page, selector) =>
  page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());

export const isShown = (page, selector) =>
  page.$eval(selector, (element) => element.checkVisibility());

export async function centreOf(page, selector = '#canvas') {
  const { x, y, width, height } = await boxOf(page, selector);
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

export async function assertMarkerAt(page, [x, y], tolerance = 1.5) {
  await frames(page);
  const marker = await centreOf(page, '#marker');
  assert.ok(Math.hypot(marker[0] - x, marker[1] - y) <= tolerance, `${marker} is not ${[x, y]}`);
}

/** The corners of a square about the canvas's centre. */
export async function outline(page, reach) {
  const [x, y] = await centreOf(page);
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([dx, dy]) => [x + dx * reach, y + dy * reach]);
}

export async function dragMouse(page, [first, ...rest], button = 'left') {
  await page.mouse.move(...first);
  await page.mouse.down({ button });
  for (const point of rest) {
    await page.mouse.move(...point);
    // Or a browser may merge two moves into one.
    await frames(page);
  }
  await page.mouse.up({ button });
}

export const drawLasso = async (page, reach) => dragMouse(page, await outline(page, reach));

/** Where the demo's camera shows a point of `squares`, worked out from how it frames a model. */
export async function pixelOf(page, point) {
  const { x, y, width, height } = await boxOf(page, '#canvas');
  const camera = new PerspectiveCamera(35, width / height);
  const halfView = ((17.5 * Math.PI) / 180) * Math.min(width / height, 1);
  camera.position.set(0.12, 0.45, 1).setLength(Math.hypot(1, 1, 0.1) / Math.sin(halfView)).z -= 0.1;
  camera.lookAt(0, 0, -0.1);
  camera.updateMatrixWorld();
  const clip = new Vector3(...point).project(camera);
  return [x + ((1 + clip.x) * width) / 2, y + ((1 - clip.y) * height) / 2].map(Math.round);
}

export const positionIn = ({ Position }) => Position.split(', ').map(Number);

/** Red, green and blue of the page as it is on screen. */
export async function colourAt(page, [x, y]) {
  await frames(page);
  const png = await page.screenshot({ encoding: 'base64', captureBeyondViewport: false });
  return page.evaluate(
    async (png, x, y) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
      await image.decode();
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(image, (-x * image.width) / innerWidth, (-y * image.height) / innerHeight);
      return [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
    },
    png,
    x,
    y,
  );
}
