// Keeps a Scene equal to a three.js scene graph: all of it, or as much as one query can meet.
import type { Object3D } from 'three';
import { RaypickError, Scene } from '../index.js';
import type { Beam } from './beam.js';
import { boundsOf, lastBoundsOf } from './bounds.js';
import { clips, type ClipSet } from './clipping.js';
import { Culler } from './culler.js';
import { drawsOf, type Draw } from './draws.js';
import { Footprints } from './footprints.js';
import { isClippingGroup, isDrawable, isRigid, type Drawable } from './kinds.js';
import { Part, type Copy } from './part.js';
import { Pass, type PassSettings } from './pass.js';
import { poseOf, riggingOf } from './posing.js';
import { Roster } from './roster.js';
import type { Source } from './source.js';
import { Sources } from './sources.js';
import type { Ball } from './spheres.js';
import { Steady } from './steady.js';

interface Follower {
  readonly object: Drawable;
  readonly parts: Part[];
  steady: Steady | undefined;
  /** About what its parts hold, in object space, if the object is rigid. */
  ball: Ball | undefined;
  footprint: number;
  /** The geometry that it has been taken in with, whole. */
  takenIn: object | undefined;
  /** It cannot be picked, and the console has been told why. */
  warned: boolean;
  /** The last pass that followed the object. */
  seen: number;
}

function isPlaced({ matrixWorld: { elements } }: Object3D): boolean {
  let sum = 0;
  for (let i = 0; i < 16; i++) sum += elements[i];
  return Number.isFinite(sum);
}

function isShown(object: Object3D | null): boolean {
  return !object || (object.visible && isShown(object.parent));
}

function clipSetsFrom(object: Object3D, inherited: readonly ClipSet[]): readonly ClipSet[] {
  const active = isClippingGroup(object) && object.enabled && clips(object);
  return active ? [...inherited, object] : inherited;
}

function clipSetsAbove({ parent }: Object3D): readonly ClipSet[] {
  return parent ? clipSetsFrom(parent, clipSetsAbove(parent)) : [];
}

/**
 * three.js announces few of its changes, so every pass looks at every object. A pass with a beam
 * does no more than that for the objects outside it: their copies may be out of date, and are hidden
 * if the beam would meet them.
 */
export class Mirror {
  readonly scene = new Scene<Copy>();
  /** Set whenever there may be a new index to build. */
  needsBuild = false;
  /** Queries since vertices last moved, or the event loop last left time for the indexes. */
  scans = 0;
  /** A pass with a beam has come by something that is still to be taken in, or to be freed. */
  untidy = false;
  readonly #followers = new Map<Object3D, Follower>();
  /** As the last whole pass met them. While the graph keeps its shape, this spares each a look-up. */
  readonly #inOrder: Follower[] = [];
  readonly #footprints = new Footprints<Follower>();
  readonly #sources = new Sources();
  readonly #roster = new Roster();
  /** Those of several users whose vertices have moved in this pass. */
  readonly #deformed = new Set<Source>();
  /** Those that the last whole pass had no time for, the next one last. */
  #waiting: Follower[] = [];
  #passes = 0;
  #found = 0;
  #localClipping = false;

