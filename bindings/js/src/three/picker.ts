import { Vector3 } from 'three';
import type { Camera as ThreeCamera, Object3D, Plane, Ray, Raycaster } from 'three';
import { defaultAngleOf, type Growth } from '../growth.js';
import { Selection } from '../index.js';
import type { Hit, Ray as PlainRay, Region, Scene, Viewport } from '../index.js';
import { needsEdgeTables, seesFeatures, SNAP_RADIUS } from '../query-options.js';
import type { SelectSettings, SnapSettings } from '../query-options.js';
import { Beam } from './beam.js';
import { contactOf, idsOf, type Body, type Contact } from './body.js';
import { planeNumbers } from './clipping.js';
import type { PickerFilter } from './filtering.js';
import { intersectionOf, targetOf, type Intersection, type Target } from './intersection.js';
import type { Copy } from './part.js';
import { sectionOf, type Section } from './section.js';
import { selectedOf, type Selected } from './selected.js';
import { Tracker, type Convert, type PickerOptions, type Renderer } from './tracker.js';
import type { Pointer } from './view.js';
import { volumeOf, type ThreeVolume } from './volume.js';

export interface PickerSnapOptions extends Omit<SnapSettings, 'perpendicularFrom'>, PickerFilter {
  perpendicularFrom?: Vector3;
}

/** For a query with no line of sight, which looks at each surface from its front. */
const facing: Convert = (hit) => intersectionOf(hit, new Vector3(...hit.normal).negate());

