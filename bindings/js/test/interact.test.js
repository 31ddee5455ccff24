import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  castGizmo,
  Drag,
  Editor,
  gizmoLines,
  gizmoTriangles,
  orthographic,
  pickGizmo,
} from 'raypick';
import { Mesh, Pointers, RayDrag, Scene, Shape } from 'raypick';
import { assertNear, mistaken, refuses } from './support/fixtures.js';

/** World (x, y) is drawn at (200 + 50 x, 200 - 50 y). */
const camera = {
  clipSpace: 'webgl',
  projection: orthographic(8, 1, 0, 100, { clipSpace: 'webgl' }),
  viewport: { width: 400, height: 400 },
};
const at = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
const cube = new Shape({ kind: 'box', halfSize: [1, 1, 1] });

function stage(settings) {
  const scene = new Scene();
  const near = scene.add(cube, { transform: at(0, 0, -5), tag: 'near' });
  const far = scene.add(cube, { transform: at(1, 0, -9), tag: 'far' });
  const pointers = new Pointers(scene);
  const say = (events) =>
    events.map(({ kind, tag, handle }) => `${kind} ${handle ?? tag}`).join(', ');
  const feed = (kind, x, y, more) => say(pointers.feed(camera, { kind, x, y, ...more }, settings));
  return { scene, near, far, pointers, say, feed };
}

test('hovers, clicks and double clicks', () => {
  const { feed } = stage();
  assert.equal(feed('move', 200, 200), 'enter near');
  assert.equal(feed('move', 270, 200), 'leave near, enter far');
  assert.equal(feed('down', 270, 200, { seconds: 1 }), 'press far');
  assert.equal(feed('up', 272, 200, { seconds: 1.1 }), 'release far, click far');
  feed('down', 271, 200, { seconds: 1.2 });
  assert.equal(feed('up', 271, 200, { seconds: 1.3 }), 'release far, click far, double-click far');
  assert.equal(feed('gone'), 'leave far');
});

test('a drag names its press, and its drop what is behind', () => {
  const { pointers, feed, near } = stage();
  const finger = { pointer: 2 ** 40, button: 3 };
  feed('down', 180, 190, finger);
  const [start, drag] = pointers.feed(camera, { kind: 'move', x: 220, y: 200, ...finger });
  const { hit, ...rest } = start;
  assert.deepEqual(rest, {
    kind: 'drag-start',
    ...finger,
    handle: null,
    object: near,
    tag: 'near',
    x: 180,
    y: 190,
    pressX: 180,
    pressY: 190,
  });
  assertNear(hit.position, [-0.4, 0.2, -4]);
  assert.deepEqual([drag.kind, drag.x, drag.hit.tag], ['drag', 220, 'far']);
  assert.equal(feed('up', 220, 200, finger), 'release near, drop near');
});

test('an object that is removed keeps its tag in its last events', () => {
  const { scene, near, pointers, say, feed } = stage();
  feed('down', 220, 200);
  scene.remove(near);
  assert.equal(say(pointers.refresh(camera)), 'cancel near, leave near, enter far');
});

test('the options filter, snap, cycle and set the distance of a drag', () => {
  assert.equal(stage({ accept: (hit) => hit.tag === 'far' }).feed('move', 220, 200), 'enter far');
  assert.equal(stage({ snap: { radius: 6 } }).feed('move', 146, 200), 'enter near');
  assert.equal(stage().feed('move', 146, 200), '');
  const eager = stage({ dragDistance: 0 });
  eager.feed('down', 200, 200);
  assert.equal(eager.feed('move', 201, 200), 'drag-start near, drag near');
  const { feed } = stage({ cycleClicks: true });
  const clicks = [0, 1, 2].map(
    () => feed('down', 220, 200) && feed('up', 220, 200).split(' ').at(-1),
  );
  assert.deepEqual(clicks, ['near', 'far', 'near']);
});

test("the DOM's events are input too, with a second button reported as a move", () => {
  const { pointers, say } = stage();
  const send = (type, button, buttons) =>
    pointers.feed(camera, {
      type,
      button,
      buttons,
      pointerId: 1,
      offsetX: 200,
      offsetY: 200,
      timeStamp: 5,
    });
  assert.equal(say(send('pointerdown', 0, 1)), 'enter near, press near');
  assert.equal(say(send('pointermove', -1, 1)), '');
  assert.deepEqual(
    send('pointermove', 2, 3).map(({ kind, button }) => [kind, button]),
    [['press', 2]],
  );
  assert.equal(say(send('pointermove', 2, 1)), 'release near, click near');
  assert.equal(say(send('pointercancel', 0, 0)), 'cancel near');
  assert.equal(say(send('pointerleave', -1, 0)), 'leave near');
});

