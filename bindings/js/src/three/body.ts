// Between three.js's objects and a plain Body and its contacts.
import { Vector3, type Object3D } from 'three';
import type { Contact as PlainContact } from '../index.js';
import { idsUnder } from './filtering.js';
import { intersectionOf, targetOf, type Intersection, type Target } from './intersection.js';
import type { Mirror } from './mirror.js';
import type { Copy } from './part.js';

/** Objects with their descendants, or single instances, taken as one rigid thing. */
export type Body = Object3D | Target | readonly (Object3D | Target)[];

/** A hit on another object, with the body's side of it. */
export interface Contact extends Intersection {
  /** `normal` is unit and points from the hit towards the body, or is zero where they touch. */
  body: Target & { point: Vector3; normal: Vector3 };
}

function idsOfMember(member: Object3D | Target, mirror: Mirror): number[] {
  const { object, instanceId, batchId }: Target =
    'isObject3D' in Object(member) ? { object: member as Object3D } : (Object(member) as Target);
  if (!('isObject3D' in Object(object)))
    throw new TypeError('a body must be made of Object3Ds or hits');
  if (instanceId === undefined && batchId === undefined) return idsUnder([object], mirror);
  return mirror.partsOf(object).flatMap(({ ids, draw }) => {
    const index = instanceId ?? draw.batchIds?.indexOf(batchId ?? -1) ?? -1;
    return index in ids ? [ids[index]] : [];
  });
}

/** @internal */
export const idsOf = (body: Body, mirror: Mirror): number[] =>
  [body].flat().flatMap((member) => idsOfMember(member, mirror));

/** @internal */
export function contactOf(contact: PlainContact<Copy> | null): Contact | null {
  if (!contact) return null;
  const [point, normal] = [contact.body.position, contact.body.normal].map(
    (v) => new Vector3(...v),
  );
  const body = { ...targetOf(contact.body.tag), point, normal };
  return { ...intersectionOf(contact, normal.clone().negate()), body };
}
