// Where each object is in the Scene, which may be where it no longer is in the graph.
import type { Matrix4 } from 'three';
import { SLACK, stretchOf, type Beam } from './beam.js';
import { withRoom } from './pass.js';
import type { Ball } from './spheres.js';

/** `footprint` is its place in the table, or -1. */
interface Owner {
  footprint: number;
}

/** A ball in world space for each owner, packed so that a beam passes over them quickly. */
export class Footprints<T extends Owner> {
  readonly owners: T[] = [];
  #balls: Float64Array = new Float64Array(0);

  /** Without a ball, every beam meets it. */
  set(owner: T, ball: Ball | undefined, { elements: e }: Matrix4): void {
    if (owner.footprint < 0) owner.footprint = this.owners.push(owner) - 1;
    const at = 4 * owner.footprint;
    const balls = (this.#balls = withRoom(this.#balls, at + 4));
    balls[at + 3] = ball ? ball[3] * stretchOf(e) : Infinity;
    if (!ball) return;
    for (let i = 0; i < 3; i++) {
      balls[at + i] = e[i] * ball[0] + e[4 + i] * ball[1] + e[8 + i] * ball[2] + e[12 + i];
    }
  }

  delete(owner: T): void {
    const { footprint } = owner;
    if (footprint < 0) return;
    const last = this.owners.pop() as T;
    this.#balls.copyWithin(4 * footprint, 4 * last.footprint, 4 * last.footprint + 4);
    if (last !== owner) this.owners[(last.footprint = footprint)] = last;
    owner.footprint = -1;
  }

  met(beam: Beam): T[] {
    const { owners } = this;
    const balls = this.#balls;
    const met: T[] = [];
    const { x: ox, y: oy, z: oz } = beam.origin;
    const { x: dx, y: dy, z: dz } = beam.direction;
    const { width, spread } = beam;
    // `Beam.meets`, unrolled for speed.
    for (let i = 0, at = 0; i < owners.length; i++, at += 4) {
      const px = balls[at] - ox;
      const py = balls[at + 1] - oy;
      const pz = balls[at + 2] - oz;
      const radius = balls[at + 3] * (1 + SLACK);
      const t = px * dx + py * dy + pz * dz;
      const reach = radius + width + spread * (Math.abs(t) + radius);
      if (!((px * px + py * py + pz * pz) * (1 - SLACK) - t * t > reach * reach))
        met.push(owners[i]);
    }
    return met;
  }
}
