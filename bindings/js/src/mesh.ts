import { choice, exactly, groups, integer, options } from './arguments.js';
import { copyArray } from './blocks.js';
import { call, check, struct } from './call.js';
import { writeCutouts, type Cutout } from './cutout.js';
import { EditableGeometry } from './editable.js';
import { RP, rp_mesh_desc } from './generated/abi.js';
import { indexFlags, indexKeys, type IndexOptions } from './geometry.js';
import { Rig, type Pose, type RigOptions } from './rig.js';
import { setU32, wasm } from './runtime.js';

export type Topology = 'triangles' | 'lines' | 'line-strip' | 'points';

export interface MeshOptions extends IndexOptions, RigOptions {
  /** x, y, z for each vertex, as float32. A primitive with a NaN or infinite corner is never hit. */
  positions: ArrayLike<number>;
  /** Without them, the vertices are taken in order. */
  indices?: ArrayLike<number>;
  /** Default 'triangles'. */
  topology?: Topology;
  /** For each primitive, your number for its polygon or part. */
  faces?: ArrayLike<number>;
  /** In ascending order of triangles, not overlapping. */
  cutouts?: readonly Cutout[];
}

const keys: readonly (keyof MeshOptions)[] = [
  'positions',
  'indices',
  'topology',
  'faces',
  'cutouts',
  'morphTargets',
  'skin',
  ...indexKeys,
];

const topologies = {
  triangles: { code: RP.TRIANGLES, primitives: (corners: number) => Math.floor(corners / 3) },
  lines: { code: RP.LINES, primitives: (corners: number) => Math.floor(corners / 2) },
  'line-strip': { code: RP.LINE_STRIP, primitives: (corners: number) => Math.max(corners - 1, 0) },
  points: { code: RP.POINTS, primitives: (corners: number) => corners },
};

/** Triangles, lines or points. Your arrays are copied, so they are yours again at once. */
export class Mesh extends EditableGeometry {
  #rig: Rig | undefined;

  constructor(mesh: MeshOptions) {
    super('Mesh', 3);
    this.create((result) => wasm.rp_mesh_create(this.#describe(mesh), result));
  }

  /**
   * Takes other vertices and primitives, as after an extrude, while its objects keep their ids.
   * Triangles, lines or points must stay so.
   */
  replace(mesh: MeshOptions): void {
    const geometry = this.writablePointer;
    const [old, values, rig] = [this.heldBlocks, this.values, this.#rig];
    try {
      call(() => {
        check(wasm.rp_geometry_replace(geometry, this.#describe(mesh)));
      });
    } catch (error) {
      for (const block of this.heldBlocks) if (!old.includes(block)) this.drop(block);
      [this.values, this.#rig] = [values, rig];
      throw error;
    }
    for (const block of old) this.drop(block);
  }

  /** Whether it is closed, welded or not. The first call reads the whole mesh. */
  isSolid(): boolean {
    return wasm.rp_geometry_is_solid(this.pointer) !== 0;
  }

  /** Moves the vertices from where they were made, by the mesh's morph targets and skin. */
  pose(pose: Pose): void {
    const rig = this.#rig;
    if (!rig)
      throw new TypeError('only a mesh that was made with morphTargets or a skin has poses');
    call(() => {
      this.replaceValues((reserve) => rig.pose(pose, reserve));
    });
  }

  #describe(mesh: MeshOptions): number {
    options(mesh, "a mesh's options", keys);
    const { positions, indices, faces, cutouts } = mesh;
    const topology = choice(mesh.topology ?? 'triangles', 'topology', topologies);
    const vertexCount = integer(groups(positions, 'positions', 3), 'the number of vertices');
    const desc = struct(rp_mesh_desc.SIZEOF);
    setU32(desc, rp_mesh_desc.flags, indexFlags(mesh));
    setU32(desc, rp_mesh_desc.topology, topology.code);
    setU32(desc, rp_mesh_desc.vertex_count, vertexCount);
    setU32(desc, rp_mesh_desc.positions, this.holdValues(positions, 'positions'));
    if (indices !== undefined) {
      const narrow = indices instanceof Uint16Array;
      const address = copyArray(indices, 'indices', narrow ? 'u16' : 'u32', this.hold);
      setU32(desc, narrow ? rp_mesh_desc.indices16 : rp_mesh_desc.indices, address);
      setU32(desc, rp_mesh_desc.index_count, indices.length);
    }
    if (faces !== undefined) {
      exactly(faces, 'faces', topology.primitives(indices?.length ?? vertexCount));
      setU32(desc, rp_mesh_desc.faces, copyArray(faces, 'faces', 'u32', this.hold));
    }
    if (cutouts !== undefined) {
      setU32(desc, rp_mesh_desc.cutouts, writeCutouts(cutouts, vertexCount, this.hold));
      setU32(desc, rp_mesh_desc.cutout_count, cutouts.length);
    }
    const rigged = mesh.morphTargets !== undefined || mesh.skin !== undefined;
    this.#rig = rigged ? new Rig(positions, mesh, this.hold) : undefined;
    return desc;
  }
}
