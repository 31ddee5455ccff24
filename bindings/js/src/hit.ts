import { choice, exactly, groups, integer, objectId, record } from './arguments.js';
import { struct, temporary } from './call.js';
import { RaypickError } from './errors.js';
import { RP, rp_hit } from './generated/abi.js';
import { read_rp_hit } from './generated/readers.js';
import { getU32, setU32, setU64, u32 } from './runtime.js';
import type { Vec3 } from './values.js';

export type HitKind =
  | 'face'
  | 'vertex'
  | 'midpoint'
  | 'edge'
  | 'line'
  | 'point'
  | 'center'
  | 'intersection'
  | 'perpendicular'
  | 'splat'
  | 'cap'
  /** Only for `accept`, when a query about solids asks it about a whole object. */
  | 'object';

/** Plain data, yours to keep. */
export interface Hit<Tag = unknown> {
  kind: HitKind;
  /** The id that `Scene.add` gave. */
  object: number;
  /** The object's. */
  tag: Tag;
  /** World space. */
  position: Vec3;
  /** Unit, of the front side, in world space; zero for lines and points. */
  normal: Vec3;
  /** World units from the ray's origin; negative behind an orthographic eye. */
  distance: number;
  /** The same in lengths of the ray's direction. */
  t: number;
  /** CSS pixels from the cursor; 0 for what lies under it. */
  pixels: number;
  /** The triangle, segment or point, counted within its geometry. Of a cap, its clip plane. */
  primitive: number;
  /** From the mesh's `faces`; without them, `primitive`. */
  face: number;
  /** Seen from the side that (b - a) x (c - a) points to. */
  front: boolean;
  /** The primitive's vertices; a segment or point repeats its last. */
  corners: Vec3;
  /** The weights of `corners` at `position`. */
  barycentric: Vec3;
  /** The vertices of an edge, midpoint or line; of a vertex or point, that vertex twice. */
  ends: [number, number];
  /** Only from a snap to features, for a hit that came from a feature edge. */
  feature?: Feature;
}

/** A longest straight run of creases, of segments or of a cap's outline. */
export interface Feature {
  /** World space. */
  ends: [Vec3, Vec3];
  length: number;
  /** The hit's position; of a 'center', the point of the rim that is near the cursor. */
  onEdge: Vec3;
  /** Of a 'center', whose `normal` is the axis of its circle; otherwise 0. */
  radius: number;
  /** Of an 'intersection', the id of the object that the edge meets; otherwise 0. */
  other: number;
}

/** @internal */
export interface Tags<Tag> {
  tagOf(id: number): Tag;
}

const kinds: Record<number, HitKind> = {
  [RP.HIT_FACE]: 'face',
  [RP.HIT_VERTEX]: 'vertex',
  [RP.HIT_MIDPOINT]: 'midpoint',
  [RP.HIT_EDGE]: 'edge',
  [RP.HIT_LINE]: 'line',
  [RP.HIT_POINT]: 'point',
  [RP.HIT_CENTER]: 'center',
  [RP.HIT_INTERSECTION]: 'intersection',
  [RP.HIT_PERPENDICULAR]: 'perpendicular',
  [RP.HIT_SPLAT]: 'splat',
  [RP.HIT_CAP]: 'cap',
  [RP.HIT_NONE]: 'object',
};

const codes = Object.fromEntries(Object.entries(kinds).map(([code, kind]) => [kind, Number(code)]));

/** @internal Room for the core to write hits in. */
export function reserveHits(count: number): number {
  const address = temporary(count * rp_hit.SIZEOF);
  setU32(address, rp_hit.size, rp_hit.SIZEOF);
  return address;
}

/** @internal */
export function readHit<Tag>(address: number, tags: Tags<Tag>): Hit<Tag> {
  const raw = read_rp_hit(address);
  const { kind, object, front } = raw;
  // In place: a copy of all the fields would add a tenth to a pick.
  const hit = raw as Omit<typeof raw, 'kind' | 'tag' | 'front'> as Hit<Tag>;
  hit.kind = kinds[kind];
  hit.tag = tags.tagOf(object);
  hit.front = front !== 0;
  return hit;
}

/** @internal */
export function readHitOrMiss<Tag>(address: number, tags: Tags<Tag>): Hit<Tag> | null {
  return getU32(address, rp_hit.kind) === RP.HIT_NONE ? null : readHit(address, tags);
}

/** @internal As much of a hit as tells which elements it names. */
export function writeHit(hit: Hit | null): number {
  const address = struct(rp_hit.SIZEOF);
  if (hit === null) return address;
  record(hit, 'a hit');
  const writeVertices = (field: number, vertices: number[], name: string, count: number): void => {
    exactly(vertices, name, count);
    u32.set(
      vertices.map((vertex) => integer(vertex, `each of ${name}`)),
      (address + field) >>> 2,
    );
  };
  setU32(address, rp_hit.kind, choice(hit.kind, "a hit's kind", codes));
  setU64(address, rp_hit.object, objectId(hit.object));
  setU32(address, rp_hit.primitive, integer(hit.primitive, 'primitive'));
  setU32(address, rp_hit.face, integer(hit.face, 'face'));
  writeVertices(rp_hit.corners, hit.corners, 'corners', 3);
  writeVertices(rp_hit.ends, hit.ends, 'ends', 2);
  return address;
}

/** Blends a vertex attribute (UV, normal, colour) of `components` numbers a vertex at a hit. */
export function interpolate(
  hit: Pick<Hit, 'corners' | 'barycentric'>,
  attribute: ArrayLike<number>,
  components: number,
): number[] {
  const vertexCount = groups(attribute, 'attribute', integer(components, 'components', 1));
  const last = Math.max(...hit.corners);
  if (last >= vertexCount) {
    throw new RaypickError('INDEX', `the attribute ends before the hit's vertex ${last}`);
  }
  return Array.from({ length: components }, (_, component) =>
    hit.corners.reduce(
      (sum, vertex, corner) =>
        sum + hit.barycentric[corner] * attribute[vertex * components + component],
      0,
    ),
  );
}
