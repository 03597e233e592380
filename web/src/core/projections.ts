import type { Conventions } from '../generated/c.js';
import { refuse } from './errors.js';
import type { Frame } from './planner.js';
import { reverseDepth, type Viewport, writeProjection } from './view.js';

/** The shaders' GnomonProjection for each camera of the latest frame. */
export class Projections {
  readonly #all: Float32Array<ArrayBuffer>[] = [];
  readonly #viewport: Viewport = { x: 0, y: 0, width: 0, height: 0 };
  readonly #origin = new Float64Array(3);
  #count = 0;

  constructor(private readonly conventions: Conventions) {}

  update({ cameras, origin }: Frame): void {
    if (!origin) {
      this.#origin.fill(0);
    } else if ('x' in origin) {
      this.#origin[0] = origin.x;
      this.#origin[1] = origin.y;
      this.#origin[2] = origin.z;
    } else {
      this.#origin.set(origin);
    }
    const downward = this.conventions.yAxis === 'up-from-top';
    this.#count = cameras.length;
    for (let i = 0; i < cameras.length; ++i) {
      const { view, projection, width, height } = cameras[i];
      const out = (this.#all[i] ??= new Float32Array(16));
      this.#viewport.y = downward ? height : 0;
      this.#viewport.width = width;
      this.#viewport.height = downward ? -height : height;
      writeProjection(out, view, projection, this.#viewport, this.#origin);
      if (this.conventions.reversedZ) reverseDepth(out);
    }
  }

  of(camera: number): Float32Array<ArrayBuffer> {
    if (!(camera >= 0 && camera < this.#count)) refuse(`the latest update had no camera ${camera}`);
    return this.#all[camera];
  }
}
