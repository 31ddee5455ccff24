// The options of the queries that take more than a filter.
import { callable, flag, number, options } from './arguments.js';
import { callback, struct } from './call.js';
import { filterKeys, type Filter } from './filter.js';
import { RP, rp_select_options, rp_snap_options } from './generated/abi.js';
import { setF64, setU32, wasm } from './runtime.js';
import type { SceneGraph } from './scene-graph.js';
import type { ElementKind } from './selection.js';
import { writeNumbers, type Vec3Like } from './values.js';

export interface SnapSettings {
  /** CSS pixels. Default 8. */
  radius?: number;
  /** What to snap to besides points, lines and faces. */
  vertices?: boolean;
  midpoints?: boolean;
  edges?: boolean;
  /** Radians. With it, an edge is only a border or a side whose faces' normals differ by more. */
  creaseAngle?: number;
  /**
   * See the part and not its triangles: vertices, midpoints and edges are those of straight runs of
   * creases, at 30° unless `creaseAngle` is given. The three options below imply it.
   */
  features?: boolean;
  /** An edge that is part of an arc gives the arc's centre. */
  centers?: boolean;
  /** Where a feature edge meets another, or a face of another object. */
  intersections?: boolean;
  /** A point in world space: the foot of the perpendicular from there on a feature edge. */
  perpendicularFrom?: Vec3Like;
}

export interface SelectSettings {
  /** Default 'objects'. */
  what?: ElementKind;
  /** All of an element must be in the region, uncut by any plane. By default, touching is enough. */
  enclosed?: boolean;
  /** Some of an element must be seen in the region. By default, a selection goes through walls. */
  visible?: boolean;
  /** Radians. With it, an edge is only a segment, a border or a crease, as for a snap. */
  creaseAngle?: number;
  /** Called now and then with 0..1. Returning false cancels, with the error code 'CANCELLED'. */
  progress?: (fraction: number) => unknown;
}

export interface SnapOptions<Tag = unknown> extends SnapSettings, Filter<Tag> {}

export interface SelectOptions<Tag = unknown> extends SelectSettings, Filter<Tag> {}

export interface NearestOptions<Tag = unknown> extends Filter<Tag> {
  /** World units. Default Infinity. */
  maxDistance?: number;
}

/** @internal */
export const SNAP_RADIUS = 8;

const snapSettingKeys = [
  'radius',
  'vertices',
  'midpoints',
  'edges',
  'creaseAngle',
  'features',
  'centers',
  'intersections',
  'perpendicularFrom',
];

/** @internal */
export const snapKeys = [...snapSettingKeys, ...filterKeys];
/** @internal */
export const selectKeys = ['what', 'enclosed', 'visible', 'creaseAngle', 'progress', ...filterKeys];
/** @internal */
export const nearestKeys = ['maxDistance', ...filterKeys];

/** @internal */
export const seesFeatures = (settings: SnapSettings): boolean =>
  [settings.features, settings.centers, settings.intersections, settings.perpendicularFrom].some(
    Boolean,
  );

/** @internal */
export const needsEdgeTables = (settings: SnapSettings & SelectSettings): boolean =>
  settings.creaseAngle !== undefined || settings.what === 'edges' || seesFeatures(settings);

/** @internal */
export function writeSnapSettings<Tag>(settings: SnapSettings, scene: SceneGraph<Tag>): number {
  const { radius = SNAP_RADIUS, creaseAngle, perpendicularFrom } = settings;
  const address = struct(rp_snap_options.SIZEOF);
  const flags =
    flag(settings.vertices, 'vertices', RP.SNAP_VERTICES) |
    flag(settings.midpoints, 'midpoints', RP.SNAP_MIDPOINTS) |
    flag(settings.edges, 'edges', RP.SNAP_EDGES) |
    flag(settings.features, 'features', RP.SNAP_FEATURES) |
    flag(settings.centers, 'centers', RP.SNAP_CENTERS) |
    flag(settings.intersections, 'intersections', RP.SNAP_INTERSECTIONS) |
    (perpendicularFrom === undefined ? 0 : RP.SNAP_PERPENDICULARS) |
    (creaseAngle === undefined ? 0 : RP.SNAP_CREASES_ONLY);
  setU32(address, rp_snap_options.flags, flags);
  setF64(address, rp_snap_options.radius, number(radius, 'radius'));
  setF64(address, rp_snap_options.crease_angle, number(creaseAngle ?? 0, 'creaseAngle'));
  if (perpendicularFrom !== undefined) {
    writeNumbers(address + rp_snap_options.from, perpendicularFrom, 3, 'perpendicularFrom');
  }
  if (needsEdgeTables(settings)) scene.wantEdgeTables();
  return address;
}

/** @internal For the option `snap` of pointers and drags. */
export function writeSnapOption<Tag>(
  snap: SnapSettings | undefined,
  scene: SceneGraph<Tag>,
): number {
  if (snap === undefined) return 0;
  options(snap, "snap's options", snapSettingKeys);
  return writeSnapSettings(snap, scene);
}

/** @internal */
export function writeSelectSettings<Tag>(settings: SelectSettings, scene: SceneGraph<Tag>): number {
  const { enclosed, visible, creaseAngle, progress } = settings;
  const address = struct(rp_select_options.SIZEOF);
  const flags =
    flag(enclosed, 'enclosed', RP.SELECT_ENCLOSED) |
    flag(visible, 'visible', RP.SELECT_VISIBLE) |
    (creaseAngle === undefined ? 0 : RP.SELECT_CREASES_ONLY);
  setU32(address, rp_select_options.flags, flags);
  setF64(address, rp_select_options.crease_angle, number(creaseAngle ?? 0, 'creaseAngle'));
  if (needsEdgeTables(settings)) scene.wantEdgeTables();
  if (progress !== undefined) {
    callable(progress, 'progress');
    const user = callback((fraction) => progress(fraction) !== false);
    setU32(address, rp_select_options.progress, wasm.rp_js_progress_address());
    setU32(address, rp_select_options.user, user);
  }
  return address;
}
