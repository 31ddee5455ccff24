// What the Picker does beyond Raycaster, or differently, so as to match the picture.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as turn } from 'node:timers/promises';
import { memoryBytes } from './support/memory.js';
import { Picker } from 'raypick/three';
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { ClippingGroup } from 'three/webgpu';
import { assertNear, mistaken, refuses } from './support/fixtures.js';

/** World (x, y) is drawn at `pixel(x, y)`. */
function pickerOf(objects, options) {
  const camera = new THREE.OrthographicCamera(-4, 4, 4, -4, 0.5, 100);
  const root = new THREE.Scene().add(...objects);
  root.updateMatrixWorld();
  return new Picker(root, { camera, viewport: { width: 400, height: 400 }, ...options });
}

const pixel = (x, y) => ({ x: 200 + 50 * x, y: 200 - 50 * y });
const rect = (x0, y0, x1, y1) => ({ kind: 'rect', points: [pixel(x0, y0), pixel(x1, y1)] });
const plane = (x, y, z, constant) => new THREE.Plane(new THREE.Vector3(x, y, z), constant);
const wall = (name, z) =>
  Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(2, 2)).translateZ(z), { name });
const walls = () => [wall('near', -2), wall('far', -4)];
const nameAt = (picker, x = 0.5, y = 0, options) => picker.pick(pixel(x, y), options)?.object.name;
const path = (...points) =>
  new THREE.BufferGeometry().setFromPoints(points.map(([x, y]) => new THREE.Vector3(x, y, -3)));

test('what the renderer would skip is not picked', () => {
  const ways = [
    (near) => (near.visible = false),
    (near) => (near.parent.visible = false),
    (near) => (near.material.visible = false),
    (near) => near.layers.set(3),
    (near) => near.layers.disableAll(),
    (near) => near.geometry.setDrawRange(0, 2),
    (near) => near.geometry.deleteAttribute('position'),
    (near) => (near.matrixWorld.elements[0] = NaN),
    (near) => near.removeFromParent(),
    (near, picker) => (picker.include = (object) => object !== near.parent),
    (near, picker) => Object.assign(picker.camera, { near: 3 }).updateProjectionMatrix(),
  ];
  for (const hide of ways) {
    const [near, far] = walls();
    const picker = pickerOf([new THREE.Group().add(near), far]);
    assert.equal(nameAt(picker), 'near');
    hide(near, picker);
    assert.equal(nameAt(picker), 'far', String(hide));
  }
});

test('an instance with a zero or a broken matrix is not picked, and harms no other', () => {
  const mesh = new THREE.InstancedMesh(new THREE.PlaneGeometry(2, 2), undefined, 3).translateZ(-2);
  mesh.instanceMatrix.array.fill(0, 0, 16).fill(NaN, 16, 32);
  assert.deepEqual(
    pickerOf([mesh])
      .pickAll(pixel(0.5, 0))
      .map((hit) => hit.instanceId),
    [2],
  );
});

test('the options of a query filter it', () => {
  const [near, far] = walls();
  far.layers.enable(1);
  const group = new THREE.Group().add(near);
  const picker = pickerOf([group, far]);
  const only = (mask) => Object.assign(new THREE.Layers(), { mask });
  const name = (options) => nameAt(picker, 0.5, 0, options);
  assert.equal(name({ layers: only(2) }), 'far');
  assert.equal(name({ layers: only(0) }), undefined);
  assert.equal(name({ priorityLayers: only(2) }), 'far');
  assert.equal(name({ ignore: [group] }), 'far');
  assert.equal(name({ accept: (hit) => hit.uv.x === 0.75 && hit.object === far }), 'far');
  near.layers.set(2);
  assert.equal(name({ blockingLayers: only(4) }), undefined);
  mistaken(() => name({ layers: 2 }), /layers must be a Layers/);
  mistaken(() => name({ ignored: [] }), /"ignored" is not among/);
});

