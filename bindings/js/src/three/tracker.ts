// Keeps a Picker's Scene right for each of its queries, and builds its indexes between them.
import type { Camera as ThreeCamera, Layers, Object3D, Plane } from 'three';
import { isInsideCallback, refuseInsideCallback } from '../call.js';
import { RaypickError, type Camera, type Hit, type Viewport } from '../index.js';
import type { Beam } from './beam.js';
import { Builder, SLICE } from './builder.js';
import { filterOf, localClippingOf, noClipping, type PickerFilter } from './filtering.js';
import { intersectionOf, type Intersection } from './intersection.js';
import { Mirror } from './mirror.js';
import type { Copy } from './part.js';
import type { Pass, PassSettings } from './pass.js';
import type { Size } from './placing.js';
import { beamAround, cameraOf, CanvasBox, locate, sightOf, type Pointer } from './view.js';

/** What is read of a WebGLRenderer or a WebGPURenderer. */
export interface Renderer {
  domElement?: HTMLCanvasElement | OffscreenCanvas;
  clippingPlanes?: readonly Plane[];
  localClippingEnabled?: boolean;
}

/** Each is also a property of the Picker, and may be changed at any time. */
export interface PickerOptions {
  /** Needed by every query at a pointer, and for sprites. */
  camera?: ThreeCamera;
  /** Gives the canvas and the clipping settings. */
  renderer?: Renderer;
  /** CSS pixels from the canvas's top-left corner. Default: the whole canvas. */
  viewport?: Viewport;
  /** Return false to leave out an object with all its descendants, such as a helper. */
  include?: (object: Object3D) => boolean;
  /** By default each query first looks through the graph for changes. If false, call `update`. */
  autoUpdate?: boolean;
}

/** @internal */
export type Convert = (hit: Hit<Copy>) => Intersection;

/** @internal */
type How = Pick<PassSettings, 'budget' | 'onlyNew' | 'beam' | 'excerpts' | 'widest'>;

/** @internal */
interface View {
  camera: Camera;
  /** Of the query's pointers, in CSS pixels: x, y, x, y and so on. */
  points: number[];
  convert: Convert;
}

/** With room to grow, so that a pass is seldom made twice. */
const nextGuess = (guess: number, found: number): number =>
  found > guess || 2 * found < guess ? 1.25 * found : guess;

/** @internal */
export class Tracker {
  readonly mirror = new Mirror();
  readonly #builder = new Builder(() => this.#buildSlice());
  #local = noClipping;
  hasPointsOrLines = false;
  #hasAlphaTests = false;
  /** The widest point or line: a guess, until the graph has been looked through. */
  #widest: Size = { pixelSize: 3, worldSize: 0 };
  #first = true;
  /** All of the graph has been taken in since the picker was made or `ready` was called. */
  #updated = false;
  /** No query since then has left a part of the graph behind. */
  #whole = false;
  #progress = 0;

  /** The options are read afresh by each query. */
  constructor(
    private readonly root: Object3D,
    private readonly options: PickerOptions,
  ) {
    this.#builder.start();
  }

  get progress(): number {
    if (!this.#updated || this.mirror.untidy) return 0;
    return this.mirror.needsBuild ? this.#progress : 1;
  }

  async ready(): Promise<void> {
    this.#refuseIfDisposed();
    this.#updated = false;
    await this.#builder.finished();
  }

  update(): void {
    this.#update({ budget: Infinity });
  }

  dispose(): void {
    this.mirror.dispose();
    this.#builder.stop();
  }

  #refuseIfDisposed(): void {
    if (this.mirror.scene.disposed) {
      throw new RaypickError('DISPOSED', 'this Picker has been disposed');
    }
  }

