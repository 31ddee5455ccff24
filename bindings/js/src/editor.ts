// Hover, click, box select, the gizmo and drags, joined by the usual rules.
import { choice, flag, options } from './arguments.js';
import { call, check, struct } from './call.js';
import { writeOptionalCamera, type Camera } from './camera.js';
import { dragKinds, writeDragOptions, type DragKind, type DragOptions } from './drag.js';
import { RP, rp_editor_options, rp_editor_state, rp_mat4, Sizeof } from './generated/abi.js';
import { read_rp_editor_state, read_rp_gizmo } from './generated/readers.js';
import { handleOf, type Gizmo } from './gizmo.js';
import { writeInput, type DomPointerEvent, type Input } from './input.js';
import { writePointerOptions, type PointerOptions } from './pointers.js';
import { Resource } from './resource.js';
import { f64, getU64, setU32, wasm } from './runtime.js';
import { requireScene } from './scene-graph.js';
import type { Scene } from './scene.js';
import { objectsIn, Selection } from './selection.js';
import { writeNumbers, type Vec3Like } from './values.js';

export interface EditorOptions<Tag = unknown> {
  /** For while Shift is held: a click toggles, and a box adds. */
  extend?: boolean;
  /** For the box, as for `Scene.select`. */
  enclosed?: boolean;
  visible?: boolean;
  /** For a drag on an object itself. Default 'view'. */
  dragKind?: DragKind;
  dragAxis?: Vec3Like;
  /** Its filter and its level hold for the box too. Its gizmo is a pattern for the editor's own. */
  pointer?: Omit<PointerOptions<Tag>, 'bubble'>;
  drag?: DragOptions<Tag>;
}

/** Plain data, yours to keep. */
export interface EditorState {
  activity: 'idle' | 'boxing' | 'dragging';
  /** An id, or 0. */
  hovered: number;
  /** While it is boxing: the x and y of two opposite corners, in CSS pixels. */
  box: number[] | null;
  /** To draw. */
  gizmo: Gizmo | null;
  /** In this update, the selection may have changed. */
  selected: boolean;
  /** In this update, objects followed a drag or were put back. */
  moved: boolean;
  /** If this update ended a drag and kept it: the arguments of the `moveBatch` that undoes it. */
  undo: { ids: number[]; transforms: Float64Array } | null;
}

const keys = ['extend', 'enclosed', 'visible', 'dragKind', 'dragAxis', 'pointer', 'drag'];

const activities: Record<number, EditorState['activity']> = {
  [RP.EDITOR_IDLE]: 'idle',
  [RP.EDITOR_BOXING]: 'boxing',
  [RP.EDITOR_DRAGGING]: 'dragging',
};

function writeOptions<Tag>(settings: EditorOptions<Tag>, scene: Scene<Tag>): number {
  options(settings, "an editor's options", keys);
  const {
    extend,
    enclosed,
    visible,
    dragKind = 'view',
    dragAxis,
    pointer = {},
    drag = {},
  } = settings;
  const address = struct(rp_editor_options.SIZEOF);
  const selectFlags =
    flag(enclosed, 'enclosed', RP.SELECT_ENCLOSED) | flag(visible, 'visible', RP.SELECT_VISIBLE);
  setU32(address, rp_editor_options.flags, flag(extend, 'extend', RP.EDITOR_EXTEND));
  setU32(address, rp_editor_options.select_flags, selectFlags);
  setU32(address, rp_editor_options.drag_kind, choice(dragKind, 'dragKind', dragKinds));
  if (dragAxis !== undefined)
    writeNumbers(address + rp_editor_options.drag_axis, dragAxis, 3, 'dragAxis');
  setU32(address, rp_editor_options.pointer, writePointerOptions(pointer, scene));
  setU32(address, rp_editor_options.drag, writeDragOptions(drag, scene));
  return address;
}

function readGizmo(address: number, pattern: Gizmo | undefined): Gizmo {
  const { transform, highlight } = read_rp_gizmo(address);
  return { ...pattern, transform, highlight: handleOf(highlight) };
}

function readState(address: number, pattern: Gizmo | undefined): EditorState {
  const { activity, changes, hovered, box, gizmo, moved, movedCount, before } =
    read_rp_editor_state(address);
  const readUndo = () => ({
    ids: Array.from({ length: movedCount }, (_, i) => getU64(moved + i * Sizeof.ID)),
    transforms: f64.slice(before >>> 3, (before + movedCount * rp_mat4.SIZEOF) >>> 3),
  });
  return {
    activity: activities[activity],
    hovered,
    box: activities[activity] === 'boxing' ? box.flat() : null,
    gizmo: gizmo === 0 ? null : readGizmo(gizmo, pattern),
    selected: (changes & RP.EDITOR_SELECTED) !== 0,
    moved: (changes & RP.EDITOR_MOVED) !== 0,
    undo: changes & RP.EDITOR_DROPPED ? readUndo() : null,
  };
}

/**
 * A click selects an object, and one on nothing clears the selection. A drag on nothing selects in a
 * box. A drag on an object or a handle moves the whole selection.
 */
export class Editor<Tag = unknown> extends Resource {
  readonly #scene: Scene<Tag>;

  constructor(scene: Scene<Tag>) {
    super('Editor', wasm.rp_editor_destroy);
    this.#scene = requireScene(scene);
    this.create((result) => wasm.rp_editor_create(0, result));
  }

  /** Call it with each input of the button that selects, and once a frame with null. */
  update(
    camera: Camera | null,
    input: Input | DomPointerEvent | null,
    settings: EditorOptions<Tag> = {},
  ): EditorState {
    return call(() => {
      const [view, report] = [writeOptionalCamera(camera), input === null ? 0 : writeInput(input)];
      const [how, state] = [writeOptions(settings, this.#scene), struct(rp_editor_state.SIZEOF)];
      const scene = this.#scene.writablePointer;
      check(wasm.rp_editor_update(this.pointer, scene, view, report, how, state));
      return readState(state, settings.pointer?.gizmo);
    });
  }

  /** The ids that are selected, ascending. */
  selected(): number[] {
    return objectsIn(wasm.rp_editor_selection(this.pointer));
  }

  /** Selects these ids and no others. */
  select(ids: Iterable<number>): void {
    const own = wasm.rp_editor_selection(this.writablePointer);
    const chosen = new Selection();
    try {
      for (const id of ids) chosen.edit('add', id);
      check(wasm.rp_selection_combine(own, RP.SELECT_REPLACE, chosen.pointer));
    } finally {
      chosen.dispose();
    }
  }
}