test("the renderer's, the materials' and the groups' clipping planes all cut", () => {
  const [near, far] = walls();
  const group = new ClippingGroup().add(near);
  const renderer = { clippingPlanes: [plane(-1, 0, 0, 0)], localClippingEnabled: false };
  const picker = pickerOf([group, far], { renderer });
  const quadrants = () =>
    [
      [0.5, 0.4],
      [-0.5, 0.4],
      [-0.5, -0.4],
      [0.5, -0.4],
    ]
      .map((point) => nameAt(picker, ...point)?.[0] ?? '-')
      .join('');
  assert.equal(quadrants(), '-nn-');
  renderer.clippingPlanes = [];
  near.material.clippingPlanes = [plane(1, 0, 0, 0), plane(0, 1, 0, 0)];
  assert.equal(quadrants(), 'nnnn');
  renderer.localClippingEnabled = true;
  assert.equal(quadrants(), 'nfff');
  far.material.clippingPlanes = near.material.clippingPlanes;
  assert.equal(quadrants(), 'n---');
  near.material.clipIntersection = true;
  assert.equal(quadrants(), 'nn-n');
  group.clippingPlanes = [plane(0, -1, 0, 0)];
  assert.equal(quadrants(), 'f--n');
});

test("what one material's planes cut away is not selected, and hides nothing", () => {
  const [near, far] = walls();
  near.material.clippingPlanes = [plane(1, 0, 0, 0)];
  const picker = pickerOf([near, far], { renderer: { localClippingEnabled: true } });
  const names = (...query) => picker.select(...query).map(({ object }) => object.name);
  assert.deepEqual(names(rect(-2, -2, -0.2, 2)), ['far']);
  assert.deepEqual(names(rect(-2, -2, 0.2, 2)), ['near', 'far']);
  assert.deepEqual(names(rect(-2, -2, -0.2, 2), { visible: true }), ['far']);
  assert.equal(picker.snap(pixel(-1, 1), { vertices: true }).object, far);
  assert.equal(picker.snap(pixel(1, 1), { vertices: true }).object, near);
});

test("reversed and WebGPU depth ranges end at the camera's near and far planes", () => {
  for (const depth of [
    { _reversedDepth: true },
    { coordinateSystem: THREE.WebGPUCoordinateSystem },
  ]) {
    const camera = Object.assign(new THREE.PerspectiveCamera(50, 1, 2.5, 5), depth);
    camera.updateProjectionMatrix();
    const picker = pickerOf([...walls(), wall('beyond', -6)], { camera });
    assert.deepEqual(
      picker.pickAll(pixel(0.1, 0)).map((hit) => hit.object.name),
      ['far'],
    );
  }
});

test('points and lines are picked as wide as they are drawn, and numbered as Raycaster does', () => {
  const corners = [
    [3, 3],
    [0, 0],
    [2, 0],
    [2, 2],
    [0, 2],
  ];
  const dots = new THREE.PointsMaterial({ size: 10 });
  const cases = [
    [(geometry) => new THREE.Points(geometry, dots), [2.08, 2], [2.12, 2]],
    [(geometry) => new THREE.Line(geometry), [2.008, 1], [0, 1]],
    [(geometry) => new THREE.LineLoop(geometry), [0.008, 1], [0.02, 1]],
    [(geometry) => new THREE.LineSegments(geometry), [1, 2.008], [2, 1]],
  ];
  for (const [make, on, off] of cases) {
    for (const indices of [null, [0, 2, 3, 4, 1]]) {
      const geometry = indices
        ? path(...[0, 4, 1, 2, 3].map((i) => corners[i])).setIndex(indices)
        : path(...corners);
      geometry.setDrawRange(1, 4);
      const object = make(geometry);
      const picker = pickerOf([object, wall('behind', -9)]);
      const raycaster = new THREE.Raycaster(
        new THREE.Vector3(...on, 0),
        new THREE.Vector3(0, 0, -1),
      );
      raycaster.params.Line.threshold = raycaster.params.Points.threshold = 0.2;
      const [expected] = raycaster.intersectObject(object);
      const hit = picker.pick(pixel(...on));
      assert.deepEqual([hit.object, hit.index, hit.face], [object, expected.index, null]);
      assertNear([...hit.point, hit.distance], [...expected.point, 3], 0.1);
      assert.notEqual(picker.pick(pixel(...off))?.object, object);
    }
  }
});