  /** Makes the Scene right for a query that meets nothing outside the beam, if it has one. */
  follow(beam?: Beam, excerpts = false, widest?: Size): Pass | undefined {
    let pass;
    if (this.options.autoUpdate) pass = this.#update({ budget: Infinity, beam, excerpts, widest });
    else if (this.#whole) this.#refuseIfDisposed();
    else this.update();
    if (!isInsideCallback()) this.mirror.countQuery();
    return pass;
  }

  wantEdgeTables(): void {
    if (!this.mirror.scene.wantEdgeTables()) return;
    this.mirror.needsBuild = true;
    this.#builder.start();
  }

  #settings(how: How): PassSettings {
    return {
      camera: this.options.camera,
      localClipping: this.options.renderer?.localClippingEnabled === true,
      include: this.options.include,
      budget: how.budget,
      onlyNew: how.onlyNew,
      beam: how.beam,
      excerpts: how.excerpts,
      widest: how.widest,
      first: this.#first && how.beam !== undefined,
    };
  }

  #update(how: How): Pass {
    refuseInsideCallback();
    this.#refuseIfDisposed();
    this.#whole = false;
    const pass = this.mirror.update(this.root, this.#settings(how));
    this.#first &&= pass.culler.outgrown;
    this.#local = localClippingOf(pass);
    this.hasPointsOrLines = pass.hasPointsOrLines;
    this.#hasAlphaTests = pass.hasAlphaTests;
    this.#whole = pass.complete && !how.beam && !how.onlyNew;
    this.#updated ||= this.#whole;
    if (this.mirror.needsBuild || this.mirror.untidy) this.#builder.start();
    return pass;
  }

  #buildSlice(): boolean {
    this.mirror.scans = 0;
    if (!this.#updated || this.mirror.untidy) {
      const how = { budget: SLICE, onlyNew: this.mirror.untidy };
      if (!this.mirror.resume(this.#settings(how))) this.#update(how);
      return false;
    }
    const progress = this.mirror.scene.build(SLICE);
    this.mirror.needsBuild = progress < 1;
    this.#progress = progress < 1 ? progress : 0;
    return progress === 1;
  }

  #canvas(): CanvasBox | undefined {
    const canvas = this.options.renderer?.domElement;
    return canvas && 'getBoundingClientRect' in canvas ? new CanvasBox(canvas) : undefined;
  }

  /**
   * For a query that reaches `radius` pixels beyond its pointers. Undefined while the canvas is
   * not displayed.
   */
  view(
    pointers: readonly Pointer[],
    { radius, excerpts }: { radius: number; excerpts: boolean },
  ): View | undefined {
    this.#refuseIfDisposed();
    const canvas = this.#canvas();
    const viewport = this.options.viewport ?? canvas;
    const { camera: eye } = this.options;
    if (!eye) throw new TypeError('to pick at a pointer, give the Picker its camera');
    if (!viewport)
      throw new TypeError('to pick at a pointer, give the Picker a renderer or a viewport');
    if (canvas && !canvas.displayed) return undefined;
    const camera = cameraOf(eye, viewport);
    const points = pointers.flatMap((pointer) => locate(pointer, canvas));
    for (let outgrown = true; outgrown;) {
      const { pixelSize, worldSize } = this.#widest;
      // A point is met by its rim and hidden at its centre, by a surface or by another's rim.
      const beam = this.options.autoUpdate
        ? beamAround(camera, points, radius + pixelSize, worldSize)
        : undefined;
      const culler = this.follow(beam, excerpts, beam && this.#widest)?.culler;
      if (!beam || !culler) break;
      this.#widest = {
        pixelSize: nextGuess(pixelSize, culler.widest.pixelSize),
        worldSize: nextGuess(worldSize, culler.widest.worldSize),
      };
      outgrown = culler.outgrown;
    }
    const convert = (hit: Hit<Copy>): Intersection =>
      intersectionOf(hit, sightOf(eye, hit.position));
    return { camera, points, convert };
  }

  filter<Options extends PickerFilter>(
    options: Options,
    convert: Convert,
    layers: Layers | undefined = this.options.camera?.layers,
  ) {
    const planes = this.options.renderer?.clippingPlanes ?? [];
    const [mirror, local, alphaTests] = [this.mirror, this.#local, this.#hasAlphaTests];
    return filterOf(options, { mirror, layers, planes, local, alphaTests, convert });
  }
}