  update(root: Object3D, settings: PassSettings): Pass {
    if (settings.localClipping !== this.#localClipping) {
      for (const follower of this.#followers.values()) follower.steady = undefined;
      this.#localClipping = settings.localClipping;
    }
    const pass = new Pass(settings, new Culler(settings.first, settings.widest));
    this.#passes++;
    this.#found = 0;
    if (!pass.beam) this.#waiting = [];
    this.#roster.begin();
    try {
      this.#visit([root], isShown(root.parent), clipSetsAbove(root), pass);
    } finally {
      this.#endPass(pass);
    }
    this.#roster.end();
    if (pass.beam) {
      this.#hideLeftBehind(pass.beam);
      this.untidy ||= this.#roster.changed || pass.culler.first;
    } else {
      if (this.#found < this.#followers.size) this.#dropUnseen();
      this.untidy = !pass.complete;
      this.#waiting.reverse();
    }
    this.#sources.disposeUnused();
    return pass;
  }

  /**
   * Goes on with what the last whole pass left, and does not look through the graph, which may take
   * longer than a slice. Returns false if nothing was left. A whole pass must follow in the end.
   */
  resume(settings: PassSettings): boolean {
    if (this.#waiting.length === 0) return false;
    const pass = new Pass(settings, new Culler(false));
    try {
      for (let next; (next = this.#waiting.at(-1)) && pass.hasTime();) {
        if (isPlaced(next.object)) this.#showOrWarn(next, clipSetsAbove(next.object), pass);
        if (pass.complete) this.#waiting.pop();
      }
    } finally {
      this.#endPass(pass);
    }
    return true;
  }

  /** Queries that never return to the event loop would otherwise scan for ever. */
  countQuery(): void {
    if (this.needsBuild && this.scene.shouldBuild(this.scans++)) this.scene.build();
  }

  partsOf(object: Object3D): readonly Part[] {
    return this.#followers.get(object)?.parts ?? [];
  }

  dispose(): void {
    this.#passes++;
    this.#found = 0;
    this.#roster.begin();
    this.#roster.end();
    this.#waiting = [];
    this.scene.dispose();
    this.#dropUnseen();
    this.#sources.disposeUnused();
  }

  #visit(
    objects: Object3D[],
    parentShown: boolean,
    inherited: readonly ClipSet[],
    pass: Pass,
  ): void {
    const { beam, culler, settings } = pass;
    // A first query would only fill the roster for the passes after it.
    const roster = beam && culler.first ? undefined : this.#roster;
    for (let i = 0; i < objects.length; i++) {
      if (beam) i = (roster ?? culler).skipFar(objects, i, beam);
      if (i === objects.length) break;
      const object = objects[i];
      const included = !settings.include || settings.include(object);
      const shown = parentShown && object.visible;
      const drawable = isDrawable(object);
      if (included && drawable && (!beam || (shown && culler.mayMeet(object, beam, pass)))) {
        this.#follow(object, shown, inherited, pass);
      }
      roster?.note(object);
      if (!included || object.children.length === 0) continue;
      const clipSets = drawable ? inherited : clipSetsFrom(object, inherited);
      this.#visit(object.children, shown, clipSets, pass);
    }
  }

  /** Undefined if this pass has met the object before. */
  #followerOf(object: Drawable, pass: Pass): Follower | undefined {
    let follower = pass.beam ? undefined : (this.#inOrder[this.#found] as Follower | undefined);
    if (follower?.object !== object) follower = this.#followers.get(object);
    if (!follower) {
      follower = {
        object,
        parts: [],
        steady: undefined,
        ball: undefined,
        footprint: -1,
        takenIn: undefined,
        warned: false,
        seen: 0,
      };
      this.#followers.set(object, follower);
    }
    if (follower.seen === this.#passes) return undefined;
    follower.seen = this.#passes;
    if (!pass.beam) this.#inOrder[this.#found++] = follower;
    return follower;
  }

  #follow(object: Drawable, shown: boolean, clipSets: readonly ClipSet[], pass: Pass): void {
    const follower = this.#followerOf(object, pass);
    if (!follower) return;
    const { steady } = follower;
    const isNew = follower.takenIn !== object.geometry;
    if (pass.settings.onlyNew && !isNew) return;
    if (shown && clipSets.length === 0 && steady?.holdsButForPlace()) {
      if (steady.hasMoved()) {
        steady.part.place(0, pass);
        this.#footprints.set(follower, follower.ball, object.matrixWorld);
      }
      pass.countShown(steady.part, this.#localClipping && steady.clips);
    } else if (!shown || object.layers.mask === 0 || !isPlaced(object)) {
      this.#hide(follower);
    } else {
      if (!isNew || pass.hasTime()) this.#showOrWarn(follower, clipSets, pass);
      if (!pass.complete && follower.takenIn !== object.geometry) this.#waiting.push(follower);
    }
  }

  #showOrWarn(follower: Follower, clipSets: readonly ClipSet[], pass: Pass): void {
    const { object, parts } = follower;
    follower.steady = follower.takenIn = undefined;
    this.#footprints.set(follower, undefined, object.matrixWorld);
    try {
      const whole = this.#show(object, parts, clipSets, pass);
      const bounds = isRigid(object) ? lastBoundsOf(object.geometry) : undefined;
      follower.ball = bounds?.current ? bounds.ball : undefined;
      follower.warned = false;
      this.#footprints.set(follower, follower.ball, object.matrixWorld);
      this.untidy ||= !whole;
      if (!whole) return;
      if (clipSets.length === 0) follower.steady = Steady.of(object, parts);
    } catch (error) {
      if (!(error instanceof RaypickError) || error.code === 'MEMORY') throw error;
      const name = `${object.type} ${JSON.stringify(object.name || object.uuid)}`;
      if (!follower.warned) console.warn(`raypick: ${name} cannot be picked: ${error.message}`);
      follower.warned = true;
      this.#hide(follower);
    }
    follower.takenIn = object.geometry;
  }

  /** Returns whether all of it is now in the Scene. */
  #show(object: Drawable, parts: Part[], clipSets: readonly ClipSet[], pass: Pass): boolean {
    const draws = drawsOf(object);
    this.#removeParts(parts, draws.length);
    let whole = true;
    // Queries need a new geometry's bounds, and would have to measure them in one go.
    const geometry = pass.beam ? undefined : draws.at(0)?.geometry;
    if (geometry && lastBoundsOf(geometry)?.current !== false) {
      if (!boundsOf(geometry).measure(pass.hasTime)) return false;
    }
    for (let i = 0; i < draws.length; i++) {
      const { material, mode } = draws[i];
      const part = this.#partFor(object, draws[i], parts, i, pass);
      if (!material.visible) {
        part.hide();
        continue;
      }
      part.clipSets = this.#localClipping && clips(material) ? [...clipSets, material] : clipSets;
      whole = part.show(pass) && whole;
      pass.countShown(part, part.clipSets.length > 0);
      pass.hasPointsOrLines ||= mode !== 'triangles';
    }
    return whole;
  }

  #partFor(object: Drawable, draw: Draw, parts: Part[], index: number, pass: Pass): Part {
    const rigging = riggingOf(object, draw.geometry);
    const old = parts.at(index);
    if (!old?.source.serves(draw, rigging)) {
      parts[index] = new Part(this.scene, object, this.#sources.acquire(draw, rigging), draw);
      if (old) this.#removePart(old);
    }
    const part = parts[index];
    const { source } = part;
    part.draw = draw;
    if (part.load(pass)) this.needsBuild = true;
    if (source.loaded && source.follow(rigging && poseOf(object, rigging))) {
      this.needsBuild = true;
      this.scans = 0;
      if (source.users > 1) this.#deformed.add(source);
    }
    return part;
  }

  /** It keeps its index, for when it comes back. */
  #hide(follower: Follower): void {
    follower.steady = undefined;
    for (const part of follower.parts) part.hide();
    this.#footprints.delete(follower);
  }

  #hideLeftBehind(beam: Beam): void {
    for (const follower of this.#footprints.met(beam)) {
      if (follower.seen !== this.#passes) this.#hide(follower);
    }
  }

  #endPass(pass: Pass): void {
    pass.makeMoves(this.scene);
    if (this.#deformed.size > 0) this.#forgetDeformedFootprints();
  }

  /** The other users of a source whose vertices moved have outgrown their footprints. */
  #forgetDeformedFootprints(): void {
    for (const follower of this.#footprints.owners) {
      if (!follower.parts.some(({ source }) => this.#deformed.has(source))) continue;
      const bounds = lastBoundsOf(follower.object.geometry);
      if (bounds?.current && bounds.ball === follower.ball) continue;
      follower.steady = undefined;
      this.#footprints.set(follower, undefined, follower.object.matrixWorld);
    }
    this.#deformed.clear();
  }

  #removePart(part: Part): void {
    part.remove();
    this.#sources.release(part.source);
  }

  #removeParts(parts: Part[], keep: number): void {
    if (keep < parts.length) for (const part of parts.splice(keep)) this.#removePart(part);
  }

  #dropUnseen(): void {
    this.#inOrder.length = this.#found;
    for (const [object, follower] of this.#followers) {
      if (follower.seen === this.#passes) continue;
      this.#removeParts(follower.parts, 0);
      this.#footprints.delete(follower);
      this.#followers.delete(object);
    }
  }
}
