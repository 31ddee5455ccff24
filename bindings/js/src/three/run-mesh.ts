// A copy of a run, or of some of its primitives, in WebAssembly's memory.
import { call, struct } from '../call.js';
import { statusError } from '../errors.js';
import { RP, rp_mesh_desc } from '../generated/abi.js';
import { DeformableGeometry } from '../geometry.js';
import { Rig, type Pose } from '../rig.js';
import { f32, setU32, u16, u32, wasm } from '../runtime.js';
import { gather, slice, vertexAt, type Attribute, type Vertices } from './attributes.js';
import { rigOptions, type Rigging } from './posing.js';
import { cornersOf, positionOf, rangeOf, type Mode, type Run } from './runs.js';
import { finish, inPieces, type Steps } from './steps.js';

type Indices = NonNullable<Run['geometry']['index']>['array'];

const topologies = {
  triangles: RP.TRIANGLES,
  lines: RP.LINES,
  'line-strip': RP.LINE_STRIP,
  'line-loop': RP.LINE_STRIP,
  points: RP.POINTS,
};

/** Numbers some vertices afresh, in the same order, so that only they need be copied. */
function* compact(indices: Indices, vertexCount: number): Steps<[Uint32Array, Uint32Array]> {
  let [least, most] = [Infinity, -1];
  yield* inPieces(indices.length, (from, to) => {
    const [first, last] = rangeOf(indices.subarray(from, to));
    [least, most] = [Math.min(least, first), Math.max(most, last)];
  });
  if (least < 0 || most >= vertexCount) throw statusError(RP.ERROR_INDEX);
  const local = new Uint32Array(indices.length);
  if (16 * indices.length < most - least) {
    // So few of so many are sooner sorted than marked in a table.
    const vertices = Uint32Array.from(new Set(indices)).sort();
    const numbers = new Map(Array.from(vertices, (vertex, i) => [vertex, i]));
    return [vertices, local.map((_, i) => numbers.get(indices[i]) ?? 0)];
  }
  const numbers = new Uint32Array(Math.max(most - least + 1, 0));
  const vertices = new Uint32Array(Math.min(numbers.length, indices.length));
  let count = 0;
  yield* inPieces(indices.length, (from, to) => {
    for (let i = from; i < to; i++) numbers[indices[i] - least] = 1;
  });
  yield* inPieces(numbers.length, (from, to) => {
    for (let i = from; i < to; i++) {
      if (numbers[i] === 0) continue;
      vertices[count] = least + i;
      numbers[i] = count++;
    }
  });
  yield* inPieces(indices.length, (from, to) => {
    for (let i = from; i < to; i++) local[i] = numbers[indices[i] - least];
  });
  return [vertices.subarray(0, count), local];
}

function* closeLoop(count: number, indices: Indices | undefined): Steps<Uint32Array> {
  const closed = new Uint32Array(count + 1);
  yield* inPieces(count + 1, (from, to) => {
    for (let i = from; i < to; i++) closed[i] = indices?.[i % count] ?? i % count;
  });
  return closed;
}

/** It can be used once `load` has run to its end. */
export class RunMesh extends DeformableGeometry {
  #vertices: Vertices = { first: 0, length: 0 };
  #primitives: readonly number[] | undefined;
  #rig: Rig | undefined;

  constructor() {
    super('Mesh');
  }

  /** Some of a run's primitives, in ascending order. */
  static excerpt(run: Run, primitives: readonly number[]): RunMesh {
    const mesh = new RunMesh();
    const position = positionOf(run.geometry);
    const mode = run.mode.startsWith('line') ? 'lines' : run.mode;
    const [vertices, indices] = finish(compact(cornersOf(run, primitives), position.count));
    mesh.#primitives = primitives;
    finish(mesh.#copy(position, vertices, indices, mode));
    return mesh;
  }

  get isExcerpt(): boolean {
    return this.#primitives !== undefined;
  }

  *load({ geometry, mode, start, count }: Run, rigging?: Rigging): Steps {
    const position = positionOf(geometry);
    let vertices: Vertices = { first: start, length: count };
    let indices: Indices | undefined = geometry.index?.array.subarray(start, start + count);
    if (indices && count < (geometry.index?.count ?? 0)) {
      // Many runs of one large buffer each copy only their own.
      [vertices, indices] = yield* compact(indices, position.count);
    } else if (indices) {
      vertices = { first: 0, length: position.count };
    }
    if (mode === 'line-loop') indices = yield* closeLoop(count, indices);
    yield* this.#copy(position, vertices, indices, mode);
    if (rigging) {
      const rest = gather(position, 3, vertices);
      this.#rig = new Rig(rest, rigOptions(rigging, geometry, vertices, rest), this.hold);
    }
  }

  /** The geometry's own number for one of this mesh's vertices. */
  vertex(index: number): number {
    return vertexAt(this.#vertices, index);
  }

  /** The run's own number for one of this mesh's primitives. */
  primitive(index: number): number {
    return this.#primitives?.[index] ?? index;
  }

  move(position: Attribute): void {
    this.update(gather(position, 3, this.#vertices));
  }

  pose(pose: Pose): void {
    const rig = this.#rig;
    if (!rig) return;
    call(() => {
      this.replaceValues((reserve) => rig.pose(pose, reserve));
    });
  }

  *#copy(position: Attribute, vertices: Vertices, indices: Indices | undefined, mode: Mode): Steps {
    this.#vertices = vertices;
    const length = 3 * vertices.length;
    const positions = this.adoptValues(this.hold(length * f32.BYTES_PER_ELEMENT), length);
    yield* inPieces(vertices.length, (from, to) => {
      const values = gather(position, 3, slice(vertices, from, to));
      f32.set(values, positions / f32.BYTES_PER_ELEMENT + 3 * from);
    });
    const narrow = indices instanceof Uint16Array;
    const bytes = (narrow ? u16 : u32).BYTES_PER_ELEMENT;
    const corners = indices ? this.hold(indices.length * bytes) : 0;
    if (indices) {
      yield* inPieces(indices.length, (from, to) => {
        (narrow ? u16 : u32).set(indices.subarray(from, to), corners / bytes + from);
      });
    }
    this.create((result) => {
      const desc = struct(rp_mesh_desc.SIZEOF);
      setU32(desc, rp_mesh_desc.flags, RP.DEFER_INDEX);
      setU32(desc, rp_mesh_desc.topology, topologies[mode]);
      setU32(desc, rp_mesh_desc.vertex_count, vertices.length);
      setU32(desc, rp_mesh_desc.positions, positions);
      setU32(desc, narrow ? rp_mesh_desc.indices16 : rp_mesh_desc.indices, corners);
      setU32(desc, rp_mesh_desc.index_count, indices?.length ?? 0);
      return wasm.rp_mesh_create(desc, result);
    });
  }
}
