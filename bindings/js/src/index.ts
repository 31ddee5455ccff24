import { getText, wasm } from './runtime.js';

export type { HitBatch } from './batch.js';
export type { Body, BodyOptions, Contact } from './body.js';
export { cameraRay, lookAt, orthographic, perspective, project } from './camera.js';
export type { Camera, Convention, ScreenPoint, Viewport } from './camera.js';
export type { Cutout, Wrap } from './cutout.js';
export { Drag, RayDrag } from './drag.js';
export type { DragKind, DragOptions, DragSettings, Motion } from './drag.js';
export { Editor, type EditorOptions, type EditorState } from './editor.js';
export { RaypickError, type ErrorCode } from './errors.js';
export type { Cull, Filter } from './filter.js';
export type { Geometry, GeometryInfo } from './geometry.js';
export { castGizmo, gizmoLines, gizmoTriangles, pickGizmo } from './gizmo.js';
export type { Gizmo, GizmoVertices, Handle } from './gizmo.js';
export type { Growth } from './growth.js';
export { Heightfield, type HeightfieldOptions } from './heightfield.js';
export { interpolate, type Feature, type Hit, type HitKind } from './hit.js';
export type { DomPointerEvent, Input } from './input.js';
export { Mesh, type MeshOptions, type Topology } from './mesh.js';
export type { ObjectOptions, SceneObject } from './objects.js';
export type { Loop, Outline } from './outlines.js';
export { Pointers, type PointerOptions } from './pointers.js';
export type { SceneEvent, SceneEventKind } from './pointers.js';
export type { NearestOptions, SelectOptions, SnapOptions, SnapSettings } from './query-options.js';
export type { Region } from './region.js';
export type { Pose } from './rig.js';
export type { Edge, SceneInfo } from './scene-graph.js';
export { Scene } from './scene.js';
export { Selection, type ElementKind, type LiftOptions, type SelectMode } from './selection.js';
export { Shape, type ShapeOptions } from './shape.js';
export { Splats, type SplatsOptions } from './splats.js';
export type { Box, Mat4Like, Ray, Vec3, Vec3Like } from './values.js';
export type { Volume } from './volume.js';

/** The library's version, such as "0.1.0". */
export const version: string = getText(wasm.rp_version());
