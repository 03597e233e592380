// The planner's lights, kept in step with an engine's in the same way as its casters.
import type { Light, LightOptions, Planner } from '../index.js';
import { clamp01 } from './sources.js';
import { Stamp } from './stamp.js';

/** An adapter fills this in for each light, and then calls `Lights.place`. */
export class LightShape {
  kind: 'sun' | 'spot' | 'point' | 'rectangle' = 'sun';
  readonly position = new Float64Array(3);
  /** The way that the light travels. */
  readonly direction = new Float64Array(3);
  range = Infinity;
  /** Radians, in full. */
  cone = Math.PI;
  /** As in LightSize. */
  size = 0;
  width = 0;
  height = 0;
  readonly widthAxis = new Float64Array(3);
  layers = 0;
  /** The light that is left in full shadow. */
  darkness = 0;
}

interface Entry {
  light: Light | null;
  readonly stamp: Stamp;
  pass: number;
}

const widestSun = 0.5;

export class Lights {
  readonly shape = new LightShape();
  /** In this pass. */
  changed = false;
  soft = false;

  private readonly entries = new Map<object, Entry>();
  private pass = 0;
  private hard = false;
  private auto = false;
  private readonly filter = { kind: 'pcf' as 'pcf' | 'hard', darkness: 0 };
  private readonly options: LightOptions = {};

  constructor(
    private readonly planner: Planner,
    private readonly warn: (message: string) => void,
  ) {}

  get count(): number {
    return this.entries.size;
  }

  /** What shaders name the light by, or -1. */
  indexOf(light: object): number {
    return this.entries.get(light)?.light?.index ?? -1;
  }

  /** Under `auto`, the planner may give each of very many lights fewer rays. */
  begin(hard: boolean, auto: boolean): void {
    this.auto = auto;
    this.pass++;
    this.hard = hard;
    this.changed = this.soft = false;
  }

  place(key: object): void {
    let entry = this.entries.get(key);
    if (!entry) this.entries.set(key, (entry = { light: null, stamp: new Stamp(), pass: 0 }));
    entry.pass = this.pass;
    const { shape } = this;
    const { stamp } = entry;
    this.soft ||= !this.hard && (shape.size > 0 || shape.kind === 'rectangle');
    stamp
      .object(shape.kind)
      .object(this.hard)
      .object(this.auto)
      .each(shape.position)
      .each(shape.direction);
    stamp.number(shape.range).number(shape.cone).number(shape.size).number(shape.layers);
    stamp.number(shape.width).number(shape.height).each(shape.widthAxis).number(shape.darkness);
    if (!stamp.changed()) return;
    this.changed = true;
    try {
      if (entry.light) this.planner.setLight(entry.light, this.describe());
      else entry.light = this.planner.addLight(this.describe());
    } catch (error) {
      if (entry.light) this.planner.removeLight(entry.light);
      entry.light = null;
      this.warn(`gnomon: a light casts no shadow, because ${(error as Error).message}`);
    }
  }

  end(): void {
    this.entries.forEach(this.sweepOne);
  }

  dispose(): void {
    this.entries.clear();
  }

  private readonly sweepOne = (entry: Entry, key: object): void => {
    if (entry.pass === this.pass) return;
    if (entry.light) this.planner.removeLight(entry.light);
    this.entries.delete(key);
    this.changed = true;
  };

  private describe(): LightOptions {
    const { shape, options, filter, hard } = this;
    const { kind } = shape;
    const sun = kind === 'sun';
    const area = kind === 'rectangle' && !hard && shape.width > 0 && shape.height > 0;
    const size = hard || kind === 'rectangle' || !(shape.size > 0) ? 0 : shape.size;
    filter.kind = hard ? 'hard' : 'pcf';
    filter.darkness = clamp01(shape.darkness);
    options.filter = filter;
    options.method = this.auto ? 'automatic' : 'rays';
    options.type = kind === 'rectangle' ? 'point' : kind;
    options.layers = shape.layers >>> 0;
    options.position = sun ? undefined : shape.position;
    options.direction = sun || area || kind === 'spot' ? shape.direction : undefined;
    options.range = sun ? undefined : shape.range;
    options.coneAngle = kind === 'spot' ? Math.min(shape.cone, Math.PI) : undefined;
    options.angularDiameter = sun ? Math.min(size, widestSun) : 0;
    options.radius = sun ? 0 : size / 2;
    options.shape = area ? 'rectangle' : 'sphere';
    options.width = area ? shape.width : 0;
    options.height = area ? shape.height : 0;
    options.widthAxis = area ? shape.widthAxis : undefined;
    return options;
  }
}
