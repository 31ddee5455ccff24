// From a three.js camera, a canvas and pointer events to a plain Camera and its coordinates.
import { Vector3, WebGPUCoordinateSystem, type Camera as ThreeCamera } from 'three';
import { cameraRay, type Camera, type Vec3, type Viewport } from '../index.js';
import { Beam } from './beam.js';
import { copyAffine, isPerspective } from './placing.js';

/** A pointer event, a mouse event or a touch; or CSS pixels from the canvas's top-left corner. */
export type Pointer = { clientX: number; clientY: number } | { x: number; y: number };

/** Where a canvas's picture is: inside its border and padding, and under any CSS scaling. */
export class CanvasBox {
  readonly width: number;
  readonly height: number;
  readonly #left: number;
  readonly #top: number;
  readonly #scaleX: number;
  readonly #scaleY: number;

  constructor(canvas: HTMLElement) {
    const style = getComputedStyle(canvas);
    const length = (name: string): number => parseFloat(style.getPropertyValue(name)) || 0;
    const [left, right, top, bottom] = ['left', 'right', 'top', 'bottom'].map(
      (side) => length(`border-${side}-width`) + length(`padding-${side}`),
    );
    // The computed size keeps the fractions of a pixel that offsetWidth rounds away.
    const outer = style.boxSizing === 'border-box';
    this.width = length('width') - (outer ? left + right : 0);
    this.height = length('height') - (outer ? top + bottom : 0);
    const rectangle = canvas.getBoundingClientRect();
    this.#scaleX = rectangle.width / (left + this.width + right);
    this.#scaleY = rectangle.height / (top + this.height + bottom);
    this.#left = rectangle.left + left * this.#scaleX;
    this.#top = rectangle.top + top * this.#scaleY;
  }

  /** False for a canvas that is hidden, or is not in the page. */
  get displayed(): boolean {
    return this.width > 0 && this.height > 0 && this.#scaleX > 0 && this.#scaleY > 0;
  }

  fromClient(x: number, y: number): [x: number, y: number] {
    return [(x - this.#left) / this.#scaleX, (y - this.#top) / this.#scaleY];
  }
}

export function locate(pointer: Pointer, canvas: CanvasBox | undefined): [x: number, y: number] {
  if (typeof pointer !== 'object' || (pointer as unknown) === null) {
    throw new TypeError('a pointer must be an event, or an object with x and y');
  }
  if (!('clientX' in pointer)) return [pointer.x, pointer.y];
  if (!canvas) throw new TypeError('to pick at an event, give the Picker its renderer');
  return canvas.fromClient(pointer.clientX, pointer.clientY);
}

const view = new Float64Array(16);

/** All in CSS pixels, so the pixel ratio plays no part. The result is good until the next call. */
export function cameraOf(camera: ThreeCamera, viewport: Viewport): Camera {
  const reversedDepth = (camera as Partial<ThreeCamera>).reversedDepth === true;
  const zeroToOne = reversedDepth || camera.coordinateSystem === WebGPUCoordinateSystem;
  copyAffine(camera.matrixWorldInverse, view);
  return {
    clipSpace: zeroToOne ? 'webgpu' : 'webgl',
    reversedDepth,
    view,
    projection: camera.projectionMatrix.elements,
    viewport,
  };
}

/**
 * @internal Holds all that is drawn within `margin` pixels of some points (x, y, x, y and so on),
 * and all within `worldMargin` of that.
 */
export function beamAround(
  camera: Camera,
  points: number[],
  margin: number,
  worldMargin: number,
): Beam | undefined {
  let [x0, y0, x1, y1] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < points.length; i += 2) {
    x0 = Math.min(x0, points[i] - margin);
    x1 = Math.max(x1, points[i] + margin);
    y0 = Math.min(y0, points[i + 1] - margin);
    y1 = Math.max(y1, points[i + 1] + margin);
  }
  // It is for the query to refuse a bad point or radius, and a huge region gains nothing.
  if (!(x0 <= x1 && y0 <= y1 && Math.max(-x0, -y0, x1, y1) < 1e6)) return undefined;
  const rays = [cameraRay(camera, (x0 + x1) / 2, (y0 + y1) / 2)];
  if (x0 < x1 || y0 < y1) {
    for (const x of [x0, x1]) for (const y of [y0, y1]) rays.push(cameraRay(camera, x, y));
  }
  return Beam.around(rays, worldMargin);
}

/** The direction in which a camera sees a world point, of any length. */
export function sightOf(camera: ThreeCamera, position: Vec3): Vector3 {
  const sight = new Vector3();
  if (!isPerspective(camera)) return sight.setFromMatrixColumn(camera.matrixWorld, 2).negate();
  return new Vector3(...position).sub(sight.setFromMatrixPosition(camera.matrixWorld));
}
