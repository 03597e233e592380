// One scene's shadows, whatever the engine: when to trace, with what, and the planner's frame.
import { dataTextureWidth } from '../core/plan.js';
import type { Planner, Stats } from '../core/planner.js';
import { createRaysPlanner } from '../core/rays_only.js';
import {
  checkLightSize,
  checkQuality,
  emptyReport,
  type Level,
  type LightSize,
  type Quality,
  type Report,
  type ShadowOptions,
  type Shadows,
} from './api.js';
import { Casters } from './casters.js';
import { Hooks } from './hooks.js';
import { Lights } from './lights.js';
import { Pace } from './pace.js';
import type { RayTexture } from './ray_texture.js';
import { type Language, sharedText, type Variant, variantOf } from './shader.js';
import { Checksum } from './stamp.js';
import type { Matrix } from '../core/view.js';

/** Reads an engine's scene. */
export interface Follower<Light> {
  /** Whether the engine has maps to step down to. */
  readonly hasMaps: boolean;
  /** Before a pass outside any frame: brings the scene's matrices up to date. */
  refresh(): void;
  /** Finds the casters and lights, and sums all that moves. True if it may move unseen too. */
  survey(motion: Checksum): boolean;
  /** Places what `survey` found. */
  follow(casters: Casters, lights: Lights, sizeOf: (light: Light) => number): void;
}

const largestBuffer = 512 << 20;
// The origin stays put, so that a moving camera uploads nothing, until the camera is this many
// times its near plane's height away. Rounding is then still far under a pixel.
const originReach = 1000;

export class Session<Light> implements Shadows<Light> {
  readonly report: Report = emptyReport();
  readonly hooks = new Hooks();
  readonly casters: Casters;
  readonly lights: Lights;
  /** Exact as 32-bit floats too. */
  readonly origin = new Float64Array(3);
  variant: Variant = variantOf(false, false, false, false);
  disposed = false;
  /** The engine's shaders must be compiled again, with `variant`. */
  onVariant = (): void => {};
  /** Resolves once the engine has loaded and compiled what the next frame needs. */
  engineReady = (): Promise<void> => Promise.resolve();
  /** Stands in for the option `redraw`. */
  redraw = (): void => {};

  private readonly pace: Pace;
  private readonly motion = new Checksum();
  private readonly views = new WeakMap<object, { frame: number; sum: Float64Array }>();
  private readonly texts = new Map<string, string>();
  private readonly warnings = new Set<string>();
  /** The engines' receivers bring their own views. */
  private readonly frame = { cameras: [], origin: this.origin };
  private stats: Stats | undefined;
  private frameCount = 0;
  private draws = 0;
  private chosenQuality: Quality;
  private chosenSize: LightSize<Light>;
  private redrawing = 0;

  static async create<Light>(
    follower: Follower<Light>,
    texture: RayTexture,
    options: ShadowOptions<Light>,
  ): Promise<Session<Light>> {
    const maxBufferSize = Math.min(16 * dataTextureWidth * texture.maxHeight, largestBuffer);
    const planner = await createRaysPlanner({ maxBufferSize, copiesOnResize: true });
    return new Session(planner, follower, texture, options);
  }

  private constructor(
    private readonly planner: Planner,
    private readonly follower: Follower<Light>,
    private readonly texture: RayTexture,
    private readonly options: ShadowOptions<Light>,
  ) {
    this.chosenQuality = options.quality ?? 'auto';
    this.chosenSize = options.lightSize ?? 0;
    this.casters = new Casters(planner, { arrived: this.askForFrame, warn: this.warn });
    this.lights = new Lights(planner, this.warn);
    this.pace = new Pace(1000 / (options.frameRate ?? 50), this.askForFrame);
    this.report.level = this.level();
  }

  get quality(): Quality {
    return this.chosenQuality;
  }

  set quality(quality: Quality) {
    this.chosenQuality = checkQuality(quality);
  }

  get lightSize(): LightSize<Light> {
    return this.chosenSize;
  }

  set lightSize(size: LightSize<Light>) {
    this.chosenSize = checkLightSize(size);
  }

  get tracing(): boolean {
    return this.report.level !== 'maps';
  }

  /** Whether the engine must draw its maps in this frame. */
  get usesMaps(): boolean {
    return !this.tracing || this.casters.inMaps.size > 0;
  }

  /** Whether the engine must draw this caster into them. */
  inMaps(object: object): boolean {
    return !this.tracing || this.casters.inMaps.has(object);
  }

  /** What gnomonLight takes for this light. */
  indexOf(light: object): number {
    return this.tracing ? this.lights.indexOf(light) : -1;
  }

  text(language: Language): string {
    const key = `${language}${this.variant.key}`;
    let text = this.texts.get(key);
    if (!text) this.texts.set(key, (text = sharedText(language, this.variant)));
    return text;
  }

  async ready(): Promise<void> {
    // While one thing is awaited, others may arrive or be edited.
    for (let round = 0; round < 6 && !this.disposed; round++) {
      this.follower.refresh();
      this.follower.survey(this.motion);
      this.follow();
      this.fitVariant();
      if (this.casters.pending > 0) await this.casters.loaded();
      else if (round === 0 || this.casters.changed) await this.engineReady();
      else break;
    }
    // An engine may bind the texture, or draw a probe, before the next frame.
    if (!this.disposed) this.upload();
    this.askForFrame();
  }