test('drags move, turn and scale, in steps, and can be cancelled', () => {
  const { scene, near } = stage();
  const cases = [
    [{}, [300, 150], {}, { offset: [1, 1, 0] }],
    [{ kind: 'axis', axis: [0, 3, 0] }, [300, 140], { step: 0.5 }, { offset: [0, 1, 0] }],
    [{ kind: 'plane', axis: [0, 0, 1] }, [350, 200], { limit: 1 }, { offset: [1, 0, 0] }],
    [{ kind: 'turn', axis: [0, 0, 1] }, [200, 100], {}, { angle: Math.PI / 2, grab: [0, 1, -4] }],
    [{ kind: 'scale', axis: [1, 0, 0] }, [350, 200], {}, { scale: 3 }],
  ];
  for (const [settings, cursor, options, expected] of cases) {
    const drag = new Drag(scene, camera, 250, 200, {
      objects: [near],
      grab: [1, 0, -4],
      ...settings,
    });
    const motion = drag.update(camera, ...cursor, options);
    for (const key in expected) assertNear([motion[key]].flat(), [expected[key]].flat(), 1e-9);
    assert.equal(motion.stuck, 'limit' in options);
    assertNear(
      scene.get(near).transform.slice(12, 15),
      [0, 1, 2].map((i) => motion.offset[i] - 5 * (i >> 1)),
      1e-9,
    );
    drag.cancel();
    assert.deepEqual(scene.get(near).transform, at(0, 0, -5));
    drag.dispose();
  }
});

test('a drag snaps to a vertex, and slides over a surface', () => {
  const { scene, near } = stage();
  const ramp = scene.add(new Mesh({ positions: [-4, -4, -10, 3, -3, -17, -4, 4, -10] }));
  const snapping = new Drag(scene, camera, 250, 200, { objects: [near], grab: [1, 0, -4] });
  const snapped = snapping.update(camera, 346, 347, { snap: { vertices: true } });
  assert.equal(snapped.target, ramp);
  assertNear(snapped.grab.slice(0, 2), [3, -3]);
  const sliding = new Drag(scene, camera, 50, 350, { kind: 'surface', grab: [-3, -3, -11] });
  assertNear(sliding.update(camera, 100, 350).grab, [-2, -3, -12], 1e-9);
});

test('the gizmo is drawn where it is picked, and drags by its handles', () => {
  const gizmo = { transform: at(0, 0, -5), handles: ['move-x', 'move-y'], length: 80 };
  assert.deepEqual(
    [
      [260, 203],
      [198, 140],
      [260, 140],
    ].map((point) => pickGizmo(gizmo, camera, ...point)),
    ['move-x', 'move-y', null],
  );
  for (const [draw, corners] of [
    [gizmoLines, 2],
    [gizmoTriangles, 3],
  ]) {
    const { count, positions, points, colors, handles } = draw(gizmo, camera);
    assert.ok(count > 0 && count % corners === 0);
    assert.deepEqual([...new Set(handles)].sort(), gizmo.handles);
    handles.forEach((handle, i) => {
      assertNear(
        [points[2 * i], points[2 * i + 1]],
        [200 + 50 * positions[3 * i], 200 - 50 * positions[3 * i + 1]],
        1e-9,
      );
      assert.equal(colors[4 * i] > colors[4 * i + 1], handle === 'move-x');
    });
  }
  assert.notDeepEqual(
    gizmoLines({ ...gizmo, highlight: 'move-x' }, camera).colors,
    gizmoLines(gizmo, camera).colors,
  );

  const { scene, near, feed } = stage({ gizmo });
  assert.equal(feed('down', 240, 200), 'enter move-x, press move-x');
  const drag = new Drag(scene, camera, 240, 200, { objects: [near], gizmo, handle: 'move-x' });
  assertNear(drag.update(camera, 290, 120).offset, [1, 0, 0], 1e-9);
});

test('misuse is refused by name', () => {
  const { scene, near, pointers, feed } = stage();
  mistaken(() => new Pointers(camera), /scene must be a Scene/);
  mistaken(() => feed('click', 0, 0), /kind must be one of/);
  mistaken(() => feed('move'), /x must be a number/);
  mistaken(() => pointers.refresh(camera, { snap: { radios: 1 } }), /"radios" is not among/);
  mistaken(() => gizmoLines({ handles: [] }, camera), /one name or more/);
  mistaken(() => gizmoLines({ handles: ['rotate'] }, camera), /a handle must be one of/);
  mistaken(() => new Drag(scene, camera, 0, 0, { handle: 'move-x' }), /needs its gizmo/);
  refuses(() => new Drag(scene, camera, 0, 0, { kind: 'axis', objects: [near] }), 'AXIS');
  refuses(() => new Drag(scene, camera, 0, 0, { objects: [99] }), 'ID');
  const drag = new Drag(scene, camera, 200, 200, { objects: [near] });
  refuses(() => scene.pick(camera, 200, 200, { accept: () => drag.update(camera, 0, 0) }), 'BUSY');
  scene.dispose();
  refuses(() => drag.update(camera, 0, 0), 'DISPOSED');
  refuses(() => feed('move', 0, 0), 'DISPOSED');
});

