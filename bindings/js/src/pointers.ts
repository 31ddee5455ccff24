// From raw pointer input to hover, click and drag events.
import { flag, level } from './arguments.js';
import { call, check, struct } from './call.js';
import { writeOptionalCamera, type Camera } from './camera.js';
import { filterKeys, writeFilter, type Filter } from './filter.js';
import { RP, rp_event_details, rp_pointer_options } from './generated/abi.js';
import { read_rp_event, read_rp_event_details } from './generated/readers.js';
import { handleOf, writeGizmo, type Gizmo, type Handle } from './gizmo.js';
import { readHitOrMiss, type Hit } from './hit.js';
import { writeInput, type DomPointerEvent, type Input } from './input.js';
import { writeSnapOption, type SnapSettings } from './query-options.js';
import { Resource } from './resource.js';
import { setF64, setI32, setU32, wasm } from './runtime.js';
import { requireScene } from './scene-graph.js';
import type { Scene } from './scene.js';
import { notDefault, type Ray } from './values.js';

export type SceneEventKind =
  | 'enter'
  | 'leave'
  | 'press'
  | 'release'
  | 'click'
  | 'double-click'
  | 'drag-start'
  | 'drag'
  | 'drop'
  | 'cancel';

/** Plain data, yours to keep. */
export interface SceneEvent<Tag = unknown> {
  kind: SceneEventKind;
  pointer: number;
  /** 0 for 'enter' and 'leave'. */
  button: number;
  /** What was entered, left or pressed: a handle of the gizmo, an object, or neither. */
  handle: Handle | null;
  /** An id, or 0. */
  object: number;
  /** Only for an event that has bubbled: the object that it came up from. */
  source?: number;
  /** The object's, even if it has since been removed. */
  tag: Tag | undefined;
  /** CSS pixels. */
  x: number;
  y: number;
  /** Only for a pointer that is a ray, whose x and y are 0. */
  ray?: Ray;
  /** Where the button went down. */
  pressX: number;
  pressY: number;
  /** Where the object was entered or pressed; for 'drag' and 'drop', what is now behind it. */
  hit: Hit<Tag> | null;
}

export interface PointerOptions<Tag = unknown> extends Filter<Tag> {
  /** CSS pixels that a press may move and still click. Default 4. */
  dragDistance?: number;
  /** Default 0.5. */
  doubleClickSeconds?: number;
  /** Each further click on one spot names the next object stacked there. */
  cycleClicks?: boolean;
  /** An object's event is followed by the same for each group above it. */
  bubble?: boolean;
  /** Events name the group that `Scene.lift` gives at this level. Their `hit` names the object. */
  level?: number;
  /** Picks as `Scene.snap` does, for a tolerance, points and lines. */
  snap?: SnapSettings;
  /** Picked ahead of the scene. */
  gizmo?: Gizmo;
}

const keys = [
  'dragDistance',
  'doubleClickSeconds',
  'cycleClicks',
  'bubble',
  'level',
  'snap',
  'gizmo',
  ...filterKeys,
];

const kinds: Record<number, SceneEventKind> = {
  [RP.EVENT_ENTER]: 'enter',
  [RP.EVENT_LEAVE]: 'leave',
  [RP.EVENT_PRESS]: 'press',
  [RP.EVENT_RELEASE]: 'release',
  [RP.EVENT_CLICK]: 'click',
  [RP.EVENT_DOUBLE_CLICK]: 'double-click',
  [RP.EVENT_DRAG_START]: 'drag-start',
  [RP.EVENT_DRAG]: 'drag',
  [RP.EVENT_DROP]: 'drop',
  [RP.EVENT_CANCEL]: 'cancel',
};

/** How each kind of event changes the number of hovers and presses that are on its object. */
const holding: Partial<Record<SceneEventKind, number>> = {
  enter: 1,
  leave: -1,
  press: 1,
  release: -1,
  cancel: -1,
};

