// Shadows for a renderer written on WebGL 2: a planner, and all the GPU work that its plans ask for.
import { refuse } from '../core/errors.js';
import { dataTextureWidth } from '../core/plan.js';
import { type Frame, type Planner, type PlannerOptions } from '../core/planner.js';
import { Projections } from '../core/projections.js';
import { createPlanner } from '../core/whole.js';
import { commandTexts } from '../shaders/commands.js';
import { receiverLibrary } from '../shaders/text.js';
import { Atlas, type AtlasSetup, type DrawCasters } from './atlas.js';
import { bindToUnit, DataTexture } from './textures.js';

export type { DrawCasters };

export interface ShadowOptions extends Omit<PlannerOptions, 'api' | 'copiesOnResize'> {
  /** The first of the three texture units that the shadows take; by default, the last three. */
  textureUnit?: number | undefined;
  /**
   * Whether the atlas's commands put back the state that they change; on by default. Asking for it
   * waits on the browser's GPU process, so turn this off if you set it all in every frame anyway: the
   * framebuffer, program, vertex array, viewport, scissor, depth test, culling and polygon offset.
   */
  restoresState?: boolean | undefined;
  /** Whether rays show partial and coloured shadows. On by default; off is faster. */
  translucent?: boolean | undefined;
}

/** By their texture units, from the first. */
const samplers = ['gnomon_ray_words', 'gnomon_map_rows', 'gnomon_atlas'];

export async function createShadows(
  gl: WebGL2RenderingContext,
  options: ShadowOptions = {},
): Promise<Shadows> {
  if (!gl?.texStorage2D) refuse('createShadows takes a WebGL 2 context');
  if (gl.isContextLost()) refuse('the context is lost: call createShadows once it is restored');
  const units = gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS) as number;
  const {
    textureUnit = units - samplers.length,
    restoresState = true,
    translucent,
    ...rest
  } = options;
  if (!Number.isInteger(textureUnit) || textureUnit < 0 || textureUnit + samplers.length > units) {
    refuse(`textureUnit must be a whole number from 0 to ${units - samplers.length}`);
  }
  const maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  const planner = await createPlanner({
    maxTextureSize,
    maxBufferSize: 16 * dataTextureWidth * maxTextureSize,
    ...rest,
    api: 'webgl2',
    copiesOnResize: true,
  });
  const glsl = await receiverLibrary(planner, 'essl300', { accessors: 'texture', translucent });
  const atlas = planner.options.methods.includes('atlas')
    ? { texts: await commandTexts('essl300'), unit: textureUnit + 2, restoresState }
    : undefined;
  return new Shadows(gl, planner, glsl, atlas, textureUnit);
}

/** It survives a lost context: once that is restored, the next `update` makes everything again. */
export class Shadows {
  /** For lights, meshes and casters. */
  readonly planner: Planner;
  /** `gnomon_visibility` and its samplers, to go after your fragment shader's `#version`. */
  readonly glsl: string;

  readonly #gl: WebGL2RenderingContext;
  readonly #atlasSetup: AtlasSetup | undefined;
  readonly #unit: number;
  #rays: DataTexture | undefined;
  #atlas: Atlas | undefined;
  readonly #projections: Projections;

  /** @internal */
  constructor(
    gl: WebGL2RenderingContext,
    planner: Planner,
    glsl: string,
    atlasSetup: AtlasSetup | undefined,
    unit: number,
  ) {
    this.planner = planner;
    this.#projections = new Projections(planner.options.conventions);
    this.glsl = glsl;
    this.#gl = gl;
    this.#atlasSetup = atlasSetup;
    this.#unit = unit;
    gl.canvas.addEventListener('webglcontextlost', this.#forget);
  }

  /** The atlas's depths, to display them. */
  get atlasTexture(): WebGLTexture | undefined {
    return this.#atlas?.targets.atlas.texture;
  }

  /** Points a linked program's samplers at the shadows' texture units. Once is enough. */
  attach(program: WebGLProgram): void {
    const gl = this.#gl;
    const current = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
    gl.useProgram(program);
    samplers.forEach((name, i) =>
      gl.uniform1i(gl.getUniformLocation(program, name), this.#unit + i),
    );
    gl.useProgram(current);
  }

  /**
   * Plans a frame, does its work, and binds the textures that `glsl` reads. The rest of the context's
   * state is left as it was. Only the atlas needs `drawCasters`.
   */
  update(frame: Frame, drawCasters?: DrawCasters): void {
    const gl = this.#gl;
    if (this.#atlasSetup && !drawCasters)
      refuse('with the atlas, update needs a function that draws casters');
    if (gl.isContextLost()) return this.#projections.update(frame);
    const rays = (this.#rays ??= new DataTexture(gl));
    if (this.#atlasSetup) this.#atlas ??= new Atlas(gl, this.planner, this.#atlasSetup);
    const atlas = this.#atlas;

    const plan = this.planner.plan(frame);
    try {
      rays.writeUploads(plan);
      atlas?.run(plan, drawCasters!);
    } catch (error) {
      this.planner.abandon();
      throw error;
    }
    this.planner.commit();
    this.#projections.update(frame);

    bindToUnit(gl, this.#unit, rays.texture);
    if (!atlas) return;
    bindToUnit(gl, this.#unit + 1, atlas.rows.texture);
    bindToUnit(gl, this.#unit + 2, atlas.targets.atlas.texture);
  }

  /** The four vectors of a `GnomonProjection`, for a camera of the latest `update`. */
  projection(camera = 0): Float32Array<ArrayBuffer> {
    return this.#projections.of(camera);
  }

  /** Frees everything, the planner too. */
  dispose(): void {
    this.#gl.canvas.removeEventListener('webglcontextlost', this.#forget);
    this.#rays?.dispose();
    this.#atlas?.dispose();
    this.planner.dispose();
  }

  readonly #forget = (): void => {
    this.#rays = this.#atlas = undefined;
    this.planner.invalidate();
  };
}
