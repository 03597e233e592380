// The atlas and its cache in WebGPU, and the plan's commands on them.
import type { Command, Plan } from '../core/plan.js';
import type { Planner } from '../core/planner.js';
import type { CommandTexts } from '../shaders/commands.js';

/**
 * Draws the command's casters, as your main pass places them. The viewport and scissor are set, and
 * so is bind group 0: see `Shadows.casterLayout`.
 */
export type DrawCasters = (pass: GPURenderPassEncoder, command: Readonly<Command>) => void;

export const casterDepthStencil: GPUDepthStencilState = {
  format: 'depth32float',
  depthWriteEnabled: true,
  depthCompare: 'greater',
};

/** Each command has a slot of uniforms: its matrix if it draws, and else its constants. */
const slotSize = 256;
const slotUsed = 64;

const uniformEntry = (binding: number, visibility: number): GPUBindGroupLayoutEntry => ({
  binding,
  visibility,
  buffer: { hasDynamicOffset: true, minBindingSize: slotUsed },
});

export const createCasterLayout = (device: GPUDevice): GPUBindGroupLayout =>
  device.createBindGroupLayout({
    label: 'gnomon casters',
    entries: [uniformEntry(0, GPUShaderStage.VERTEX)],
  });

type Fill = 'clear' | 'copy' | 'blur';

interface Target {
  texture: GPUTexture;
  view: GPUTextureView;
  pass: GPURenderPassDescriptor;
  /** What a command on this target reads: the other one. */
  source?: GPUBindGroup;
}

function createTarget(device: GPUDevice, label: string, width: number, height: number): Target {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
  const texture = device.createTexture({
    label,
    format: 'depth32float',
    size: [width, height],
    usage,
  });
  const view = texture.createView();
  const depthStencilAttachment = { view, depthLoadOp: 'load', depthStoreOp: 'store' } as const;
  return { texture, view, pass: { label, colorAttachments: [], depthStencilAttachment } };
}

async function createFills(device: GPUDevice, source: GPUBindGroupLayout, texts: CommandTexts) {
  const fill = (kind: Fill) =>
    device.createRenderPipelineAsync({
      label: `gnomon ${kind}`,
      layout: device.createPipelineLayout({ bindGroupLayouts: [source] }),
      vertex: { module: device.createShaderModule({ code: texts.cover }) },
      fragment: { module: device.createShaderModule({ code: texts[kind] }), targets: [] },
      depthStencil: { ...casterDepthStencil, depthCompare: 'always' },
    });
  const [clear, copy, blur] = await Promise.all([fill('clear'), fill('copy'), fill('blur')]);
  return { clear, copy, blur };
}

export class Atlas {
  readonly rows: GPUBuffer;
  readonly targets: Record<Command['target'], Target>;

  #uniforms: GPUBuffer | undefined;
  #slots = new Float32Array(0);
  #casterGroup: GPUBindGroup | undefined;
  readonly #offset = new Uint32Array(1);

  static async create(
    device: GPUDevice,
    planner: Planner,
    casterLayout: GPUBindGroupLayout,
    texts: CommandTexts,
  ): Promise<Atlas> {
    const visibility = GPUShaderStage.FRAGMENT;
    const sourceLayout = device.createBindGroupLayout({
      entries: [
        { binding: 0, visibility, texture: { sampleType: 'depth' } },
        uniformEntry(1, visibility),
      ],
    });
    return new Atlas(
      device,
      planner,
      casterLayout,
      sourceLayout,
      await createFills(device, sourceLayout, texts),
    );
  }

  private constructor(
    private readonly device: GPUDevice,
    planner: Planner,
    private readonly casterLayout: GPUBindGroupLayout,
    private readonly sourceLayout: GPUBindGroupLayout,
    private readonly fills: Record<Fill, GPURenderPipeline>,
  ) {
    const { width, height } = planner.atlasSize;
    const cached = planner.options.staticCache;
    this.targets = {
      atlas: createTarget(device, 'gnomon atlas', width, height),
      cache: createTarget(device, 'gnomon cache', cached ? width : 1, cached ? height : 1),
    };
    this.rows = device.createBuffer({
      label: 'gnomon map rows',
      size: planner.receiverCapacity,
      usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST,
    });
  }

  writeRows(plan: Plan): void {
    const { first, count } = plan.receiverWords;
    this.device.queue.writeBuffer(this.rows, 0, plan.words, first, count);
  }

  /** Commands in a row that share a target share a pass. */
  record(encoder: GPUCommandEncoder, plan: Plan, drawCasters: DrawCasters): void {
    const uniforms = this.#reserveSlots(plan.commandCount);
    let target: Target | undefined;
    let pass: GPURenderPassEncoder | undefined;
    try {
      for (let i = 0; i < plan.commandCount; ++i) {
        const command = plan.command(i);
        if (target !== this.targets[command.target]) {
          pass?.end();
          target = this.targets[command.target];
          pass = encoder.beginRenderPass(target.pass);
        }
        this.#run(pass!, command, i * slotSize, drawCasters);
      }
    } finally {
      pass?.end();
    }
    this.device.queue.writeBuffer(uniforms, 0, this.#slots, 0, (plan.commandCount * slotSize) >> 2);
  }

  dispose(): void {
    this.targets.atlas.texture.destroy();
    this.targets.cache.texture.destroy();
    this.rows.destroy();
    this.#uniforms?.destroy();
  }

  #run(
    pass: GPURenderPassEncoder,
    command: Readonly<Command>,
    slot: number,
    drawCasters: DrawCasters,
  ): void {
    const { viewport, scissor, kind } = command;
    pass.setViewport(viewport.x, viewport.y, viewport.width, viewport.height, 0, 1);
    pass.setScissorRect(scissor.x, scissor.y, scissor.width, scissor.height);
    this.#offset[0] = slot;
    this.#slots.set(kind === 'draw' ? command.clipFromOrigin : command.constants, slot >> 2);
    if (kind === 'draw') {
      pass.setBindGroup(0, this.#casterGroup, this.#offset, 0, 1);
      drawCasters(pass, command);
    } else {
      pass.setBindGroup(0, this.targets[command.target].source, this.#offset, 0, 1);
      pass.setPipeline(this.fills[kind]);
      pass.draw(3);
    }
  }

  #reserveSlots(count: number): GPUBuffer {
    if (this.#uniforms && count * slotSize <= this.#slots.byteLength) return this.#uniforms;
    const { device } = this;
    const size = 2 * count * slotSize;
    this.#uniforms?.destroy();
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    const buffer = (this.#uniforms = device.createBuffer({
      label: 'gnomon commands',
      size,
      usage,
    }));
    this.#slots = new Float32Array(size >> 2);

    const group = (layout: GPUBindGroupLayout, resources: GPUBindingResource[]) =>
      device.createBindGroup({
        layout,
        entries: resources.map((resource, binding) => ({ binding, resource })),
      });
    const slot = { buffer, size: slotUsed };
    const { atlas, cache } = this.targets;
    this.#casterGroup = group(this.casterLayout, [slot]);
    atlas.source = group(this.sourceLayout, [cache.view, slot]);
    cache.source = group(this.sourceLayout, [atlas.view, slot]);
    return buffer;
  }
}