  /** Before the scene is drawn from a camera, unless that is within another drawing of it. */
  update(camera: object, cameraWorld: Matrix, projection: Matrix, near: number): void {
    const { report } = this;
    this.draws++;
    this.notice(camera, cameraWorld, projection);
    const level = report.level;
    report.level = this.level();
    report.resting = this.pace.resting;
    report.frameMs = this.pace.frameMs;
    report.bytesUploaded = 0;
    if (this.tracing) {
      this.follow();
      // The survey does not see every change, such as a material's.
      if (this.casters.changed && level === report.level) this.pace.move();
      this.placeOrigin(cameraWorld, projection, near);
      this.upload();
    }
    this.fitVariant();
  }

  /** The texture has gone with the context, and the next frame must fill a new one. */
  restore(): void {
    this.texture.forget();
    this.planner.invalidate();
    this.pace.excuse();
  }

  /** Says why, and leaves the engine's shadows on. */
  giveUp(problem: string): void {
    this.warn(problem);
    this.dispose();
    this.report.problem = problem;
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    cancelAnimationFrame(this.redrawing);
    this.hooks.undo();
    this.pace.dispose();
    this.casters.dispose();
    this.lights.dispose();
    this.texture.dispose();
    this.planner.dispose();
    Object.assign(this.report, emptyReport());
  }

  private level(): Level {
    if (this.chosenQuality !== 'auto') return this.chosenQuality;
    return this.pace.level === 'maps' && !this.follower.hasMaps ? 'hard' : this.pace.level;
  }

  /** Surveys the scene, and tells the pace of motion and of each new frame. */
  private notice(camera: object, cameraWorld: Matrix, projection: Matrix): void {
    const { motion, pace } = this;
    motion.reset();
    const restless = this.follower.survey(motion);
    motion.each(cameraWorld);
    // Not the offsets, which temporal antialiasing shakes in a view at rest.
    motion.number(projection[0]);
    motion.number(projection[5]);
    if (typeof this.chosenSize === 'number') motion.number(this.chosenSize);

    let view = this.views.get(camera);
    if (!view) this.views.set(camera, (view = { frame: -1, sum: new Float64Array([NaN]) }));
    if (restless || view.sum[0] !== motion.value) pace.move();
    view.sum[0] = motion.value;
    // A frame may draw from several cameras. The next begins when one comes round again.
    if (view.frame === this.frameCount || this.frameCount === 0) {
      this.frameCount++;
      if (this.chosenQuality === 'auto') pace.frame();
    }
    view.frame = this.frameCount;
  }

  private follow(): void {
    const { casters, lights, report } = this;
    casters.begin();
    lights.begin(this.level() === 'hard', this.chosenQuality === 'auto');
    this.follower.follow(casters, lights, this.sizeOf);
    casters.end();
    lights.end();
    report.lights = lights.count;
    report.casters = casters.count;
    report.mapCasters = casters.inMaps.size;
    report.pending = casters.pending;
  }

  /** A variant only grows, so that a scene that comes and goes compiles once. */
  private fitVariant(): void {
    const { variant } = this;
    const antialiased = variant.antialiased || this.chosenQuality !== 'hard';
    const soft = variant.soft || this.lights.soft;
    const translucent = variant.translucent || this.casters.translucent;
    const maps = variant.maps || this.usesMaps;
    const sameRays = antialiased === variant.antialiased && soft === variant.soft;
    if (sameRays && translucent === variant.translucent && maps === variant.maps) return;
    this.variant = variantOf(antialiased, soft, translucent, maps);
    this.pace.excuse();
    this.onVariant();
  }

  private placeOrigin(cameraWorld: Matrix, projection: Matrix, near: number): void {
    const { origin } = this;
    const height = (projection[11] === 0 ? 2 : 2 * near) / Math.abs(projection[5]);
    let distance = 0;
    for (let i = 0; i < 3; i++) distance += Math.abs(cameraWorld[12 + i] - origin[i]);
    if (!(distance > originReach * height) || !Number.isFinite(distance)) return;
    for (let i = 0; i < 3; i++) origin[i] = Math.fround(cameraWorld[12 + i]);
  }

  private upload(): void {
    const { planner, report } = this;
    const plan = planner.plan(this.frame);
    try {
      this.texture.write(plan);
    } catch (error) {
      planner.abandon();
      throw error;
    }
    report.gpuBytes = plan.bufferSize;
    planner.commit();
    this.stats = planner.stats(this.stats);
    report.triangles = this.stats.trianglesStored;
    report.bytesUploaded = this.stats.bytesUploaded;
  }

  private readonly sizeOf = (light: Light): number =>
    typeof this.chosenSize === 'number' ? this.chosenSize : this.chosenSize(light);

  /** Unless the page draws one by itself first. */
  private readonly askForFrame = (): void => {
    if (this.disposed || this.redrawing) return;
    const { draws } = this;
    const wait = (ticks: number): void => {
      this.redrawing = ticks > 0 ? requestAnimationFrame(() => wait(ticks - 1)) : 0;
      if (ticks === 0 && draws === this.draws) (this.options.redraw ?? this.redraw)();
    };
    wait(2);
  };

  private readonly warn = (message: string): void => {
    if (!this.warnings.has(message)) console.warn(message);
    this.warnings.add(message);
  };
}
