// What addShadows takes and gives, in every engine.

/**
 * `antialiased` gives each pixel its lit share, and lights with a size true penumbrae. `hard` is
 * one ray. `auto` is `antialiased` for as long as the device keeps up.
 */
export type Quality = 'auto' | 'antialiased' | 'hard';

/** What a frame was drawn with. `maps` are the engine's own. */
export type Level = 'antialiased' | 'hard' | 'maps';

/** A diameter: in radians for a sun (the real one has 0.0093), in scene units for a lamp. */
export type LightSize<Light> = number | ((light: Light) => number);

export interface ShadowOptions<Light> {
  /** The default is `auto`. */
  quality?: Quality;
  /** For all lights or for each; asked every frame. The default is 0. Area lights have their own. */
  lightSize?: LightSize<Light>;
  /** The frames a second that `auto` holds. The default is 50. */
  frameRate?: number;
  /** Asks a page that draws on demand for a frame: its view came to rest, or a mesh is ready. */
  redraw?: () => void;
}

/** Of the latest frame. */
export interface Report {
  level: Level;
  /** Nothing moves, so `auto` draws at full quality whatever that costs. */
  resting: boolean;
  /** The frame time that `auto` has measured lately; 0 before it has. */
  frameMs: number;
  lights: number;
  casters: number;
  /** Objects that only the engine can draw, and that stay in its maps. */
  mapCasters: number;
  /** Meshes and textures that are still being prepared. */
  pending: number;
  triangles: number;
  bytesUploaded: number;
  gpuBytes: number;
  /** Why nothing is traced, if this release of the engine cannot be patched. */
  problem?: string;
}

export interface Shadows<Light> {
  quality: Quality;
  lightSize: LightSize<Light>;
  /** One object, kept up to date. */
  readonly report: Readonly<Report>;
  /** Resolves once everything now in the scene casts, so that the next frame is complete. */
  ready(): Promise<void>;
  /** Gives the engine its own shadows back, and frees everything. */
  dispose(): void;
}

export function checkQuality(quality: Quality): Quality {
  if (['auto', 'antialiased', 'hard'].includes(quality)) return quality;
  throw new RangeError(`gnomon: quality is 'auto', 'antialiased' or 'hard', not '${quality}'`);
}

export function checkLightSize<Light>(size: LightSize<Light>): LightSize<Light> {
  if (typeof size === 'function' || (Number.isFinite(size) && size >= 0)) return size;
  throw new RangeError('gnomon: lightSize is a number, 0 or more, or a function that gives one');
}

export function checkOptions<Light>(options: ShadowOptions<Light>): void {
  const { quality = 'auto', lightSize = 0, frameRate = 1 } = options;
  checkQuality(quality);
  checkLightSize(lightSize);
  if (!(frameRate > 0)) throw new RangeError('gnomon: frameRate is a number above 0');
}

export function emptyReport(): Report {
  return {
    level: 'maps',
    resting: false,
    frameMs: 0,
    lights: 0,
    casters: 0,
    mapCasters: 0,
    pending: 0,
    triangles: 0,
    bytesUploaded: 0,
    gpuBytes: 0,
  };
}

export function changedEngine(missing: string, versions: string): string {
  return (
    `gnomon: this release of the engine lacks ${missing}, so its own shadows stay on. ` +
    `This gnomon-shadows works with ${versions}.`
  );
}

/** Says what is wrong, and leaves the engine as it is. */
export function withoutShadows<Light>(problem: string): Shadows<Light> {
  console.warn(problem);
  return {
    quality: 'auto',
    lightSize: 0,
    report: { ...emptyReport(), problem },
    ready: () => Promise.resolve(),
    dispose() {},
  };
}