test('events bubble up through groups, or name one', () => {
  const click = (settings) => {
    const { scene, near, pointers, feed } = stage(settings);
    scene.setParent(
      near,
      scene.addGroup({ tag: 'shelf', parent: scene.addGroup({ tag: 'room' }) }),
    );
    feed('down', 180, 200);
    const events = pointers.feed(camera, { kind: 'up', x: 180, y: 200 }, settings);
    return events
      .filter(({ kind }) => kind === 'click')
      .map(({ tag, source }) => [tag, source === near]);
  };
  assert.deepEqual(click({ bubble: true }), [
    ['near', false],
    ['shelf', true],
    ['room', true],
  ]);
  assert.deepEqual(click({ level: -1 }), [['shelf', false]]);
});

test('a drag can be held to a speed, and kept from shearing', () => {
  const { scene, near, far } = stage();
  const move = new Drag(scene, camera, 200, 200, { objects: [near] });
  const { offset, stuck } = move.update(camera, 300, 200, { limitPerPixel: 0.01 });
  assertNear([...offset, +stuck], [1, 0, 0, 1]);

  const stretch = new Drag(scene, camera, 300, 150, {
    objects: [far],
    kind: 'scale',
    axis: [1, 1, 0],
  });
  assert.ok(stretch.update(camera, 350, 100, { noShear: true }).scale > 1.5);
  const { transform } = scene.get(far);
  assertNear([transform[1], transform[4]], [0, 0]);
  assert.ok(transform[0] > 1);
});

test('a drag can collide, and objects can be set down', () => {
  const { scene, near, far } = stage();
  scene.move(far, at(5, 0.5, -5.5));
  const drag = new Drag(scene, camera, 200, 200, {
    objects: [near],
    kind: 'axis',
    axis: [1, 0, 0],
  });
  const { offset, target } = drag.update(camera, 700, 200, { collide: true });
  assertNear([...offset, target], [3, 0, 0, far], 1e-4);
  drag.cancel();
  assert.equal(scene.setDown([far], [0, -1, 0]), null);
  assert.equal(scene.setDown([far], [-2, 0, 0]).tag, 'near');
  assertNear(scene.get(far).transform, at(2, 0.5, -5.5), 1e-4);
});

test('a ray points, drags and finds a handle', () => {
  const { scene, near, pointers, say } = stage();
  const from = (x) => ({ origin: [x, 0, 0], direction: [0, 0, -1] });
  const events = pointers.feed(null, { kind: 'down', ray: from(-0.5) });
  assert.equal(say(events), 'enter near, press near');
  assert.deepEqual(events[1].ray.origin, [-0.5, 0, 0]);
  refuses(
    () => pointers.feed(null, { kind: 'move', ray: { ...from(0), direction: [0, 0, 0] } }),
    'RAY',
  );
  const drag = new RayDrag(scene, null, from(-0.5), {
    objects: [near],
    grab: events[1].hit.position,
  });
  assertNear(drag.update(from(1.5)).offset, [2, 0, 0]);
  assert.equal(castGizmo({ transform: at(0, 0, -5) }, camera, from(1.5)), 'move-x');
});

test('an editor selects by clicks and boxes, drags what is selected, and says how to undo that', () => {
  const { scene, near, far } = stage();
  const editor = new Editor(scene);
  const pointer = { gizmo: { length: 20 } };
  const feed = (kind, x, y, more) => editor.update(camera, { kind, x, y }, { pointer, ...more });
  const click = (x, y, more) => ['down', 'up'].map((kind) => feed(kind, x, y, more)).at(-1);
  const { selected, gizmo } = click(160, 240);
  assert.deepEqual([selected, editor.selected(), gizmo.length], [true, [near], 20]);
  assert.deepEqual(gizmo.transform, at(0, 0, -5));
  click(290, 240, { extend: true });
  assert.deepEqual(editor.selected(), [near, far]);

  feed('down', 160, 240);
  assert.equal(feed('move', 160, 290).activity, 'dragging');
  const { undo } = feed('up', 160, 290);
  assertNear(scene.get(far).transform, at(1, -1, -9));
  scene.moveBatch(undo.ids, undo.transforms);
  assert.deepEqual(scene.get(far).transform, at(1, 0, -9));

  feed('down', 390, 10);
  assert.deepEqual(feed('move', 280, 170).box, [390, 10, 280, 170]);
  feed('up', 280, 170);
  assert.deepEqual(editor.selected(), [far]);
  editor.select([]);
  assert.equal(editor.update(camera, null, { pointer }).gizmo, null);
});
