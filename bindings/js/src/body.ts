// Queries about some objects, taken as one rigid thing, and the rest of the scene.
import { groups, mask, mistake } from './arguments.js';
import { call, check, struct } from './call.js';
import { filterKeys, writeFilter, writeIds, type Filter } from './filter.js';
import { rp_body, rp_contact } from './generated/abi.js';
import { read_rp_contact } from './generated/readers.js';
import { readHitOrMiss, reserveHits, type Hit, type Tags } from './hit.js';
import { setU32 } from './runtime.js';
import { writeNumbers, type Vec3, type Vec3Like } from './values.js';

/** One id or several, each with all below it that is not hidden. */
export type Body = number | ArrayLike<number>;

/** The filter chooses among the other objects. Its clip planes and cutouts act on the body too. */
export interface BodyOptions<Tag = unknown> extends Filter<Tag> {
  /** World units: ask as if the body had been moved by this much. */
  offset?: Vec3Like;
  /** A mask: only those of its objects that are in one of these layers count. Default: all. */
  bodyLayers?: number;
  /** One id or more: it meets only these, and what is below them. */
  others?: ArrayLike<number>;
}

/** A hit on another object, with the body's side of it. */
export interface Contact<Tag = unknown> extends Hit<Tag> {
  body: {
    object: number;
    tag: Tag;
    primitive: number;
    /** World space, before any slide. */
    position: Vec3;
    /** Unit, from the hit towards the body, or zero where they touch; after a slide, never zero. */
    normal: Vec3;
    /** Of a slide, in world units: two that are this near rest on each other. */
    tolerance: number;
  };
}

/** @internal */
export const bodyKeys = ['offset', 'bodyLayers', 'others', ...filterKeys];

/** @internal */
export function writeBody<Tag>(body: Body, settings: BodyOptions<Tag>): number {
  const { offset, bodyLayers, others } = settings;
  const objects = typeof body === 'number' ? [body] : body;
  const address = struct(rp_body.SIZEOF);
  setU32(address, rp_body.objects, writeIds(objects, 'a body'));
  setU32(address, rp_body.object_count, objects.length);
  setU32(address, rp_body.layers, mask(bodyLayers, 'bodyLayers'));
  if (offset !== undefined) writeNumbers(address + rp_body.offset, offset, 3, 'offset');
  if (others !== undefined) {
    // In C an empty list would mean all the others.
    if (groups(others, 'others') === 0) throw mistake('others', 'one id or more', others);
    setU32(address, rp_body.others, writeIds(others, 'others'));
    setU32(address, rp_body.other_count, others.length);
  }
  return address;
}

/** @internal `query` fills a hit and a contact, and returns its status. */
export function findContact<Tag>(
  body: Body,
  settings: BodyOptions<Tag>,
  keys: readonly string[],
  tags: Tags<Tag>,
  query: (body: number, rules: number, hit: number, contact: number) => number,
): Contact<Tag> | null {
  return call(() => {
    const [rules, moving] = [writeFilter(settings, tags, keys), writeBody(body, settings)];
    const [address, contact] = [reserveHits(1), struct(rp_contact.SIZEOF)];
    check(query(moving, rules, address, contact));
    const hit = readHitOrMiss(address, tags);
    if (!hit) return null;
    const { object, primitive, from: position, normal, tolerance } = read_rp_contact(contact);
    const tag = tags.tagOf(object);
    return Object.assign(hit, { body: { object, tag, primitive, position, normal, tolerance } });
  });
}
