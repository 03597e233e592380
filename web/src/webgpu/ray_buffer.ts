import type { Plan } from '../core/plan.js';

/** The storage buffer that rays read, for a planner made with `copiesOnResize`. */
export class RayBuffer {
  /** A plan that is `resized` replaces it. */
  buffer: GPUBuffer;

  constructor(private readonly device: GPUDevice) {
    this.buffer = this.#create(16);
  }

  write(plan: Plan): void {
    if (plan.resized) this.#resize(plan.bufferSize);
    for (let i = 0; i < plan.uploadCount; ++i) {
      const { offset, first, count } = plan.upload(i);
      this.device.queue.writeBuffer(this.buffer, offset, plan.words, first, count);
    }
  }

  dispose(): void {
    this.buffer.destroy();
  }

  #create(size: number): GPUBuffer {
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    return this.device.createBuffer({
      label: 'gnomon rays',
      size,
      usage: STORAGE | COPY_SRC | COPY_DST,
    });
  }

  #resize(size: number): void {
    const old = this.buffer;
    this.buffer = this.#create(size);
    // Submitted at once, since it must come before this plan's uploads.
    const encoder = this.device.createCommandEncoder({ label: 'gnomon rays' });
    encoder.copyBufferToBuffer(old, 0, this.buffer, 0, Math.min(old.size, size));
    this.device.queue.submit([encoder.finish()]);
    old.destroy();
  }
}
