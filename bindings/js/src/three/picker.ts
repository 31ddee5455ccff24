import { Vector3 } from 'three';
import type { Camera as ThreeCamera, Layers, Object3D, Plane, Ray, Raycaster } from 'three';
import { isInsideCallback, refuseInsideCallback } from '../call.js';
import { RaypickError } from '../index.js';
import type { Camera, Hit, Ray as PlainRay, Region, Selection, Viewport } from '../index.js';
import {
  needsEdgeTables,
  SNAP_RADIUS,
  type SelectSettings,
  type SnapSettings,
} from '../query-options.js';
import { Beam } from './beam.js';
import { Builder, SLICE } from './builder.js';
import { filterOf, localClippingOf, noClipping, type PickerFilter } from './filtering.js';
import { intersectionOf, type Intersection } from './intersection.js';
import { Mirror } from './mirror.js';
import type { Copy } from './part.js';
import type { Pass, PassSettings } from './pass.js';
import { selectedOf, type Selected } from './selected.js';
import { beamAround, cameraOf, CanvasBox, locate, sightOf, type Pointer } from './view.js';
import { volumeOf, type ThreeVolume } from './volume.js';

/** What is read of a WebGLRenderer or a WebGPURenderer. */
export interface Renderer {
  domElement?: HTMLCanvasElement | OffscreenCanvas;
  clippingPlanes?: readonly Plane[];
  localClippingEnabled?: boolean;
}

/** Each is also a property of the Picker, and may be changed at any time. */
export interface PickerOptions {
  /** Needed by every query at a pointer, and for sprites. */
  camera?: ThreeCamera;
  /** Gives the canvas and the clipping settings. */
  renderer?: Renderer;
  /** CSS pixels from the canvas's top-left corner. Default: the whole canvas. */
  viewport?: Viewport;
  /** Return false to leave out an object with all its descendants, such as a helper. */
  include?: (object: Object3D) => boolean;
  /** By default each query first looks through the graph for changes. If false, call `update`. */
  autoUpdate?: boolean;
}

type Convert = (hit: Hit<Copy>) => Intersection;

type How = Pick<PassSettings, 'budget' | 'onlyNew' | 'beam' | 'excerpts' | 'widest'>;

interface View {
  camera: Camera;
  /** Of the query's pointers, in CSS pixels: x, y, x, y and so on. */
  points: number[];
  convert: Convert;
}

/** For a query with no line of sight, which looks at each surface from its front. */
const facing: Convert = (hit) => intersectionOf(hit, new Vector3(...hit.normal).negate());

function rayOf(source: Raycaster | Ray): PlainRay {
  const { origin: from, direction: along } = 'ray' in source ? source.ray : source;
  return {
    origin: [from.x, from.y, from.z],
    direction: [along.x, along.y, along.z],
    tMin: 'ray' in source ? source.near : 0,
    tMax: 'ray' in source ? source.far : Infinity,
  };
}

/** Picks in a three.js scene graph as it was last drawn, and follows its changes. */
export class Picker implements PickerOptions {
  camera: ThreeCamera | undefined;
  renderer: Renderer | undefined;
  viewport: Viewport | undefined;
  include: ((object: Object3D) => boolean) | undefined;
  autoUpdate: boolean;

  readonly #mirror = new Mirror();
  readonly #builder = new Builder(() => this.#buildSlice());
  #local = noClipping;
  #hasPointsOrLines = false;
  #hasAlphaTests = false;
  /** The widest point or line, in CSS pixels: a guess, until the graph has been looked through. */
  #widest = 3;
  #first = true;
  /** All of the graph has been taken in since the picker was made or `ready` was called. */
  #updated = false;
  /** No query since then has left a part of the graph behind. */
  #whole = false;
  #progress = 0;

  constructor(
    readonly root: Object3D,
    { camera, renderer, viewport, include, autoUpdate = true, ...unknown }: PickerOptions = {},
  ) {
    if (!('isObject3D' in Object(root)))
      throw new TypeError('root must be an Object3D of three.js');
    for (const key in unknown) throw new TypeError(`"${key}" is not among a Picker's options`);
    this.camera = camera;
    this.renderer = renderer;
    this.viewport = viewport;
    this.include = include;
    this.autoUpdate = autoUpdate;
    this.#builder.start();
  }