/** @internal */
export function writePointerOptions<Tag>(settings: PointerOptions<Tag>, scene: Scene<Tag>): number {
  const filter = writeFilter(settings, scene.tags, keys);
  const { cycleClicks, dragDistance, doubleClickSeconds, snap, gizmo } = settings;
  const seconds = notDefault(doubleClickSeconds, 'doubleClickSeconds');
  const address = struct(rp_pointer_options.SIZEOF);
  const flags =
    flag(cycleClicks, 'cycleClicks', RP.CYCLE_CLICKS) |
    flag(settings.bubble, 'bubble', RP.BUBBLE_EVENTS) |
    (settings.level === undefined ? 0 : RP.LIFT_EVENTS);
  setU32(address, rp_pointer_options.flags, flags);
  setI32(address, rp_pointer_options.level, level(settings.level ?? 0));
  setF64(address, rp_pointer_options.drag_distance, notDefault(dragDistance, 'dragDistance'));
  setF64(address, rp_pointer_options.double_click_seconds, seconds);
  setU32(address, rp_pointer_options.filter, filter);
  setU32(address, rp_pointer_options.snap, writeSnapOption(snap, scene));
  if (gizmo !== undefined) setU32(address, rp_pointer_options.gizmo, writeGizmo(gizmo));
  return address;
}

/** The state of every mouse, pen and finger over one view of one scene. */
export class Pointers<Tag = unknown> extends Resource {
  readonly #scene: Scene<Tag>;
  /** An object may be removed while it is hovered or pressed, and its last events need its tag. */
  readonly #held = new Map<number, { tag: Tag; count: number }>();

  constructor(scene: Scene<Tag>) {
    super('Pointers', wasm.rp_pointers_destroy);
    this.#scene = requireScene(scene);
    this.create((result) => wasm.rp_pointers_create(0, result));
  }

  /**
   * The events that follow from one input, which may be a pointer event of the canvas. A pointer
   * that is a ray needs the camera only for a gizmo.
   */
  feed(
    camera: Camera | null,
    input: Input | DomPointerEvent,
    settings: PointerOptions<Tag> = {},
  ): SceneEvent<Tag>[] {
    return call(() => {
      const [view, report] = [writeOptionalCamera(camera), writeInput(input)];
      const how = writePointerOptions(settings, this.#scene);
      check(wasm.rp_pointers_feed(this.writablePointer, this.#scene.pointer, view, report, how));
      return this.#takeEvents();
    });
  }

  /** The events that follow from changes under still pointers. Call it once a frame. */
  refresh(camera: Camera | null, settings: PointerOptions<Tag> = {}): SceneEvent<Tag>[] {
    return call(() => {
      const [view, how] = [writeOptionalCamera(camera), writePointerOptions(settings, this.#scene)];
      check(wasm.rp_pointers_refresh(this.writablePointer, this.#scene.pointer, view, how));
      return this.#takeEvents();
    });
  }

  #takeEvents(): SceneEvent<Tag>[] {
    const scene = this.#scene;
    const tagOf = (id: number): Tag =>
      (scene.has(id) ? scene.tags.tagOf(id) : this.#held.get(id)?.tag) as Tag;
    const events: SceneEvent<Tag>[] = [];
    const details = struct(rp_event_details.SIZEOF);
    for (let address; (address = wasm.rp_pointers_next(this.pointer));) {
      const raw = read_rp_event(address);
      const [kind, tag] = [kinds[raw.kind], tagOf(raw.object)];
      const hit = readHitOrMiss(raw.hit, { tagOf });
      check(wasm.rp_pointers_get_details(this.pointer, details));
      const { source, fromRay, ray } = read_rp_event_details(details);
      const handle = handleOf(raw.handle);
      events.push({
        ...raw,
        kind,
        tag,
        hit,
        handle,
        ...(source !== raw.object && { source }),
        ...(fromRay !== 0 && { ray }),
      });
      const count = (this.#held.get(raw.object)?.count ?? 0) + (holding[kind] ?? 0);
      this.#held.set(raw.object, { tag, count });
    }
    for (const [id, { count }] of this.#held) if (count <= 0) this.#held.delete(id);
    return events;
  }
}
