// The scene's models on the GPU, and what the pipelines that draw them have in common.
import type { Model } from './scene.js';

/** By their locations in models.wgsl. */
const attributes = [
  ['positions', 3],
  ['joints', 4],
  ['weights', 4],
  ['normals', 3],
  ['uvs', 2],
  ['colors', 3],
] as const;

export const vertexLayout: GPUVertexBufferLayout[] = attributes.map(([, size], shaderLocation) => ({
  arrayStride: 4 * size,
  attributes: [{ shaderLocation, offset: 0, format: `float32x${size}` }],
}));

export function createBuffer(
  device: GPUDevice,
  usage: number,
  data: Float32Array | Uint32Array,
): GPUBuffer {
  const buffer = device.createBuffer({
    size: data.byteLength,
    usage: usage | GPUBufferUsage.COPY_DST,
  });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

export function createGroup(
  device: GPUDevice,
  layout: GPUBindGroupLayout,
  resources: GPUBindingResource[],
): GPUBindGroup {
  return device.createBindGroup({
    layout,
    entries: resources.map((resource, binding) => ({ binding, resource })),
  });
}

/** With every mip level. No image gives one white texel. */
async function createTexture(device: GPUDevice, image: Blob | undefined): Promise<GPUTextureView> {
  const whole = await createImageBitmap(
    image ?? new ImageData(new Uint8ClampedArray(4).fill(255), 1),
  );
  const { TEXTURE_BINDING, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
  const texture = device.createTexture({
    format: 'rgba8unorm-srgb',
    size: [whole.width, whole.height],
    mipLevelCount: 1 + Math.floor(Math.log2(Math.min(whole.width, whole.height))),
    usage: TEXTURE_BINDING | COPY_DST | RENDER_ATTACHMENT,
  });
  for (let mipLevel = 0; mipLevel < texture.mipLevelCount; ++mipLevel) {
    const [resizeWidth, resizeHeight] = [whole.width >> mipLevel, whole.height >> mipLevel];
    const source = await createImageBitmap(whole, {
      resizeWidth,
      resizeHeight,
      resizeQuality: 'high',
    });
    device.queue.copyExternalImageToTexture({ source }, { texture, mipLevel }, [
      resizeWidth,
      resizeHeight,
    ]);
  }
  return texture.createView();
}

interface OnGpu {
  vertices: GPUBuffer[];
  indices: GPUBuffer;
  joints: GPUBuffer;
  group: GPUBindGroup;
}

export class Models {
  /** Of group 1 in models.wgsl. */
  readonly layout: GPUBindGroupLayout;
  readonly #models = new Map<Model, OnGpu>();

  constructor(private readonly device: GPUDevice) {
    const { VERTEX, FRAGMENT } = GPUShaderStage;
    this.layout = device.createBindGroupLayout({
      entries: [
        { binding: 0, visibility: VERTEX, buffer: { type: 'read-only-storage' } },
        { binding: 1, visibility: FRAGMENT, buffer: {} },
        { binding: 2, visibility: FRAGMENT, texture: {} },
        { binding: 3, visibility: FRAGMENT, sampler: {} },
      ],
    });
  }

  async add(model: Model): Promise<void> {
    const { device } = this;
    const { VERTEX, INDEX, STORAGE, UNIFORM } = GPUBufferUsage;
    const joints = createBuffer(device, STORAGE, model.jointMatrices);
    const material = new Float32Array([...model.color, model.roughness, ...model.uvScale, 0, 0]);
    const sampler = device.createSampler({
      addressModeU: 'repeat',
      addressModeV: 'repeat',
      magFilter: 'linear',
      minFilter: 'linear',
      mipmapFilter: 'linear',
      maxAnisotropy: 8,
    });
    this.#models.set(model, {
      vertices: attributes.map(([name]) => createBuffer(device, VERTEX, model[name])),
      indices: createBuffer(device, INDEX, model.indices),
      joints,
      group: createGroup(device, this.layout, [
        { buffer: joints },
        { buffer: createBuffer(device, UNIFORM, material) },
        await createTexture(device, model.image),
        sampler,
      ]),
    });
  }

  writeJoints(): void {
    for (const [model, { joints }] of this.#models)
      this.device.queue.writeBuffer(joints, 0, model.jointMatrices);
  }

  draw(pass: GPURenderPassEncoder, model: Model): void {
    const { vertices, indices, group } = this.#models.get(model)!;
    vertices.forEach((buffer, slot) => pass.setVertexBuffer(slot, buffer));
    pass.setIndexBuffer(indices, 'uint32');
    pass.setBindGroup(1, group);
    pass.drawIndexed(model.indices.length);
  }
}
