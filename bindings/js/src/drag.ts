// Objects that follow the cursor: moved, turned or scaled.
import { choice, flag, number, options } from './arguments.js';
import { call, check, struct } from './call.js';
import { writeCamera, writeOptionalCamera, type Camera } from './camera.js';
import { filterKeys, writeFilter, writeIds, type Filter } from './filter.js';
import { RP, rp_drag_desc, rp_drag_options, rp_motion } from './generated/abi.js';
import { read_rp_motion } from './generated/readers.js';
import { handleBits, writeGizmo, type Gizmo, type Handle } from './gizmo.js';
import { writeSnapOption, type SnapSettings } from './query-options.js';
import { Resource } from './resource.js';
import { setF64, setU32, wasm } from './runtime.js';
import { requireScene } from './scene-graph.js';
import type { Scene } from './scene.js';
import {
  notDefault,
  writeNumbers,
  writeVec3,
  writeRay,
  type Ray,
  type Vec3,
  type Vec3Like,
} from './values.js';

export type DragKind = 'view' | 'axis' | 'plane' | 'surface' | 'turn' | 'scale';

/** What a drag takes hold of. */
export interface DragSettings {
  /** Default 'view', which is parallel to the screen. */
  kind?: DragKind;
  /** World space: the line of 'axis', 'turn' or 'scale', or the normal of 'plane'. */
  axis?: Vec3Like;
  /** Ids, moved as one. With none, the drag only reports its motion. */
  objects?: ArrayLike<number>;
  /** The point that follows the cursor, such as a hit's position. Default: one near the pivot. */
  grab?: Vec3Like;
  /** Default: the first object's origin, or with none the grabbed point. */
  pivot?: Vec3Like;
  /** With `gizmo`, it takes the place of kind, axis, grab and pivot. */
  handle?: Handle | null;
  gizmo?: Gizmo;
}

/** These may change in mid-drag, as modifier keys do. The filter is for what it meets. */
export interface DragOptions<Tag = unknown> extends Filter<Tag> {
  /** World units, radians or a change of scale. Default, and 0: none. */
  step?: number;
  /** A move's steps count from the world's origin, not from the start. */
  stepOnGrid?: boolean;
  /** Over a surface, tilt as its normal does. */
  alignToNormal?: boolean;
  /** The furthest a move may go, in world units. Default: 20 times the eye's distance. */
  limit?: number;
  /** The furthest that one CSS pixel may take a move, in world units. Default: no bound. */
  limitPerPixel?: number;
  /** A scale along an axis changes only the lengths of each object's own axes. */
  noShear?: boolean;
  /** A move stops at other objects and slides along them, however far the cursor leaps. */
  collide?: boolean;
  /** A move takes the grabbed point as near as it can to what this finds on another object. */
  snap?: SnapSettings;
}

/** All that a drag has done since it began. */
export interface Motion {
  /** World space: each object is at this times the world matrix that it began with. */
  transform: number[];
  /** Where the grabbed point is now. */
  grab: Vec3;
  /** How far the pivot moved. */
  offset: Vec3;
  /** Of a turn, in radians, anticlockwise as seen from the axis's tip. */
  angle: number;
  /** Above 0; 1 unless scaling. */
  scale: number;
  /** The object that it snapped to, lies on or was stopped by; or 0. */
  target: number;
  /** It cannot follow the cursor: it is at a limit, say, or at the horizon. */
  stuck: boolean;
}

/** @internal */
export const dragKinds = {
  view: RP.DRAG_VIEW,
  axis: RP.DRAG_AXIS,
  plane: RP.DRAG_PLANE,
  surface: RP.DRAG_SURFACE,
  turn: RP.DRAG_TURN,
  scale: RP.DRAG_SCALE,
};
const settingKeys = ['kind', 'axis', 'objects', 'grab', 'pivot', 'handle', 'gizmo'];
const optionKeys = [
  'step',
  'stepOnGrid',
  'alignToNormal',
  'limit',
  'limitPerPixel',
  'noShear',
  'collide',
  'snap',
  ...filterKeys,
];

