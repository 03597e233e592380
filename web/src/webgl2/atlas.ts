// The atlas and its cache in WebGL 2, and the plan's commands on them.
import { GnomonError } from '../core/errors.js';
import type { Command, Plan } from '../core/plan.js';
import type { Planner } from '../core/planner.js';
import type { CommandTexts } from '../shaders/commands.js';
import { DrawState } from './draw_state.js';
import { bindToUnit, createTexture, DataTexture } from './textures.js';

type Gl = WebGL2RenderingContext;

/**
 * Draws the command's casters, as your main pass places them, with `command.clipFromOrigin` for the
 * camera's matrices. The framebuffer, viewport, scissor, depth test and culling are set.
 */
export type DrawCasters = (command: Readonly<Command>) => void;

export interface AtlasSetup {
  texts: CommandTexts;
  unit: number;
  restoresState: boolean;
}

interface Target {
  texture: WebGLTexture;
  framebuffer: WebGLFramebuffer;
}

function createTarget(gl: Gl, width: number, height: number): Target {
  const texture = createTexture(gl, gl.DEPTH_COMPONENT32F, width, height);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
  return { texture, framebuffer };
}

function createProgram(gl: Gl, vertex: string, fragment: string): WebGLProgram {
  const program = gl.createProgram();
  for (const [stage, text] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const) {
    const shader = gl.createShader(stage);
    if (!shader) return program; // the context is lost
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new GnomonError(
      'device-failed',
      `a shader of the atlas failed: ${gl.getProgramInfoLog(program)}`,
    );
  }
  return program;
}

/** It takes one texture unit for its own, and the last binding of uniform buffers. */
export class Atlas {
  readonly rows: DataTexture;
  readonly targets: Record<Command['target'], Target>;

  readonly #state: DrawState;
  readonly #fills: Record<'clear' | 'copy' | 'blur', WebGLProgram>;
  readonly #noAttributes: WebGLVertexArrayObject;
  readonly #constants: WebGLBuffer;
  readonly #constantsBinding: number;

  constructor(
    private readonly gl: Gl,
    planner: Planner,
    private readonly setup: AtlasSetup,
  ) {
    const { texts, unit, restoresState } = setup;
    this.rows = new DataTexture(gl);
    this.#state = new DrawState(gl, restoresState);
    this.#state.setAside();

    const { width, height } = planner.atlasSize;
    const cached = planner.options.staticCache;
    const bound = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
    this.targets = {
      atlas: createTarget(gl, width, height),
      cache: createTarget(gl, cached ? width : 1, cached ? height : 1),
    };
    gl.bindTexture(gl.TEXTURE_2D, bound);

    const fill = (text: string): WebGLProgram => {
      const program = createProgram(gl, texts.cover, text);
      gl.useProgram(program);
      gl.uniform1i(gl.getUniformLocation(program, 'gnomon_source'), unit);
      return program;
    };
    this.#fills = { clear: fill(texts.clear), copy: fill(texts.copy), blur: fill(texts.blur) };
    this.#noAttributes = gl.createVertexArray();
    this.#constants = gl.createBuffer();
    this.#constantsBinding = (gl.getParameter(gl.MAX_UNIFORM_BUFFER_BINDINGS) as number) - 1;
    const { blur } = this.#fills;
    gl.uniformBlockBinding(
      blur,
      gl.getUniformBlockIndex(blur, 'GnomonConstants'),
      this.#constantsBinding,
    );
    this.#state.putBack();
  }

  run(plan: Plan, drawCasters: DrawCasters): void {
    this.rows.writeReceiverRows(plan);
    if (plan.commandCount === 0) return;
    this.#state.setAside();
    try {
      for (let i = 0; i < plan.commandCount; ++i) this.#run(plan.command(i), drawCasters);
    } finally {
      this.#state.putBack();
    }
  }

  dispose(): void {
    const { gl } = this;
    for (const { texture, framebuffer } of Object.values(this.targets)) {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteTexture(texture);
    }
    for (const program of Object.values(this.#fills)) gl.deleteProgram(program);
    gl.deleteVertexArray(this.#noAttributes);
    gl.deleteBuffer(this.#constants);
    this.rows.dispose();
  }

  #run(command: Readonly<Command>, drawCasters: DrawCasters): void {
    const { gl, targets } = this;
    const { viewport, scissor, kind } = command;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, targets[command.target].framebuffer);
    gl.viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    gl.scissor(scissor.x, scissor.y, scissor.width, scissor.height);
    if (kind === 'draw' && command.cull !== 'none') gl.enable(gl.CULL_FACE);
    else gl.disable(gl.CULL_FACE);

    // Never the target, or a caster's program that also shades would make a feedback loop.
    bindToUnit(
      gl,
      this.setup.unit,
      targets[command.target === 'atlas' ? 'cache' : 'atlas'].texture,
    );

    if (kind === 'draw') {
      gl.cullFace(command.cull === 'front' ? gl.FRONT : gl.BACK);
      gl.depthFunc(gl.GREATER);
      drawCasters(command);
      return;
    }
    if (kind === 'blur') {
      gl.bindBufferBase(gl.UNIFORM_BUFFER, this.#constantsBinding, this.#constants);
      gl.bufferData(gl.UNIFORM_BUFFER, command.constants, gl.STREAM_DRAW);
    }
    gl.depthFunc(gl.ALWAYS);
    gl.useProgram(this.#fills[kind]);
    gl.bindVertexArray(this.#noAttributes);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}
