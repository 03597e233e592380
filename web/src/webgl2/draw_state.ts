// What the atlas's commands change in the context, to be put back for the host.

type Gl = WebGL2RenderingContext;

export class DrawState {
  readonly #switches: readonly GLenum[];
  readonly #wasOn: boolean[] = [];
  #framebuffer: WebGLFramebuffer | null = null;
  #program: WebGLProgram | null = null;
  #vertexArray: WebGLVertexArrayObject | null = null;
  #uniformBuffer: WebGLBuffer | null = null;
  #viewport!: Int32Array;
  #scissor!: Int32Array;
  #depthFunc = 0;
  #depthMask = true;
  #cullFace = 0;

  constructor(
    private readonly gl: Gl,
    private readonly restores: boolean,
  ) {
    this.#switches = [
      gl.DEPTH_TEST,
      gl.SCISSOR_TEST,
      gl.CULL_FACE,
      gl.POLYGON_OFFSET_FILL,
      gl.RASTERIZER_DISCARD,
    ];
  }

  /** Leaves on only the depth and scissor tests, and depth writes. */
  setAside(): void {
    const { gl } = this;
    if (this.restores) this.#save();
    for (let i = 0; i < this.#switches.length; ++i) {
      gl.disable(this.#switches[i]);
    }
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.SCISSOR_TEST);
    gl.depthMask(true);
  }

  putBack(): void {
    const { gl } = this;
    if (!this.restores || gl.isContextLost()) return;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#framebuffer);
    gl.useProgram(this.#program);
    gl.bindVertexArray(this.#vertexArray);
    gl.bindBuffer(gl.UNIFORM_BUFFER, this.#uniformBuffer);
    gl.viewport(this.#viewport[0], this.#viewport[1], this.#viewport[2], this.#viewport[3]);
    gl.scissor(this.#scissor[0], this.#scissor[1], this.#scissor[2], this.#scissor[3]);
    gl.depthFunc(this.#depthFunc);
    gl.depthMask(this.#depthMask);
    gl.cullFace(this.#cullFace);
    for (let i = 0; i < this.#switches.length; ++i) {
      if (this.#wasOn[i]) gl.enable(this.#switches[i]);
      else gl.disable(this.#switches[i]);
    }
  }

  #save(): void {
    const { gl } = this;
    this.#framebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    this.#program = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
    this.#vertexArray = gl.getParameter(gl.VERTEX_ARRAY_BINDING) as WebGLVertexArrayObject | null;
    this.#uniformBuffer = gl.getParameter(gl.UNIFORM_BUFFER_BINDING) as WebGLBuffer | null;
    this.#viewport = gl.getParameter(gl.VIEWPORT) as Int32Array;
    this.#scissor = gl.getParameter(gl.SCISSOR_BOX) as Int32Array;
    this.#depthFunc = gl.getParameter(gl.DEPTH_FUNC) as GLenum;
    this.#depthMask = gl.getParameter(gl.DEPTH_WRITEMASK) as boolean;
    this.#cullFace = gl.getParameter(gl.CULL_FACE_MODE) as GLenum;
    for (let i = 0; i < this.#switches.length; ++i)
      this.#wasOn[i] = gl.isEnabled(this.#switches[i]);
  }
}
