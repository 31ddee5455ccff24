import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Scene, Splats } from 'raypick';
import { down, flatCamera, mistaken, refuses } from './support/fixtures.js';

/** A faint floater, and behind it a dense splat that is long in x but turned to lie along y. */
const pair = {
  positions: [0, 0, -2, 0, 0, -4],
  deviations: [1, 1, 1, 1, 0.01, 0.01],
  rotations: [1, 0, 0, 0, 1, 0, 0, 1],
  opacities: [0.1, 0.9],
};

test('a ray passes a faint splat, and hits the one that takes half its light', () => {
  const [scene, splats] = [new Scene(), new Splats(pair)];
  scene.add(splats);
  const { kind, primitive, distance } = scene.cast(down(0, 0.5));
  assert.deepEqual([kind, primitive, distance], ['splat', 1, 4]);
  assert.equal(scene.cast(down(0.5, 0)), null);
  splats.update([0, 0, -2, 2, 0, -6]);
  assert.equal(scene.pick(flatCamera, 300, 200).distance, 6);
  assert.deepEqual(scene.snap(flatCamera, 303, 200).position, [2, 0, -6]);
});

test('arrays of the wrong length, and values as a trainer stores them, are refused', () => {
  mistaken(() => new Splats({ ...pair, rotations: [1, 0, 0, 0] }), /rotations must be 8 numbers/);
  refuses(() => new Splats({ ...pair, opacities: [-2.2, 2.2] }), 'SHAPE');
});
