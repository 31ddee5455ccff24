// Handles that move, turn and scale an object: where to draw them, and which is under the cursor.
import { choice, flag, groups, mistake, number, options } from './arguments.js';
import { call, check, struct, temporary } from './call.js';
import { writeCamera, type Camera } from './camera.js';
import { RP, rp_gizmo, rp_gizmo_vertex, Sizeof } from './generated/abi.js';
import { read_rp_gizmo_vertex } from './generated/readers.js';
import { getU32, setF64, setU32, wasm } from './runtime.js';
import { notDefault, writeNumbers, writeRay, type Mat4Like, type Ray } from './values.js';

export type Handle =
  | `move-${'x' | 'y' | 'z' | 'yz' | 'zx' | 'xy' | 'view'}`
  | `turn-${'x' | 'y' | 'z' | 'view'}`
  | `scale-${'x' | 'y' | 'z' | 'uniform'}`;

/** Plain data, like a camera. It keeps one size on screen. */
export interface Gizmo {
  /** An object's, say: the gizmo sits at its origin. Default: the identity. */
  transform?: Mat4Like;
  /** Those to show, singly or by family. Default `['move']`. */
  handles?: readonly (Handle | 'move' | 'turn' | 'scale')[];
  /** The one to colour as hovered or held. */
  highlight?: Handle | null;
  /** Use the axes of `transform`, not the world's. */
  local?: boolean;
  /** The handles that scale use the axes of `transform`, and their drags never shear. */
  noShear?: boolean;
  /** Of an axis, in CSS pixels. Default 100. */
  length?: number;
  /** How near a handle counts as on it, in CSS pixels. Default 6. */
  tolerance?: number;
}

/** Flat arrays, ready for a vertex buffer. */
export interface GizmoVertices {
  count: number;
  /** x, y, z for each vertex, in world space. */
  positions: Float64Array;
  /** x, y for each vertex, in CSS pixels, for a 2D overlay. */
  points: Float64Array;
  /** Red, green, blue and alpha for each vertex: sRGB, not premultiplied. */
  colors: Uint8Array;
  /** The handle that each vertex belongs to. */
  handles: Handle[];
}

/** @internal */
export const handleBits: Record<Handle, number> = {
  'move-x': RP.HANDLE_MOVE_X,
  'move-y': RP.HANDLE_MOVE_Y,
  'move-z': RP.HANDLE_MOVE_Z,
  'move-yz': RP.HANDLE_MOVE_YZ,
  'move-zx': RP.HANDLE_MOVE_ZX,
  'move-xy': RP.HANDLE_MOVE_XY,
  'move-view': RP.HANDLE_MOVE_VIEW,
  'turn-x': RP.HANDLE_TURN_X,
  'turn-y': RP.HANDLE_TURN_Y,
  'turn-z': RP.HANDLE_TURN_Z,
  'turn-view': RP.HANDLE_TURN_VIEW,
  'scale-x': RP.HANDLE_SCALE_X,
  'scale-y': RP.HANDLE_SCALE_Y,
  'scale-z': RP.HANDLE_SCALE_Z,
  'scale-uniform': RP.HANDLE_SCALE_UNIFORM,
};

const shownBits = {
  move: RP.HANDLES_MOVE,
  turn: RP.HANDLES_TURN,
  scale: RP.HANDLES_SCALE,
  ...handleBits,
};
const names = new Map(Object.entries(handleBits).map(([name, bit]) => [bit, name as Handle]));
const keys = ['transform', 'handles', 'highlight', 'local', 'noShear', 'length', 'tolerance'];

/** @internal */
export function handleOf(bit: number): Handle | null {
  return names.get(bit) ?? null;
}

/** @internal */
export function writeGizmo(gizmo: Gizmo): number {
  options(gizmo, "a gizmo's fields", keys);
  const { transform, handles = ['move'], highlight, length, tolerance } = gizmo;
  // In C an empty set would ask for the default.
  if (groups(handles, 'handles') === 0) throw mistake('handles', 'one name or more', handles);
  const shown = handles.reduce((bits, name) => bits | choice(name, 'a handle', shownBits), 0);
  const address = struct(rp_gizmo.SIZEOF);
  const flags =
    flag(gizmo.local, 'local', RP.GIZMO_LOCAL) | flag(gizmo.noShear, 'noShear', RP.GIZMO_NO_SHEAR);
  setU32(address, rp_gizmo.flags, flags);
  setU32(address, rp_gizmo.handles, shown);
  if (highlight) setU32(address, rp_gizmo.highlight, choice(highlight, 'highlight', handleBits));
  if (transform !== undefined) {
    writeNumbers(address + rp_gizmo.transform, transform, 16, 'transform');
  }
  setF64(address, rp_gizmo.length, notDefault(length, 'length'));
  setF64(address, rp_gizmo.tolerance, notDefault(tolerance, 'tolerance'));
  return address;
}

function verticesOf(gizmo: Gizmo, camera: Camera, emit: typeof wasm.rp_gizmo_lines): GizmoVertices {
  return call(() => {
    const first = temporary(RP.MAX_GIZMO_VERTICES * rp_gizmo_vertex.SIZEOF);
    const count = temporary(Sizeof.SIZE);
    check(emit(writeGizmo(gizmo), writeCamera(camera), first, RP.MAX_GIZMO_VERTICES, count));
    const vertices = Array.from({ length: getU32(count) }, (_, i) =>
      read_rp_gizmo_vertex(first + i * rp_gizmo_vertex.SIZEOF),
    );
    return {
      count: vertices.length,
      positions: Float64Array.from(vertices.flatMap(({ position }) => position)),
      points: Float64Array.from(vertices.flatMap(({ window }) => window)),
      colors: Uint8Array.from(vertices.flatMap(({ rgba }) => rgba)),
      handles: vertices.map(({ handle }) => handleOf(handle) as Handle),
    };
  });
}

/** Two vertices a line. Draw them over the finished frame, blended, with no depth test. */
export function gizmoLines(gizmo: Gizmo, camera: Camera): GizmoVertices {
  return verticesOf(gizmo, camera, wasm.rp_gizmo_lines);
}

/** Three vertices a triangle. Draw them after the lines, in the same way, with no culling. */
export function gizmoTriangles(gizmo: Gizmo, camera: Camera): GizmoVertices {
  return verticesOf(gizmo, camera, wasm.rp_gizmo_triangles);
}

/** The handle at a point of the canvas, or null. */
export function pickGizmo(gizmo: Gizmo, camera: Camera, x: number, y: number): Handle | null {
  return call(() => {
    const [shape, view] = [writeGizmo(gizmo), writeCamera(camera)];
    const handle = temporary(Uint32Array.BYTES_PER_ELEMENT);
    check(wasm.rp_gizmo_pick(shape, view, number(x, 'x'), number(y, 'y'), handle));
    return handleOf(getU32(handle));
  });
}

/** The handle that a ray points at, of the gizmo as the camera draws it; or null. */
export function castGizmo(gizmo: Gizmo, camera: Camera, ray: Ray): Handle | null {
  return call(() => {
    const [shape, view] = [writeGizmo(gizmo), writeCamera(camera)];
    const handle = temporary(Uint32Array.BYTES_PER_ELEMENT);
    check(wasm.rp_gizmo_cast(shape, view, writeRay(ray), handle));
    return handleOf(getU32(handle));
  });
}