/** Whether a mesh is closed, and where an edge ends, cannot be told from the part near the ray. */
const needsOnlyBeam = (options: PickerFilter & SnapSettings): boolean =>
  !options.cap && !seesFeatures(options);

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

  readonly #tracker: Tracker;
  readonly #scene: Scene<Copy>;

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
    this.#tracker = new Tracker(root, this);
    this.#scene = this.#tracker.mirror.scene;
  }

  /** Of the indexes, from 0 to 1. Queries are right at any stage, and quickest at 1. */
  get progress(): number {
    return this.#tracker.progress;
  }

  /** Takes in the graph's changes, and settles when all is indexed or the picker is disposed. */
  ready(): Promise<void> {
    return this.#tracker.ready();
  }

  /** Takes in the graph's changes. */
  update(): void {
    this.#tracker.update();
  }

  /** What is drawn under the pointer, with points and lines as wide as they are drawn; or null. */
  pick(pointer: Pointer, options: PickerFilter = {}): Intersection | null {
    const scene = this.#scene;
    const view = this.#tracker.view([pointer], { radius: 0, excerpts: needsOnlyBeam(options) });
    if (!view) return null;
    const { camera, points, convert } = view;
    const filter = this.#tracker.filter(options, convert);
    const hit = this.#tracker.hasPointsOrLines
      ? scene.snap(camera, points[0], points[1], { ...filter, radius: 0 })
      : scene.pick(camera, points[0], points[1], filter);
    return hit && convert(hit);
  }

  /** Every surface under the pointer, nearest first. */
  pickAll(pointer: Pointer, options: PickerFilter = {}): Intersection[] {
    const view = this.#tracker.view([pointer], { radius: 0, excerpts: needsOnlyBeam(options) });
    if (!view) return [];
    const { camera, points, convert } = view;
    const filter = this.#tracker.filter(options, convert);
    return this.#scene.pickAll(camera, points[0], points[1], filter).map(convert);
  }

  /** A pick with a tolerance in pixels, which may prefer vertices, midpoints and edges. */
  snap(pointer: Pointer, options: PickerSnapOptions = {}): Intersection | null {
    const { perpendicularFrom, ...rest } = options;
    const settings = { ...rest, perpendicularFrom: perpendicularFrom?.toArray() };
    const radius = settings.radius ?? SNAP_RADIUS;
    const view = this.#tracker.view([pointer], { radius, excerpts: needsOnlyBeam(settings) });
    if (!view) return null;
    const { camera, points, convert } = view;
    const filter = this.#tracker.filter(settings, convert);
    if (needsEdgeTables(settings)) this.#tracker.wantEdgeTables();
    const hit = this.#scene.snap(camera, points[0], points[1], filter);
    return hit && convert(hit);
  }

  /** The flat side, smooth patch or chain of edges that the pointer means, or null. */
  grow(
    pointer: Pointer,
    growth: Growth,
    options: PickerFilter & { radius?: number; angle?: number } = {},
  ): Selected | null {
    const { radius = SNAP_RADIUS, angle = defaultAngleOf(growth), ...rules } = options;
    const view = this.#tracker.view([pointer], { radius, excerpts: false });
    if (!view) return null;
    const { camera, points, convert } = view;
    const scene = this.#scene;
    const targets = growth === 'chain' ? { edges: true, creaseAngle: angle } : {};
    const settings = { ...this.#tracker.filter(rules, convert), ...targets, radius };
    this.#tracker.wantEdgeTables();
    const hit = scene.snap(camera, points[0], points[1], settings);
    const selection = new Selection(growth === 'chain' ? 'edges' : 'faces');
    try {
      selection.editHit('add', scene, hit).grow(scene, growth, angle);
      return selectedOf(selection, this.#tracker.mirror).at(0) ?? null;
    } finally {
      selection.dispose();
    }
  }

  /** The objects, faces, edges or vertices in a region whose points are pointers. */
  select(
    region: Region<readonly Pointer[]>,
    options: SelectSettings & PickerFilter = {},
  ): Selected[] {
    const scene = this.#scene;
    const radius = region.kind === 'circle' || region.kind === 'brush' ? region.radius : 0;
    const view = this.#tracker.view(region.points, { radius, excerpts: false });
    if (!view) return [];
    const { camera, points, convert } = view;
    const area = { ...region, points };
    if (needsEdgeTables(options)) this.#tracker.wantEdgeTables();
    const filter = this.#tracker.filter(options, convert);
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
    const filter = this.#inSpace(options);
    if (needsEdgeTables(options)) this.#tracker.wantEdgeTables();
    return this.#selected(this.#scene.selectVolume(volumeOf(volume), filter), options);
  }

  /** The first surface along a ray, or null. A Raycaster also gives near, far and layers. */
  cast(ray: Raycaster | Ray, options: PickerFilter = {}): Intersection | null {
    const { filter, convert } = this.#along(ray, options);
    const hit = this.#scene.cast(rayOf(ray), filter);
    return hit && convert(hit);
  }

  /** Every surface along a ray, nearest first. */
  castAll(ray: Raycaster | Ray, options: PickerFilter = {}): Intersection[] {
    const { filter, convert } = this.#along(ray, options);
    return this.#scene.castAll(rayOf(ray), filter).map(convert);
  }

  /** Where a ball first touches something as its centre moves along a ray, or null. */
  castBall(ray: Raycaster | Ray, radius: number, options: PickerFilter = {}): Intersection | null {
    // It is for the query to refuse a bad radius.
    const { filter, convert } = this.#along(ray, options, radius > 0 ? radius : 0);
    const hit = this.#scene.castBall(rayOf(ray), radius, filter);
    return hit && convert(hit);
  }

  /** The point of the graph nearest to a point in space, or null. */
  nearest(
    point: Vector3,
    options: PickerFilter & { maxDistance?: number } = {},
  ): Intersection | null {
    this.#tracker.follow();
    const convert = (hit: Hit<Copy>): Intersection =>
      intersectionOf(hit, new Vector3(...hit.position).sub(point));
    const filter = this.#tracker.filter(options, convert);
    const hit = this.#scene.nearest(point.toArray(), filter);
    return hit && convert(hit);
  }

  /** The objects, faces, edges or vertices that have a point in common with a body. */
  touching(
    body: Body,
    options: Omit<SelectSettings, 'enclosed' | 'visible'> & PickerFilter = {},
  ): Selected[] {
    const filter = this.#inSpace(options);
    if (needsEdgeTables(options)) this.#tracker.wantEdgeTables();
    const ids = idsOf(body, this.#tracker.mirror);
    return this.#selected(this.#scene.selectTouching(ids, filter), options);
  }

  /** The point of another object that is nearest to a body, or null. Its `distance` is the gap. */
  gap(body: Body, options: PickerFilter & { maxDistance?: number } = {}): Contact | null {
    const filter = this.#inSpace(options);
    return contactOf(this.#scene.gap(idsOf(body, this.#tracker.mirror), filter));
  }

  /** What would stop a body that moved by a vector, with the `distance` that is free; or null. */
  slide(body: Body, by: Vector3, options: PickerFilter = {}): Contact | null {
    const filter = this.#inSpace(options);
    return contactOf(this.#scene.slide(idsOf(body, this.#tracker.mirror), by.toArray(), filter));
  }

  /** The closed meshes that hold a point. */
  inside(point: Vector3, options: PickerFilter = {}): Target[] {
    const ids = this.#scene.inside(point.toArray(), this.#inSpace(options));
    return ids.map((id) => targetOf(this.#scene.tags.tagOf(id)));
  }

  /** The distance to the nearest point of the graph, which is negative inside a closed mesh. */
  signedDistance(point: Vector3, options: PickerFilter & { maxDistance?: number } = {}): number {
    return this.#scene.signedDistance(point.toArray(), this.#inSpace(options));
  }

  /** Where a plane cuts each mesh. It may be one of the clipping planes. */
  section(plane: Plane, options: PickerFilter = {}): Section[] {
    return this.#scene.section(planeNumbers(plane), this.#inSpace(options)).map(sectionOf);
  }

  /** Frees its copies and indexes, and leaves the graph alone. */
  dispose(): void {
    this.#tracker.dispose();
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
      return selectedOf(selection, this.#tracker.mirror, enclosed);
    } finally {
      selection.dispose();
      enclosed?.dispose();
    }
  }

  /** The filter of a query that may meet any part of the graph. */
  #inSpace<Options extends PickerFilter>(options: Options) {
    this.#tracker.follow();
    return this.#tracker.filter(options, facing);
  }

  #along(ray: Raycaster | Ray, options: PickerFilter, radius = 0) {
    const { origin, direction } = 'ray' in ray ? ray.ray : ray;
    this.#tracker.follow(new Beam(origin, direction, radius), needsOnlyBeam(options));
    const convert = (hit: Hit<Copy>): Intersection => intersectionOf(hit, direction);
    const layers = 'layers' in ray ? ray.layers : undefined;
    return { filter: this.#tracker.filter(options, convert, layers), convert };
  }
}