  /** Of the indexes, from 0 to 1. Queries are right at any stage, and quickest at 1. */
  get progress(): number {
    if (!this.#updated || this.#mirror.untidy) return 0;
    return this.#mirror.needsBuild ? this.#progress : 1;
  }

  /** Takes in the graph's changes, and settles when all is indexed or the picker is disposed. */
  async ready(): Promise<void> {
    this.#refuseIfDisposed();
    this.#updated = false;
    await this.#builder.finished();
  }

  /** Takes in the graph's changes. */
  update(): void {
    this.#update({ budget: Infinity });
  }

  /** What is drawn under the pointer, with points and lines as wide as they are drawn; or null. */
  pick(pointer: Pointer, options: PickerFilter = {}): Intersection | null {
    const { scene } = this.#mirror;
    const view = this.#view([pointer], { radius: 0, excerpts: true });
    if (!view) return null;
    const { camera, points, convert } = view;
    const filter = this.#filter(options, this.camera?.layers, convert);
    const hit = this.#hasPointsOrLines
      ? scene.snap(camera, points[0], points[1], { ...filter, radius: 0 })
      : scene.pick(camera, points[0], points[1], filter);
    return hit && convert(hit);
  }

  /** Every surface under the pointer, nearest first. */
  pickAll(pointer: Pointer, options: PickerFilter = {}): Intersection[] {
    const view = this.#view([pointer], { radius: 0, excerpts: true });
    if (!view) return [];
    const { camera, points, convert } = view;
    const filter = this.#filter(options, this.camera?.layers, convert);
    return this.#mirror.scene.pickAll(camera, points[0], points[1], filter).map(convert);
  }

  /** A pick with a tolerance in pixels, which may prefer vertices, midpoints and edges. */
  snap(pointer: Pointer, options: SnapSettings & PickerFilter = {}): Intersection | null {
    const view = this.#view([pointer], { radius: options.radius ?? SNAP_RADIUS, excerpts: true });
    if (!view) return null;
    const { camera, points, convert } = view;
    const filter = this.#filter(options, this.camera?.layers, convert);
    if (needsEdgeTables(options)) this.#wantEdgeTables();
    const hit = this.#mirror.scene.snap(camera, points[0], points[1], filter);
    return hit && convert(hit);
  }

  /** The objects, faces or vertices in a region whose points are pointers. */
  select(
    region: Region<readonly Pointer[]>,
    options: SelectSettings & PickerFilter = {},
  ): Selected[] {
    const { scene } = this.#mirror;
    const radius = region.kind === 'circle' || region.kind === 'brush' ? region.radius : 0;
    const view = this.#view(region.points, { radius, excerpts: false });
    if (!view) return [];
    const { camera, points, convert } = view;
    const area = { ...region, points };
    const filter = this.#filter(options, this.camera?.layers, convert);
    // All of an object's parts must be enclosed, but only one of them need be seen.
    const throughWalls = (): Selection =>
      scene.select(camera, area, { ...filter, visible: false, progress: undefined });
    const selection = scene.select(camera, area, filter);
    return this.#selected(selection, options, options.visible ? throughWalls : undefined);
  }

  /** The objects, faces or vertices that have a point in a volume of the world. */
  selectVolume(
    volume: ThreeVolume,
    options: Omit<SelectSettings, 'visible'> & PickerFilter = {},
  ): Selected[] {
    this.#follow(undefined);
    const filter = this.#filter(options, this.camera?.layers, facing);
    return this.#selected(this.#mirror.scene.selectVolume(volumeOf(volume), filter), options);
  }

  /** The first surface along a ray, or null. A Raycaster also gives near, far and layers. */
  cast(ray: Raycaster | Ray, options: PickerFilter = {}): Intersection | null {
    const { filter, convert } = this.#along(ray, options);
    const hit = this.#mirror.scene.cast(rayOf(ray), filter);
    return hit && convert(hit);
  }

  /** Every surface along a ray, nearest first. */
  castAll(ray: Raycaster | Ray, options: PickerFilter = {}): Intersection[] {
    const { filter, convert } = this.#along(ray, options);
    return this.#mirror.scene.castAll(rayOf(ray), filter).map(convert);
  }

  /** The point of the graph nearest to a point in space, or null. */
  nearest(
    point: Vector3,
    options: PickerFilter & { maxDistance?: number } = {},
  ): Intersection | null {
    this.#follow(undefined);
    const convert = (hit: Hit<Copy>): Intersection =>
      intersectionOf(hit, new Vector3(...hit.position).sub(point));
    const filter = this.#filter(options, this.camera?.layers, convert);
    const hit = this.#mirror.scene.nearest(point.toArray(), filter);
    return hit && convert(hit);
  }

  /** Frees its copies and indexes, and leaves the graph alone. */
  dispose(): void {
    this.#mirror.dispose();
    this.#builder.stop();
  }

  /** Disposes of the selection. `findEnclosed` gives all that is enclosed, if that may be more. */
  #selected(
    selection: Selection,
    options: SelectSettings,
    findEnclosed = () => selection,
  ): Selected[] {
    let enclosed;
    try {
      if (options.enclosed && selection.what === 'objects') enclosed = findEnclosed();
      return selectedOf(selection, this.#mirror, enclosed);
    } finally {
      selection.dispose();
      enclosed?.dispose();
    }
  }

  #refuseIfDisposed(): void {
    if (this.#mirror.scene.disposed) {
      throw new RaypickError('DISPOSED', 'this Picker has been disposed');
    }
  }

