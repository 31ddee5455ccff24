import { bigId, choice, flag, integer, level, mistake, number, options } from './arguments.js';
import { call, check, temporary } from './call.js';
import { RP, Sizeof } from './generated/abi.js';
import { defaultAngleOf, growthCode, type Growth } from './growth.js';
import { writeHit, type Hit } from './hit.js';
import { Resource } from './resource.js';
import { getU32, u32, wasm } from './runtime.js';
import { requireScene, type SceneGraph } from './scene-graph.js';

/**
 * With 'objects', each object has the one element 0. Faces are numbered as in `Hit.face`. Edge
 * 3p + n is the side of triangle p from its corner n to the next, and segment p is edge 3p.
 */
export type ElementKind = 'objects' | 'faces' | 'vertices' | 'edges';

export type SelectMode = 'replace' | 'add' | 'subtract' | 'toggle';

export interface LiftOptions {
  /** As in `Scene.lift`. Default 0, the topmost group. */
  level?: number;
  /** A group counts only if all of its shown objects are members. That suits `enclosed`. */
  wholeGroups?: boolean;
}

const elementKinds = {
  objects: RP.ELEMENT_OBJECTS,
  faces: RP.ELEMENT_FACES,
  vertices: RP.ELEMENT_VERTICES,
  edges: RP.ELEMENT_EDGES,
};

const modes = {
  replace: RP.SELECT_REPLACE,
  add: RP.SELECT_ADD,
  subtract: RP.SELECT_SUBTRACT,
  toggle: RP.SELECT_TOGGLE,
};

/** A set of one kind of element, by object. It holds ids, so it may outlive objects and scene. */
export class Selection extends Resource {
  constructor(readonly what: ElementKind = 'objects') {
    super('Selection', wasm.rp_selection_destroy);
    this.create((result) =>
      wasm.rp_selection_create(choice(what, 'what', elementKinds), 0, result),
    );
  }

  /** The number selected in one object, or in all. */
  count(object = 0): number {
    return Number(wasm.rp_selection_count(this.pointer, bigId(object)));
  }

  has(object: number, element = 0): boolean {
    return (
      wasm.rp_selection_contains(this.pointer, bigId(object), integer(element, 'element')) !== 0
    );
  }

  /** The ids that have anything selected, ascending. */
  objects(): number[] {
    return objectsIn(this.pointer);
  }

  /** One object's selected elements, ascending. */
  elements(object: number): Uint32Array {
    const bits = this.bits(object);
    const elements = new Uint32Array(bits.length > 0 ? this.count(object) : 0);
    let count = 0;
    for (let word = 0; word < bits.length; word++) {
      for (let rest = bits[word] | 0; rest !== 0; rest &= rest - 1) {
        elements[count++] = 32 * word + 31 - Math.clz32(rest & -rest);
      }
    }
    return elements;
  }

  /** A copy in which element e is bit `e % 32` of word `e >> 5`. Those past its end are clear. */
  bits(object: number): Uint32Array {
    return call(() => {
      const wordCount = temporary(Sizeof.SIZE);
      const first = wasm.rp_selection_bits(this.pointer, bigId(object), wordCount) >>> 2;
      return u32.slice(first, first + getU32(wordCount));
    });
  }

  /** Applies one element, such as a click's. */
  edit(mode: SelectMode, object: number, element = 0): this {
    const how = choice(mode, 'mode', modes);
    check(
      wasm.rp_selection_edit(this.writablePointer, how, bigId(object), integer(element, 'element')),
    );
    return this;
  }

  /** Applies what a hit names: its object or its face or, for a snap, its vertex or its edge. */
  editHit<Tag>(mode: SelectMode, scene: SceneGraph<Tag>, hit: Hit<Tag> | null): this {
    call(() => {
      const [how, within] = [choice(mode, 'mode', modes), requireScene(scene).pointer];
      check(wasm.rp_selection_edit_hit(this.writablePointer, how, within, writeHit(hit)));
    });
    return this;
  }

  /** Adds what each element leads to in its object. The angle is 1° for 'flat', and else 30°. */
  grow<Tag>(scene: SceneGraph<Tag>, growth: Growth, angle = defaultAngleOf(growth)): this {
    const [selection, code] = [this.writablePointer, growthCode(growth)];
    requireScene(scene).wantEdgeTables();
    check(wasm.rp_selection_grow(selection, scene.pointer, code, number(angle, 'angle')));
    return this;
  }

  /** Applies a whole selection of the same kind, such as a lasso's. */
  combine(mode: SelectMode, other: Selection): this {
    const how = choice(mode, 'mode', modes);
    check(wasm.rp_selection_combine(this.writablePointer, how, pointerOf(other, 'other')));
    return this;
  }

  /** Applies, to a selection of objects, the groups above the objects in `members`. */
  lift<Tag>(
    mode: SelectMode,
    members: Selection,
    scene: SceneGraph<Tag>,
    settings: LiftOptions = {},
  ): this {
    options(settings, "lift's options", ['level', 'wholeGroups']);
    check(
      wasm.rp_selection_lift(
        this.writablePointer,
        choice(mode, 'mode', modes),
        pointerOf(members, 'members'),
        requireScene(scene).pointer,
        level(settings.level ?? 0),
        flag(settings.wholeGroups, 'wholeGroups', RP.LIFT_WHOLE_GROUPS),
      ),
    );
    return this;
  }

  clear(): void {
    wasm.rp_selection_clear(this.writablePointer);
  }
}

/** @internal */
export function objectsIn(selection: number): number[] {
  const ids = [];
  let next = 0n;
  while ((next = wasm.rp_selection_next_object(selection, next))) ids.push(Number(next));
  return ids;
}

function pointerOf(selection: Selection, name: string): number {
  if (!((selection as unknown) instanceof Selection)) throw mistake(name, 'a Selection', selection);
  return selection.pointer;
}