test('points that shrink with distance are as wide as the shader makes them', () => {
  const points = new THREE.Points(path([0, 0]), new THREE.PointsMaterial({ size: 0.3 }));
  const picker = pickerOf([points], { camera: new THREE.PerspectiveCamera() });
  assert.deepEqual(
    [209, 211].map((x) => picker.pick({ x, y: 200 })?.kind),
    ['point', undefined],
  );
});

test('each point, and each place on a line in world units, is sized at its own depth', () => {
  // With this camera a unit at depth d spans 200 / d pixels. All is drawn on the row y = 200.
  const camera = new THREE.PerspectiveCamera(90);
  const ends = [-1, 0, -2, 5, 0, -10];
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute('position', new THREE.Float32BufferAttribute(ends, 3));
  const material = new LineMaterial({ linewidth: 0.4, worldUnits: true });
  for (const object of [
    new THREE.Points(geometry, new THREE.PointsMaterial({ size: 0.4 })),
    new Line2(new LineGeometry().setPositions(ends), material),
  ]) {
    const picker = pickerOf([object], { camera });
    const hits = [
      [100, 217],
      [100, 223],
      [300, 203],
      [300, 206],
    ].map(([x, y]) => picker.pick({ x, y }) !== null);
    assert.deepEqual(hits, [true, false, true, false], object.type);
  }
});

test('a Line2 is picked along its segments', () => {
  const geometry = new LineGeometry().setPositions([0, 0, -3, 2, 0, -3, 2, 2, -3]);
  const picker = pickerOf([new Line2(geometry, new LineMaterial({ linewidth: 10 }))]);
  const hit = picker.pick(pixel(2.08, 1));
  assertNear([hit.faceIndex, ...hit.pointOnLine], [1, 2, 1, -3]);
  assert.equal(picker.pick(pixel(2.12, 1)), null);
});

/** Its fifth material is on the side that faces the camera: triangles 8 and 9, vertices 16 to 19. */
function paintedBox() {
  const materials = Array.from(
    { length: 6 },
    () => new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }),
  );
  return new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), materials).translateZ(-5);
}

test("snaps and nearest points use the geometry's own numbers", () => {
  const box = paintedBox();
  box.material.forEach((material, i) => (material.visible = i === 4));
  const picker = pickerOf([box]);
  const hit = picker.snap(pixel(1.06, 1.08), { vertices: true });
  assert.deepEqual([hit.kind, hit.ends, hit.face.materialIndex], ['vertex', [17, 17], 4]);
  assertNear([...hit.point, hit.pixels, ...hit.uv], [1, 1, -4, 5, 1, 1]);
  const nearest = picker.nearest(new THREE.Vector3(0.5, -0.4, 0));
  assertNear([nearest.faceIndex, nearest.distance, ...nearest.normal], [9, 4, 0, 0, 1]);
  assert.equal(picker.nearest(new THREE.Vector3(), { maxDistance: 3 }), null);
});

test('a selection takes an object of many materials as one', () => {
  const box = paintedBox();
  const picker = pickerOf([box]);
  const middle = rect(-0.5, -0.5, 0.5, 0.5);
  assert.deepEqual(picker.select(middle), [{ object: box }]);
  assert.deepEqual([...picker.select(middle, { what: 'faces' })[0].faces], [8, 9, 10, 11]);
  assert.deepEqual([...picker.select(middle, { what: 'faces', visible: true })[0].faces], [8, 9]);
  const { position } = box.geometry.attributes;
  const corner = [...new Array(24).keys()].filter(
    (i) => position.getX(i) > 0 && position.getY(i) > 0,
  );
  assert.deepEqual([...picker.select(rect(0, 0, 2, 2), { what: 'vertices' })[0].vertices], corner);
  assert.deepEqual(picker.select(rect(0, -2, 2, 2), { enclosed: true }), []);
  assert.deepEqual(picker.select(rect(-2, -2, 2, 2), { enclosed: true, visible: true }), [
    { object: box },
  ]);
});

