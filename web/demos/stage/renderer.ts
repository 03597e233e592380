// A deferred renderer in two passes. Shadows are looked up in the second.
import { mat4 } from 'wgpu-matrix';

import { type Camera, nearPlane } from './camera.js';
import lightingWgsl from './lighting.wgsl';
import { createBuffer, createGroup, Models, vertexLayout } from './models.js';
import modelsWgsl from './models.wgsl';
import type { Scene } from './scene.js';
import { type Settings, views } from './settings.js';
import { type Choice, StageShadows } from './shadows.js';

const colorFormats = ['rgba8unorm-srgb', 'rgba16float', 'rgba16float'] as const;
const depthFormat = 'depth32float';

/** Where the parts of `Frame` in lighting.wgsl lie, in floats. */
const lensAt = 16;
const spotsAt = 20;
const spotSize = 12;

export class Renderer {
  readonly #models: Models;
  readonly #clipFromWorld = mat4.identity();
  readonly #frame: Float32Array<ArrayBuffer>;
  readonly #clipBuffer: GPUBuffer;
  readonly #frameBuffer: GPUBuffer;
  readonly #clipGroup: GPUBindGroup;
  readonly #surfaces: GPURenderPipeline;
  readonly #lightingLayout: GPUBindGroupLayout;

  #lit!: { stage: StageShadows; pipeline: GPURenderPipeline; posedAt?: number };
  #textures: GPUTexture[] = [];
  #targets: { pass: GPURenderPassDescriptor; group: GPUBindGroup } | undefined;

  static async create(
    device: GPUDevice,
    context: GPUCanvasContext,
    scene: Scene,
    choice: Choice,
  ): Promise<Renderer> {
    const renderer = new Renderer(device, context, scene);
    for (const model of scene.models) await renderer.#models.add(model);
    await renderer.choose(choice);
    return renderer;
  }

  private constructor(
    private readonly device: GPUDevice,
    private readonly context: GPUCanvasContext,
    private readonly scene: Scene,
  ) {
    const { VERTEX, FRAGMENT } = GPUShaderStage;
    context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
    this.#models = new Models(device);
    this.#frame = new Float32Array(spotsAt + spotSize * scene.spots.length);
    this.#clipBuffer = createBuffer(device, GPUBufferUsage.UNIFORM, this.#clipFromWorld);
    this.#frameBuffer = createBuffer(device, GPUBufferUsage.UNIFORM, this.#frame);

    const clipLayout = device.createBindGroupLayout({
      entries: [{ binding: 0, visibility: VERTEX, buffer: {} }],
    });
    this.#clipGroup = createGroup(device, clipLayout, [{ buffer: this.#clipBuffer }]);
    const module = device.createShaderModule({ code: modelsWgsl });
    this.#surfaces = device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [clipLayout, this.#models.layout] }),
      vertex: { module, entryPoint: 'place_surface', buffers: vertexLayout },
      fragment: { module, targets: colorFormats.map((format) => ({ format })) },
      primitive: { cullMode: 'back' },
      depthStencil: { format: depthFormat, depthWriteEnabled: true, depthCompare: 'greater' },
    });

    const texture = { sampleType: 'unfilterable-float' } as const;
    const textures = [1, 2, 3, 4, 5].map((binding) => ({ binding, visibility: FRAGMENT, texture }));
    this.#lightingLayout = device.createBindGroupLayout({
      entries: [{ binding: 0, visibility: FRAGMENT, buffer: {} }, ...textures],
    });
  }

  get stage(): StageShadows {
    return this.#lit.stage;
  }

  /** Frames keep the last method and filter until the new ones are ready. */
  async choose(choice: Choice): Promise<void> {
    const { device } = this;
    const stage = await StageShadows.create(device, this.scene, this.#models, choice);
    const module = device.createShaderModule({ code: stage.shadows.wgsl + lightingWgsl });
    const pipeline = await device.createRenderPipelineAsync({
      layout: device.createPipelineLayout({
        bindGroupLayouts: [this.#lightingLayout, stage.shadows.layout],
      }),
      vertex: { module },
      fragment: { module, targets: [{ format: navigator.gpu.getPreferredCanvasFormat() }] },
    });
    this.#lit?.stage.shadows.dispose();
    this.#lit = { stage, pipeline };
    this.#targets = undefined;
  }

  /** The scene is posed at `seconds`. */
  draw(camera: Camera, settings: Settings, seconds: number): void {
    const { stage, pipeline, posedAt } = this.#lit;
    this.#writeFrame(camera, settings);
    this.#models.writeJoints();
    stage.update(camera, settings, seconds !== posedAt);
    this.#lit.posedAt = seconds;

    const targets = this.#targetsFor(camera);
    const encoder = this.device.createCommandEncoder();
    const surfaces = encoder.beginRenderPass(targets.pass);
    surfaces.setPipeline(this.#surfaces);
    surfaces.setBindGroup(0, this.#clipGroup);
    for (const model of this.scene.models) this.#models.draw(surfaces, model);
    surfaces.end();

    const view = this.context.getCurrentTexture().createView();
    const lighting = encoder.beginRenderPass({
      colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }],
    });
    lighting.setPipeline(pipeline);
    lighting.setBindGroup(0, targets.group);
    lighting.setBindGroup(1, stage.shadows.bindGroup);
    lighting.draw(3);
    lighting.end();
    this.device.queue.submit([encoder.finish()]);
  }

  #writeFrame({ world, view, projection }: Camera, settings: Settings): void {
    const frame = this.#frame;
    frame.set(world);
    frame.set(
      [1 / projection[0], 1 / projection[5], nearPlane, views.indexOf(settings.view)],
      lensAt,
    );
    this.scene.spots.forEach(({ world: m, range, outer, color, inner }, i) => {
      const at = spotsAt + spotSize * i;
      frame.set([m[12], m[13], m[14], range], at);
      frame.set([-m[8], -m[9], -m[10], Math.cos(outer)], at + 4);
      frame.set([...color, Math.cos(inner)], at + 8);
    });
    this.device.queue.writeBuffer(this.#frameBuffer, 0, frame);
    this.device.queue.writeBuffer(
      this.#clipBuffer,
      0,
      mat4.multiply(projection, view, this.#clipFromWorld),
    );
  }

  #targetsFor({ width, height }: Camera) {
    const fits = this.#textures[0]?.width === width && this.#textures[0].height === height;
    if (this.#targets && fits) return this.#targets;

    const { device } = this;
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    for (const texture of this.#textures) texture.destroy();
    this.#textures = ([...colorFormats, depthFormat] as const).map((format) =>
      device.createTexture({ format, size: [width, height], usage }),
    );
    const colors = this.#textures.map((texture) => texture.createView());
    const depth = colors.pop()!;
    const atlas = this.stage.shadows.atlasView ?? depth;
    const pass: GPURenderPassDescriptor = {
      colorAttachments: colors.map((view) => ({ view, loadOp: 'clear', storeOp: 'store' })),
      depthStencilAttachment: {
        view: depth,
        depthClearValue: 0,
        depthLoadOp: 'clear',
        depthStoreOp: 'store',
      },
    };
    const group = createGroup(device, this.#lightingLayout, [
      { buffer: this.#frameBuffer },
      ...colors,
      depth,
      atlas,
    ]);
    return (this.#targets = { pass, group });
  }
}
