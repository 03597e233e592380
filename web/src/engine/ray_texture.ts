// The texture that rays read, written beside an engine that believes it owns the context.
import { dataTextureWidth, type Plan } from '../core/plan.js';

export interface RayTexture {
  /** The most rows of texels that the device allows. */
  readonly maxHeight: number;
  /** Carries out the plan's uploads. */
  write(plan: Plan): void;
  dispose(): void;
}

/** Tells the adapter of each new texture, before the one that it replaces is destroyed. */
export type OnTexture<T> = (texture: T, height: number) => void;

export class GlRayTexture implements RayTexture {
  readonly maxHeight: number;
  private texture: WebGLTexture | null = null;
  private readonly unpacking: readonly GLenum[];
  private readonly saved: number[] = [];

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly onTexture: OnTexture<WebGLTexture>,
  ) {
    this.maxHeight = (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null) ?? dataTextureWidth;
    this.unpacking = [
      gl.UNPACK_FLIP_Y_WEBGL,
      gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL,
      gl.UNPACK_ROW_LENGTH,
      gl.UNPACK_SKIP_PIXELS,
      gl.UNPACK_SKIP_ROWS,
    ];
  }

  write(plan: Plan): void {
    if (plan.uploadCount === 0 && !plan.resized) return;
    const { gl, unpacking, saved } = this;
    const old = plan.resized ? this.texture : null;
    // The browser answers these itself, with no wait for the GPU.
    const bound = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
    for (let i = 0; i < unpacking.length; i++) {
      saved[i] = Number(gl.getParameter(unpacking[i]));
      if (saved[i]) gl.pixelStorei(unpacking[i], 0);
    }
    if (plan.resized) this.texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    if (plan.resized) {
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32UI, dataTextureWidth, plan.textureHeight);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    }
    for (let i = 0; i < plan.uploadCount; i++) {
      const { texels, first } = plan.upload(i);
      const { x, y, width, height } = texels;
      // prettier-ignore
      gl.texSubImage2D(
        gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, plan.words, first);
    }
    for (let i = 0; i < unpacking.length; i++) if (saved[i]) gl.pixelStorei(unpacking[i], saved[i]);
    gl.bindTexture(gl.TEXTURE_2D, bound);
    if (plan.resized) this.onTexture(this.texture as WebGLTexture, plan.textureHeight);
    if (old && gl.isTexture(old)) gl.deleteTexture(old);
  }

  dispose(): void {
    if (this.gl.isTexture(this.texture)) this.gl.deleteTexture(this.texture);
    this.texture = null;
  }
}

export class GpuRayTexture implements RayTexture {
  readonly maxHeight: number;
  private destination: { texture: GPUTexture; origin: { x: number; y: number } } | null = null;
  private readonly layout = { offset: 0, bytesPerRow: 0 };
  private readonly size = { width: 0, height: 0 };

  /** An engine that recovers from a lost device has a new one. */
  constructor(
    private readonly device: () => GPUDevice,
    private readonly onTexture: OnTexture<GPUTexture>,
  ) {
    this.maxHeight = device().limits.maxTextureDimension2D;
  }

  write(plan: Plan): void {
    const device = this.device();
    if (plan.resized) {
      const texture = device.createTexture({
        label: 'gnomon rays',
        format: 'rgba32uint',
        size: [dataTextureWidth, plan.textureHeight],
        usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
      });
      this.onTexture(texture, plan.textureHeight);
      this.dispose();
      this.destination = { texture, origin: { x: 0, y: 0 } };
    }
    const { destination, layout, size } = this;
    for (let i = 0; destination && i < plan.uploadCount; i++) {
      const { texels, first } = plan.upload(i);
      destination.origin.x = texels.x;
      destination.origin.y = texels.y;
      size.width = texels.width;
      size.height = texels.height;
      layout.offset = 4 * first;
      layout.bytesPerRow = 16 * texels.width;
      device.queue.writeTexture(destination, plan.words, layout, size);
    }
  }

  dispose(): void {
    // Commands that read it may be recorded and not yet submitted.
    const texture = this.destination?.texture;
    if (texture) setTimeout(() => texture.destroy());
    this.destination = null;
  }
}