test('a selection names instances', () => {
  const object = new THREE.InstancedMesh(new THREE.PlaneGeometry(0.5, 0.5), undefined, 4);
  for (let i = 0; i < 4; i++) object.setMatrixAt(i, new THREE.Matrix4().setPosition(i, 0, -2));
  assert.deepEqual(
    pickerOf([object]).select(rect(0.5, -1, 2.5, 1)),
    [1, 2].map((instanceId) => ({ object, instanceId })),
  );
});

test('without autoUpdate, changes wait for update', () => {
  const [near, far] = walls();
  const picker = pickerOf([near, far], { autoUpdate: false });
  assert.equal(nameAt(picker), 'near');
  near.visible = false;
  assert.equal(nameAt(picker), 'near');
  picker.update();
  assert.equal(nameAt(picker), 'far');
});

test('a pick needs no index, which is built in slices with other tasks between them', async () => {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(2, 2, 700, 700)).translateZ(-2);
  const picker = pickerOf([mesh]);
  const { faceIndex } = picker.pick(pixel(0.3001, 0.2002));
  const stages = new Set([picker.progress]);
  while (picker.progress < 1) {
    await turn();
    stages.add(picker.progress);
    assert.equal(picker.pick(pixel(0.3001, 0.2002)).faceIndex, faceIndex);
  }
  assert.equal(faceIndex, 2 * (279 * 700 + 455));
  assert.ok(stages.size > 2);

  mesh.visible = false;
  picker.update();
  mesh.visible = true;
  picker.root.add(mesh.clone());
  mesh.removeFromParent();
  const before = memoryBytes();
  picker.update();
  assert.equal(memoryBytes(), before, 'the geometry keeps its copy and its index');
});

test('a first pick does not wait for a large geometry to be copied', () => {
  const positions = new Float32Array(3 * 12e6).fill(50);
  positions.set([1, 1, -3], 3 * 7654321);
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute('position', new THREE.BufferAttribute(positions, 3));
  const before = memoryBytes();
  const picker = pickerOf([new THREE.Points(geometry)]);
  assert.equal(picker.pick(pixel(1, 1)).index, 7654321);
  assert.equal(memoryBytes(), before);
  picker.dispose();
});

test('geometry that leaves the graph gives its memory back', () => {
  const mesh = wall('wall', -2);
  const picker = pickerOf([mesh]);
  const geometry = new THREE.PlaneGeometry(2, 2, 500, 500);
  const before = memoryBytes();
  for (let i = 0; i < 30; i++) {
    mesh.geometry = geometry.clone();
    assert.equal(nameAt(picker), 'wall');
  }
  picker.dispose();
  assert.ok(memoryBytes() - before < 50e6);
});

test('a broken geometry is named once and left out, until it is mended', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  for (const segments of [1, 100]) {
    const [near, far] = walls();
    near.geometry = new THREE.PlaneGeometry(2, 2, segments, segments);
    near.geometry.index.array[0] = 60000;
    const picker = pickerOf([near, far]);
    assert.equal(nameAt(picker), 'far');
    await picker.ready();
    assert.equal(nameAt(picker), 'far');
    assert.deepEqual(picker.select(rect(-2, -2, 2, 2)), [{ object: far }]);
    assert.equal(picker.progress, 1);
    assert.deepEqual(
      warn.mock.calls.map((call) =>
        /Mesh "near".*an index is out of range/.test(call.arguments[0]),
      ),
      [true],
    );
    near.geometry.index.array[0] = 0;
    near.geometry.index.needsUpdate = true;
    assert.equal(nameAt(picker), 'near');
    warn.mock.resetCalls();
  }
});

