// Textures that shaders fetch from, written beside a host that owns the context's state.
import { dataTextureWidth, type Plan, type Rect } from '../core/plan.js';

type Gl = WebGL2RenderingContext;

/** Unfiltered, and bound to the active unit. */
export function createTexture(gl: Gl, format: GLenum, width: number, height: number): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

/** Leaves the active unit as it was. */
export function bindToUnit(gl: Gl, unit: number, texture: WebGLTexture | null): void {
  const active = gl.getParameter(gl.ACTIVE_TEXTURE) as GLenum;
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.activeTexture(active);
}

/** What would spoil an upload: set aside, and put back. The browser knows it without the GPU. */
class UploadState {
  readonly #names: readonly GLenum[];
  readonly #values: number[] = [];
  #texture: WebGLTexture | null = null;
  #buffer: WebGLBuffer | null = null;

  constructor(private readonly gl: Gl) {
    this.#names = [
      gl.UNPACK_FLIP_Y_WEBGL,
      gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL,
      gl.UNPACK_ROW_LENGTH,
      gl.UNPACK_SKIP_PIXELS,
      gl.UNPACK_SKIP_ROWS,
    ];
  }

  setAside(): void {
    const { gl } = this;
    this.#texture = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
    this.#buffer = gl.getParameter(gl.PIXEL_UNPACK_BUFFER_BINDING) as WebGLBuffer | null;
    if (this.#buffer) gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
    for (let i = 0; i < this.#names.length; ++i) {
      this.#values[i] = Number(gl.getParameter(this.#names[i]));
      if (this.#values[i]) gl.pixelStorei(this.#names[i], 0);
    }
  }

  putBack(): void {
    const { gl } = this;
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    if (this.#buffer) gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, this.#buffer);
    for (let i = 0; i < this.#names.length; ++i) {
      if (this.#values[i]) gl.pixelStorei(this.#names[i], this.#values[i]);
    }
  }
}

/** RGBA32UI, with a 16-byte row in each texel. It leaves the context's state as it found it. */
export class DataTexture {
  /** Null until something is written; growing replaces it. */
  texture: WebGLTexture | null = null;
  height = 0;
  readonly #state: UploadState;
  readonly #rect: Rect = { x: 0, y: 0, width: 0, height: 0 };

  constructor(private readonly gl: Gl) {
    this.#state = new UploadState(gl);
  }

  /** Carries out the rays' uploads, for a planner made with `copiesOnResize`. */
  writeUploads(plan: Plan): void {
    if (plan.uploadCount === 0 && !plan.resized) return;
    const replaced = this.#begin(plan.resized ? plan.textureHeight : this.height);
    for (let i = 0; i < plan.uploadCount; ++i) {
      const { texels, first } = plan.upload(i);
      this.#write(texels, plan, first);
    }
    this.#end(replaced);
  }

  writeReceiverRows(plan: Plan): void {
    const { first, count } = plan.receiverWords;
    const rows = count >> 2;
    const replaced = this.#begin(Math.max(this.height, Math.ceil(rows / dataTextureWidth)));
    const rect = this.#rect;
    rect.height = 1;
    for (let row = 0; row < rows; row += dataTextureWidth) {
      rect.y = row / dataTextureWidth;
      rect.width = Math.min(dataTextureWidth, rows - row);
      this.#write(rect, plan, first + 4 * row);
    }
    this.#end(replaced);
  }

  dispose(): void {
    this.gl.deleteTexture(this.texture);
    this.texture = null;
    this.height = 0;
  }

  /** Binds the texture, at this height. Returns the one that it replaced, if any. */
  #begin(height: number): WebGLTexture | null {
    const { gl, texture: old } = this;
    this.#state.setAside();
    if (height === this.height) {
      gl.bindTexture(gl.TEXTURE_2D, old);
      return null;
    }
    this.texture = createTexture(gl, gl.RGBA32UI, dataTextureWidth, height);
    if (old) this.#copyFrom(old, Math.min(height, this.height));
    this.height = height;
    return old;
  }

  #end(replaced: WebGLTexture | null): void {
    this.#state.putBack();
    if (replaced) this.gl.deleteTexture(replaced);
  }

  #copyFrom(old: WebGLTexture, height: number): void {
    const { gl } = this;
    const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    const reader = gl.createFramebuffer();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, reader);
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, old, 0);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, dataTextureWidth, height);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
    gl.deleteFramebuffer(reader);
  }

  #write({ x, y, width, height }: Rect, plan: Plan, first: number): void {
    const { gl } = this;
    // prettier-ignore
    gl.texSubImage2D(
      gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, plan.words, first);
  }
}