function writeSettings(settings: DragSettings): number {
  options(settings, "a drag's settings", settingKeys);
  const { kind = 'view', axis, objects = [], grab, pivot, handle, gizmo } = settings;
  const desc = struct(rp_drag_desc.SIZEOF);
  setU32(desc, rp_drag_desc.kind, choice(kind, 'kind', dragKinds));
  setU32(desc, rp_drag_desc.objects, writeIds(objects, 'objects'));
  setU32(desc, rp_drag_desc.object_count, objects.length);
  if (axis !== undefined) writeNumbers(desc + rp_drag_desc.axis, axis, 3, 'axis');
  if (grab !== undefined) setU32(desc, rp_drag_desc.grab, writeVec3(grab, 'grab'));
  if (pivot !== undefined) setU32(desc, rp_drag_desc.pivot, writeVec3(pivot, 'pivot'));
  if (handle) {
    setU32(desc, rp_drag_desc.handle, choice(handle, 'handle', handleBits));
    if (gizmo === undefined) throw new TypeError('a drag by a handle needs its gizmo');
    setU32(desc, rp_drag_desc.gizmo, writeGizmo(gizmo));
  }
  return desc;
}

/** @internal */
export function writeDragOptions<Tag>(settings: DragOptions<Tag>, scene: Scene<Tag>): number {
  const filter = writeFilter(settings, scene.tags, optionKeys);
  const flags =
    flag(settings.alignToNormal, 'alignToNormal', RP.ALIGN_TO_NORMAL) |
    flag(settings.stepOnGrid, 'stepOnGrid', RP.STEP_ON_GRID) |
    flag(settings.noShear, 'noShear', RP.NO_SHEAR) |
    flag(settings.collide, 'collide', RP.COLLIDE);
  const address = struct(rp_drag_options.SIZEOF);
  setU32(address, rp_drag_options.flags, flags);
  setF64(address, rp_drag_options.step, number(settings.step ?? 0, 'step'));
  setF64(address, rp_drag_options.limit, notDefault(settings.limit, 'limit'));
  setF64(
    address,
    rp_drag_options.limit_per_pixel,
    notDefault(settings.limitPerPixel, 'limitPerPixel'),
  );
  setU32(address, rp_drag_options.snap, writeSnapOption(settings.snap, scene));
  setU32(address, rp_drag_options.filter, filter);
  return address;
}

/** `dispose` drops the objects where they are. */
export abstract class BaseDrag<Tag> extends Resource {
  readonly #scene: Scene<Tag>;

  /** @internal */
  protected constructor(scene: Scene<Tag>) {
    super('Drag', wasm.rp_drag_destroy);
    this.#scene = requireScene(scene);
  }

  /** Gives each object back the very transform that it began with. Later updates move nothing. */
  cancel(): void {
    check(wasm.rp_drag_cancel(this.pointer, this.#scene.writablePointer));
  }

  /** @internal */
  protected follow(
    settings: DragOptions<Tag>,
    update: (scene: number, how: number, motion: number) => number,
  ): Motion {
    return call(() => {
      const [how, address] = [writeDragOptions(settings, this.#scene), struct(rp_motion.SIZEOF)];
      check(update(this.#scene.writablePointer, how, address));
      const motion = read_rp_motion(address);
      return { ...motion, stuck: motion.stuck !== 0 };
    });
  }
}

/** Takes hold with the cursor at (x, y). */
export class Drag<Tag = unknown> extends BaseDrag<Tag> {
  constructor(scene: Scene<Tag>, camera: Camera, x: number, y: number, settings: DragSettings) {
    super(scene);
    this.create((result) => {
      const [view, desc] = [writeCamera(camera), writeSettings(settings)];
      return wasm.rp_drag_create(scene.pointer, view, number(x, 'x'), number(y, 'y'), desc, result);
    });
  }

  /** Follows the cursor and moves the objects, but for any that were removed. */
  update(camera: Camera, x: number, y: number, settings: DragOptions<Tag> = {}): Motion {
    return this.follow(settings, (scene, how, motion) => {
      const [view, cursor] = [writeCamera(camera), [number(x, 'x'), number(y, 'y')] as const];
      return wasm.rp_drag_update(this.pointer, scene, view, ...cursor, how, motion);
    });
  }
}

/** Takes hold with a ray, such as a VR controller's. Only a drag by a handle needs the camera. */
export class RayDrag<Tag = unknown> extends BaseDrag<Tag> {
  constructor(scene: Scene<Tag>, camera: Camera | null, ray: Ray, settings: DragSettings) {
    super(scene);
    this.create((result) => {
      const [view, line] = [writeOptionalCamera(camera), writeRay(ray)];
      return wasm.rp_drag_create_ray(scene.pointer, view, line, writeSettings(settings), result);
    });
  }

  /** Follows the ray and moves the objects, but for any that were removed. */
  update(ray: Ray, settings: DragOptions<Tag> = {}): Motion {
    return this.follow(settings, (scene, how, motion) => {
      const line = writeRay(ray);
      return wasm.rp_drag_update_ray(this.pointer, scene, line, how, motion);
    });
  }
}
