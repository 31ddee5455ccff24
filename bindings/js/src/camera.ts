import { choice, flag, number, record } from './arguments.js';
import { call, check, struct, temporary } from './call.js';
import { RP, rp_camera, rp_mat4, rp_ray, rp_screen_point, rp_viewport } from './generated/abi.js';
import { read_rp_mat4, read_rp_ray, read_rp_screen_point } from './generated/readers.js';
import { setF64, setU32, wasm } from './runtime.js';
import { writeNumbers, writeVec3 } from './values.js';
import type { Mat4Like, Vec3, Vec3Like } from './values.js';

/** How a renderer reads clip space. */
export interface Convention {
  /** Depth runs from -1 to 1 in WebGL, and from 0 to 1 in WebGPU. There is no default. */
  clipSpace: 'webgl' | 'webgpu';
  /** The near plane is at depth 1. */
  reversedDepth?: boolean;
  /** Clip y = +1 is the bottom of the viewport. */
  yDown?: boolean;
  /** The matrix helpers look along +Z of view space. Queries do not need it. */
  leftHanded?: boolean;
}

/** From the canvas's top-left corner. Closed at left and top, open at right and bottom. */
export interface Viewport {
  x?: number;
  y?: number;
  width: number;
  height: number;
}

/** Plain data: fill it with what you draw with, and change it whenever you like. */
export interface Camera extends Convention {
  /** World to view. Default: the identity. */
  view?: Mat4Like;
  projection: Mat4Like;
  /** In framebuffer pixels. */
  viewport: Viewport;
  /** Framebuffer pixels per CSS pixel, the unit of cursors, radii and regions. Default 1. */
  pixelRatio?: number;
}

/** Where a world point is drawn, in CSS pixels. */
export interface ScreenPoint {
  x: number;
  y: number;
  /** As a hit there would report it. */
  distance: number;
  /** World units that one CSS pixel spans there, vertically. */
  worldPerPixel: number;
  /** In the viewport, between near and far. */
  inView: boolean;
}

const clipSpaces = { webgl: RP.OPENGL, webgpu: RP.WEBGPU };

function conventionBits(convention: Convention): number {
  record(convention, 'a camera or convention');
  return (
    choice(convention.clipSpace, 'clipSpace', clipSpaces) |
    flag(convention.reversedDepth, 'reversedDepth', RP.REVERSED_DEPTH) |
    flag(convention.yDown, 'yDown', RP.Y_DOWN) |
    flag(convention.leftHanded, 'leftHanded', RP.LEFT_HANDED)
  );
}

const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** @internal */
export function writeCamera(camera: Camera): number {
  const address = struct(rp_camera.SIZEOF);
  setU32(address, rp_camera.convention, conventionBits(camera));
  const { view = identity, projection, viewport, pixelRatio = 1 } = camera;
  writeNumbers(address + rp_camera.view, view, 16, 'view');
  writeNumbers(address + rp_camera.projection, projection, 16, 'projection');
  record(viewport, 'viewport');
  const rectangle = address + rp_camera.viewport;
  setF64(rectangle, rp_viewport.x, number(viewport.x ?? 0, 'viewport.x'));
  setF64(rectangle, rp_viewport.y, number(viewport.y ?? 0, 'viewport.y'));
  setF64(rectangle, rp_viewport.width, number(viewport.width, 'viewport.width'));
  setF64(rectangle, rp_viewport.height, number(viewport.height, 'viewport.height'));
  setF64(address, rp_camera.pixel_ratio, number(pixelRatio, 'pixelRatio'));
  return address;
}

function matrixFrom(compute: (result: number) => void): number[] {
  return call(() => {
    const result = temporary(rp_mat4.SIZEOF);
    compute(result);
    return read_rp_mat4(result);
  });
}

/** A view matrix. */
export function lookAt(
  eye: Vec3Like,
  target: Vec3Like,
  up: Vec3Like,
  convention: Convention,
): number[] {
  return matrixFrom((result) => {
    const [from, to] = [writeVec3(eye, 'eye'), writeVec3(target, 'target')];
    wasm.rp_look_at(result, from, to, writeVec3(up, 'up'), conventionBits(convention));
  });
}

type Lens = (span: number, aspect: number, near: number, far: number, c: Convention) => number[];

function lens(compute: typeof wasm.rp_perspective, spanName: string): Lens {
  return (span, aspect, near, far, convention) =>
    matrixFrom((result) => {
      const shape = [number(span, spanName), number(aspect, 'aspect')] as const;
      compute(
        result,
        ...shape,
        number(near, 'near'),
        number(far, 'far'),
        conventionBits(convention),
      );
    });
}

/** A projection. `fov` is in radians and spans the height; `far` may be Infinity. */
export const perspective: (
  fov: number,
  aspect: number,
  near: number,
  far: number,
  convention: Convention,
) => number[] = lens(wasm.rp_perspective, 'fov');

/** A projection that shows `height` world units from top to bottom. */
export const orthographic: (
  height: number,
  aspect: number,
  near: number,
  far: number,
  convention: Convention,
) => number[] = lens(wasm.rp_orthographic, 'height');

/** The ray through a point of the canvas, with a unit direction, from the near plane to the far. */
export function cameraRay(
  camera: Camera,
  x: number,
  y: number,
): { origin: Vec3; direction: Vec3; tMin: number; tMax: number } {
  return call(() => {
    const ray = temporary(rp_ray.SIZEOF);
    check(wasm.rp_camera_ray(writeCamera(camera), number(x, 'x'), number(y, 'y'), ray));
    return read_rp_ray(ray);
  });
}

/** Where a world point is drawn, or null at or behind the eye of a perspective camera. */
export function project(camera: Camera, position: Vec3Like): ScreenPoint | null {
  return call(() => {
    const point = struct(rp_screen_point.SIZEOF);
    check(wasm.rp_camera_project(writeCamera(camera), writeVec3(position, 'position'), point));
    const { inFront, inView, ...place } = read_rp_screen_point(point);
    return inFront ? { ...place, inView: inView !== 0 } : null;
  });
}

/** @internal */
export const writeOptionalCamera = (camera: Camera | null): number =>
  camera === null ? 0 : writeCamera(camera);