/** Two by two texels of which only the first, at uv (0, 0), has `value` in the channel. */
function mask(channel, value = 255) {
  const data = new Uint8Array(16).fill(255).map((byte, i) => (i % 4 === channel ? 0 : byte));
  data[channel] = value;
  return Object.assign(new THREE.DataTexture(data, 2, 2), { needsUpdate: true });
}

test("a material's alphaTest lets picks, snaps and selections through", () => {
  const [near, far] = walls();
  const { material } = near;
  const picker = pickerOf([near, far]);
  // Anticlockwise from the corner at uv (0, 0).
  const quadrants = () =>
    [
      [-0.5, -0.4],
      [0.5, -0.4],
      [0.5, 0.4],
      [-0.5, 0.4],
    ]
      .map((point) => nameAt(picker, ...point)[0])
      .join('');
  material.map = mask(3);
  assert.equal(quadrants(), 'nnnn');
  material.alphaTest = 0.5;
  assert.equal(quadrants(), 'nfff');
  assert.equal(picker.snap(pixel(1, 1), { vertices: true }).object, far);
  assert.deepEqual(picker.select(rect(0.2, 0.2, 0.8, 0.8)), [{ object: far }]);
  material.map.flipY = true;
  assert.equal(quadrants(), 'fffn');
  Object.assign(material.map, { wrapS: THREE.RepeatWrapping }).offset.x = 0.5;
  assert.equal(quadrants(), 'ffnf');
  material.map.image.data[7] = 255;
  material.map.needsUpdate = true;
  assert.equal(quadrants(), 'ffnn');
  Object.assign(material, { map: null, alphaMap: mask(1, 200) });
  assert.equal(quadrants(), 'nfff');
  material.opacity = 0.6;
  assert.equal(quadrants(), 'ffff');
  Object.assign(material, { alphaMap: null, opacity: 1, vertexColors: true });
  const colors = [1, 0, 1, 0].flatMap((alpha) => [1, 1, 1, alpha]);
  near.geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors, 4));
  assert.equal(quadrants(), 'nffn');
});

test('misuse is refused by name', async () => {
  mistaken(() => new Picker([]), /root must be an Object3D/);
  mistaken(() => pickerOf(walls(), { canvas: {} }), /"canvas" is not among/);
  mistaken(() => nameAt(pickerOf(walls(), { camera: undefined })), /give the Picker its camera/);
  mistaken(() => nameAt(pickerOf(walls(), { viewport: undefined })), /a renderer or a viewport/);
  const picker = pickerOf(walls());
  mistaken(() => picker.pick(200, 200), /a pointer must be an event/);
  mistaken(() => picker.pick({ clientX: 1, clientY: 1 }), /give the Picker its renderer/);
  refuses(() => nameAt(picker, 0, 0, { accept: () => picker.dispose() }), 'BUSY');
  const waiting = picker.ready();
  picker.dispose();
  await waiting;
  refuses(() => nameAt(picker), 'DISPOSED');
});

test("three.js's own shapes select in space", () => {
  const row = [0, 3, 6].map((x) => new THREE.Mesh(new THREE.BoxGeometry()).translateX(x));
  const picker = new Picker(new THREE.Group().add(...row));
  picker.root.updateMatrixWorld();
  const found = (...query) =>
    picker.selectVolume(...query).map(({ object }) => row.indexOf(object));
  const point = (...numbers) => new THREE.Vector3(...numbers);
  const box = new THREE.Box3(point(-1, -1, -1), point(3, 1, 1));
  assert.deepEqual([found(box), found(box, { enclosed: true })], [[0, 1], [0]]);
  assert.deepEqual(found(new THREE.Sphere(point(4.5, 0, 0), 1.1)), [1, 2]);
  assert.deepEqual(found({ start: point(6, 5, 0), end: point(6, 1, 0), radius: 0.6 }), [2]);
  const projection = new THREE.Matrix4().makeOrthographic(2, 4, 1, -1, -1, 1);
  assert.deepEqual(found(new THREE.Frustum().setFromProjectionMatrix(projection)), [1]);
  assert.throws(() => found(new THREE.Box3()), /empty/);
});