  /** Makes the Scene right for a query that meets nothing outside the beam, if it has one. */
  #follow(beam: Beam | undefined, excerpts = false, widest?: number): Pass | undefined {
    let pass;
    if (this.autoUpdate) pass = this.#update({ budget: Infinity, beam, excerpts, widest });
    else if (this.#whole) this.#refuseIfDisposed();
    else this.update();
    if (!isInsideCallback()) this.#mirror.countQuery();
    return pass;
  }

  #wantEdgeTables(): void {
    if (!this.#mirror.scene.wantEdgeTables()) return;
    this.#mirror.needsBuild = true;
    this.#builder.start();
  }

  #settings(how: How): PassSettings {
    return {
      camera: this.camera,
      measureHeight: () => (this.viewport ?? this.#canvas())?.height ?? 0,
      localClipping: this.renderer?.localClippingEnabled === true,
      include: this.include,
      budget: how.budget,
      onlyNew: how.onlyNew,
      beam: how.beam,
      excerpts: how.excerpts,
      widest: how.widest,
      first: this.#first && how.beam !== undefined,
    };
  }

  #update(how: How): Pass {
    refuseInsideCallback();
    this.#refuseIfDisposed();
    this.#whole = false;
    const pass = this.#mirror.update(this.root, this.#settings(how));
    this.#first &&= pass.culler.widest > (how.widest ?? Infinity);
    this.#local = localClippingOf(pass);
    this.#hasPointsOrLines = pass.hasPointsOrLines;
    this.#hasAlphaTests = pass.hasAlphaTests;
    this.#whole = pass.complete && !how.beam && !how.onlyNew;
    this.#updated ||= this.#whole;
    if (this.#mirror.needsBuild || this.#mirror.untidy) this.#builder.start();
    return pass;
  }

  #buildSlice(): boolean {
    this.#mirror.scans = 0;
    if (!this.#updated || this.#mirror.untidy) {
      const how = { budget: SLICE, onlyNew: this.#mirror.untidy };
      if (!this.#mirror.resume(this.#settings(how))) this.#update(how);
      return false;
    }
    const progress = this.#mirror.scene.build(SLICE);
    this.#mirror.needsBuild = progress < 1;
    this.#progress = progress < 1 ? progress : 0;
    return progress === 1;
  }

  #canvas(): CanvasBox | undefined {
    const canvas = this.renderer?.domElement;
    return canvas && 'getBoundingClientRect' in canvas ? new CanvasBox(canvas) : undefined;
  }

  /**
   * For a query that reaches `radius` pixels beyond its pointers. Undefined while the canvas is
   * not displayed.
   */
  #view(
    pointers: readonly Pointer[],
    { radius, excerpts }: { radius: number; excerpts: boolean },
  ): View | undefined {
    this.#refuseIfDisposed();
    const canvas = this.#canvas();
    const viewport = this.viewport ?? canvas;
    const { camera: eye } = this;
    if (!eye) throw new TypeError('to pick at a pointer, give the Picker its camera');
    if (!viewport)
      throw new TypeError('to pick at a pointer, give the Picker a renderer or a viewport');
    if (canvas && !canvas.displayed) return undefined;
    const camera = cameraOf(eye, viewport);
    const points = pointers.flatMap((pointer) => locate(pointer, canvas));
    for (let guess = -1; guess < this.#widest;) {
      guess = this.#widest;
      // A point is met by its rim and hidden at its centre, by a surface or by another's rim.
      const beam = this.autoUpdate ? beamAround(camera, points, radius + guess) : undefined;
      const widest = this.#follow(beam, excerpts, guess)?.culler.widest ?? 0;
      if (!beam) break;
      this.#widest = widest > guess || 2 * widest < guess ? 1.25 * widest : guess;
    }
    const convert = (hit: Hit<Copy>): Intersection =>
      intersectionOf(hit, sightOf(eye, hit.position));
    return { camera, points, convert };
  }

  #along(ray: Raycaster | Ray, options: PickerFilter) {
    const { origin, direction } = 'ray' in ray ? ray.ray : ray;
    this.#follow(new Beam(origin, direction), true);
    const convert = (hit: Hit<Copy>): Intersection => intersectionOf(hit, direction);
    const layers = 'layers' in ray ? ray.layers : this.camera?.layers;
    return { filter: this.#filter(options, layers, convert), convert };
  }

  #filter<Options extends PickerFilter>(
    options: Options,
    layers: Layers | undefined,
    convert: Convert,
  ) {
    const planes = this.renderer?.clippingPlanes ?? [];
    const [mirror, local, alphaTests] = [this.#mirror, this.#local, this.#hasAlphaTests];
    return filterOf(options, { mirror, layers, planes, local, alphaTests, convert });
  }
}
