// The texture that rays read, written beside an engine that believes it owns the context.
import { dataTextureWidth, type Plan } from '../core/plan.js';
import { DataTexture } from '../webgl2/textures.js';

export interface RayTexture {
  /** The most rows of texels that the device allows. */
  readonly maxHeight: number;
  /** Carries out the plan's uploads. */
  write(plan: Plan): void;
  /** It has gone with its context. */
  forget(): void;
  dispose(): void;
}

/** Tells the adapter of each new texture. */
export type OnTexture<T> = (texture: T, height: number) => void;

export class GlRayTexture implements RayTexture {
  readonly maxHeight: number;
  private data: DataTexture;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly onTexture: OnTexture<WebGLTexture>,
  ) {
    // Null while the context is lost.
    this.maxHeight = (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null) ?? dataTextureWidth;
    this.data = new DataTexture(gl);
  }

  write(plan: Plan): void {
    const { data } = this;
    const before = data.texture;
    data.writeUploads(plan);
    if (data.texture && data.texture !== before) this.onTexture(data.texture, data.height);
  }

  forget(): void {
    this.data = new DataTexture(this.gl);
  }

  dispose(): void {
    this.data.dispose();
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
        usage:
          GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.COPY_SRC,
      });
      const old = this.destination?.texture;
      if (old) {
        // Submitted at once, since it must come before this plan's uploads.
        const encoder = device.createCommandEncoder();
        const height = Math.min(old.height, texture.height);
        encoder.copyTextureToTexture({ texture: old }, { texture }, [dataTextureWidth, height]);
        device.queue.submit([encoder.finish()]);
      }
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

  forget(): void {
    this.destination = null;
  }

  dispose(): void {
    // Commands that read it may be recorded and not yet submitted.
    const texture = this.destination?.texture;
    if (texture) setTimeout(() => texture.destroy());
    this.destination = null;
  }
}
