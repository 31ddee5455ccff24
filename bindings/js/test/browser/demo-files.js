// The demo, given files.
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../scripts/paths.js';
import { assertNear } from '../support/fixtures.js';
import * as demo from './demo-page.js';
import { demoTest, markup, open, pixelOf, positionIn, report, squares } from './demo-page.js';

const ply = (type, vertices, faces, declared = faces.length) =>
  [
    'ply',
    'format ascii 1.0',
    `element vertex ${vertices.length}`,
    ...[...'xyz'].map((axis) => `property ${type} ${axis}`),
    `element face ${declared}`,
    'property list uchar int vertex_indices',
    'end_header',
    ...[...vertices, ...faces.map((face) => [face.length, ...face])].map((row) => row.join(' ')),
    '',
  ].join('\n');

const corners = squares()
  .match(/(?<=^v ).*/gm)
  .map((row) => row.split(' ').map(Number));
const quads = [
  [0, 1, 2, 3],
  [4, 5, 6, 7],
];

const gltf = (more) =>
  JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: 'parts/a.bin', byteLength: 36 }],
    ...more,
  });

demoTest('a file that cannot be used is explained, and the open model stays', {}, async (page) => {
  await open(page, 'squares.obj', squares('front'));
  const files = [
    [`${markup}.txt`, 'text', 'This demo reads glTF, OBJ, STL and PLY.'],
    ['empty.obj', '# nothing', 'It has no geometry to show.'],
    ['index.obj', `${squares()}f 1 2 99\n`, 'It refers to a vertex that is missing'],
    ['index.ply', ply('float', corners, [[0, 1, 99]]), 'It refers to vertex 99, but has only 8'],
    ['short.ply', ply('float', corners, quads, 50), 'It is damaged, cut short, or not really PLY.'],
    ['broken.glb', 'glTF', 'It is damaged, cut short, or not really GLB.'],
    ['tiny.stl', 'abc', 'It is damaged, cut short, or not really STL.'],
    ['alone.gltf', gltf(), 'It needs a.bin.'],
    ['packed.gltf', gltf({ extensionsUsed: ['KHR_draco_mesh_compression'] }), 'It uses DRACO'],
  ];
  for (const [i, [name, text, reason]] of files.entries()) {
    await demo.drop(page, name, text);
    await demo.shows(page, '#error', `${name} was not opened. ${reason}`);
    assert.ok(await demo.isShown(page, '#error'));
    assert.equal(await page.$('img'), null);
    await (i % 2 ? page.click('#dismiss') : page.keyboard.press('Escape'));
    assert.equal(await demo.isShown(page, '#error'), false);
  }
  await page.mouse.move(...(await pixelOf(page, [0.5, -0.25, 0])));
  assert.equal((await report(page)).title, 'front');
});

demoTest(
  'doubles in map coordinates, a tiny model and points alone are drawn and read right',
  {},
  async (page) => {
    const snapTo = async (point) => {
      await page.mouse.move(...(await pixelOf(page, point)));
      return report(page);
    };
    const isLit = async (point) => (await demo.colourAt(page, await pixelOf(page, point)))[0] > 100;
    await demo.indexed(page, '');
    await page.keyboard.press('2');

    const origin = [4500000.123, 600000.456, 70];
    const far = corners.map((corner) => corner.map((value, i) => value + origin[i]));
    await open(page, 'map.ply', ply('double', far, quads));
    assert.ok(await isLit([0.5, 0.5, 0]));
    assert.equal((await snapTo([1, -1, 0])).Position, '4500001.123, 599999.456, 70.000');

    await open(
      page,
      'tiny.ply',
      ply(
        'float',
        corners.map((corner) => corner.map((value) => value * 1e-5)),
        quads,
      ),
    );
    assertNear(positionIn(await snapTo([-1, -1, 0])), [-1e-5, -1e-5, 0], 1e-9);

    await open(
      page,
      'points.obj',
      `o scan\n${corners.map((corner) => `v ${corner.join(' ')}\n`).join('')}`,
    );
    assert.deepEqual([await isLit([1, -1, 0]), await isLit([0.5, 0.5, 0])], [true, false]);
    assert.equal((await snapTo([1, -1, 0])).Kind, 'point');
  },
);

demoTest('a file can be opened twice in a row, and shows that it is loading', {}, async (page) => {
  await demo.indexed(page, '');
  // What the page had drawn when each read of a file began.
  await page.evaluate(() => {
    let drawn;
    const watch = () => {
      drawn = [
        document.querySelector('#status').textContent,
        !document.querySelector('#busy').hidden,
      ];
      requestAnimationFrame(watch);
    };
    watch();
    const { text } = Blob.prototype;
    window.seen = [];
    File.prototype.text = function () {
      window.seen.push(drawn);
      return text.call(this);
    };
  });
  const folder = mkdtempSync(join(tmpdir(), 'raypick-'));
  try {
    for (const [i, name] of ['first', 'second'].entries()) {
      writeFileSync(join(folder, 'model.obj'), squares(name));
      await (await page.$('#file')).uploadFile(join(folder, 'model.obj'));
      await page.waitForFunction((count) => window.seen.length === count, {}, i + 1);
      await demo.indexed(page, 'model.obj');
      assert.equal(await page.$eval('#file', (input) => input.value), '');
      await page.mouse.move(...(await pixelOf(page, [0.5, i / 4, 0])));
      assert.equal((await report(page)).title, name);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  const loading = ['Opening model.obj…', true];
  assert.deepEqual(await page.evaluate(() => window.seen), [loading, loading]);
  assert.equal(await demo.isShown(page, '#busy'), false);
});

const models = join(process.env.RAYPICK_SHARED_DIR ?? join(root, '..', 'shared'), 'models');

demoTest(
  'the sample and real files can be selected in',
  { skip: !existsSync(models) && 'no models' },
  async (page) => {
    await demo.indexed(page, 'The sample scene');
    await page.keyboard.press('3');
    await demo.drawLasso(page, 120);
    assert.match((await report(page)).title, /^\d+ objects$/);
    const files = [
      [['Fox.glb'], 'Triangles'],
      [['AnimatedMorphCube.bin', 'AnimatedMorphCube.gltf'], 'Triangles'],
      [['featuretype.STL'], 'Triangles'],
      [['cycloidal.ply'], 'Triangles'],
      [['pond.0.ply'], 'Points'],
    ];
    for (const [names, counted] of files) {
      await (await page.$('#file')).uploadFile(...names.map((name) => join(models, name)));
      await demo.indexed(page, names.at(-1));
      await demo.drawLasso(page, 120);
      assert.match((await report(page))[counted], /^[1-9]/, names[0]);
    }
  },
);
