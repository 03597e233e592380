// Shadows for a renderer written on WebGPU: a planner, and all the GPU work that its plans ask for.
import { refuse } from '../core/errors.js';
import { type Frame, type Planner, type PlannerOptions } from '../core/planner.js';
import { Projections } from '../core/projections.js';
import { createPlanner } from '../core/whole.js';
import { commandTexts } from '../shaders/commands.js';
import { receiverLibrary } from '../shaders/text.js';
import { Atlas, casterDepthStencil, createCasterLayout, type DrawCasters } from './atlas.js';
import { RayBuffer } from './ray_buffer.js';

export type { DrawCasters };

export interface ShadowOptions extends Omit<PlannerOptions, 'api' | 'copiesOnResize'> {
  /** The bind group that `wgsl` declares its resources in; 1 by default. */
  group?: number | undefined;
  /** The first of their bindings, for a group that holds yours too; 0 by default. */
  binding?: number | undefined;
  /** Whether rays show partial and coloured shadows. On by default; off is faster. */
  translucent?: boolean | undefined;
}

/** All that belongs to one device. */
interface Resources {
  device: GPUDevice;
  rays: RayBuffer | undefined;
  atlas: Atlas | undefined;
  layoutEntries: GPUBindGroupLayoutEntry[];
  layout: GPUBindGroupLayout;
  casterLayout: GPUBindGroupLayout;
}

async function createResources(
  device: GPUDevice,
  planner: Planner,
  first: number,
): Promise<Resources> {
  const { methods } = planner.options;
  const casterLayout = createCasterLayout(device);
  const rays = methods.includes('rays') ? new RayBuffer(device) : undefined;
  const atlas = methods.includes('atlas')
    ? await Atlas.create(device, planner, casterLayout, await commandTexts('wgsl'))
    : undefined;

  const rows = { buffer: { type: 'read-only-storage' } } as const;
  const depths = [
    { texture: { sampleType: 'unfilterable-float' } },
    { sampler: { type: 'non-filtering' } },
  ] as const;
  const visibility = GPUShaderStage.FRAGMENT | GPUShaderStage.COMPUTE;
  const layoutEntries = [...(rays ? [rows] : []), ...(atlas ? [rows, ...depths] : [])].map(
    (entry, i) => ({ ...entry, binding: first + i, visibility }),
  );
  const layout = device.createBindGroupLayout({ label: 'gnomon', entries: layoutEntries });
  return { device, rays, atlas, layoutEntries, layout, casterLayout };
}

export async function createShadows(
  device: GPUDevice,
  options: ShadowOptions = {},
): Promise<Shadows> {
  if (!device?.queue) refuse('createShadows takes a GPUDevice');
  const { group = 1, binding = 0, translucent, ...rest } = options;
  const { limits } = device;
  const planner = await createPlanner({
    maxTextureSize: limits.maxTextureDimension2D,
    maxBufferSize: Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize),
    ...rest,
    api: 'webgpu',
    copiesOnResize: true,
  });
  const wgsl = await receiverLibrary(planner, 'wgsl', {
    accessors: 'buffer',
    group,
    binding,
    translucent,
  });
  return new Shadows(planner, wgsl, await createResources(device, planner, binding));
}

export class Shadows {
  /** For lights, meshes and casters. */
  readonly planner: Planner;
  /** `gnomon_visibility` and its resources, to go before your shader. */
  readonly wgsl: string;
  /** For the pipelines that draw casters into the atlas, which have no colour target. */
  readonly casterDepthStencil = casterDepthStencil;

  #gpu: Resources;
  #entries: GPUBindGroupEntry[] = [];
  #bindGroup!: GPUBindGroup;
  readonly #submitted: GPUCommandBuffer[] = [];
  readonly #projections: Projections;

  /** @internal */
  constructor(planner: Planner, wgsl: string, resources: Resources) {
    this.planner = planner;
    this.#projections = new Projections(planner.options.conventions);
    this.wgsl = wgsl;
    this.#gpu = resources;
    this.#bind();
  }

  /** Of `bindGroup`, for your pipeline's layout. */
  get layout(): GPUBindGroupLayout {
    return this.#gpu.layout;
  }

  /** What `wgsl` reads. `update` may replace it, so take it afterwards, in every frame. */
  get bindGroup(): GPUBindGroup {
    return this.#bindGroup;
  }

  /** What `layout` is made of, for a group that holds your resources too. */
  get layoutEntries(): readonly GPUBindGroupLayoutEntry[] {
    return this.#gpu.layoutEntries;
  }

  /** What `bindGroup` is made of. When this is another array, make your group again. */
  get entries(): readonly GPUBindGroupEntry[] {
    return this.#entries;
  }

  /** Group 0 of a caster's pipeline: at binding 0, a uniform `mat4x4f` from the origin to clip space. */
  get casterLayout(): GPUBindGroupLayout {
    return this.#gpu.casterLayout;
  }

  /** The atlas's depths, to display them. */
  get atlasView(): GPUTextureView | undefined {
    return this.#gpu.atlas?.targets.atlas.view;
  }

  /**
   * Plans a frame, and submits its work. Call it after you have written what casters' vertex shaders
   * read, and before you record the passes that shade. Only the atlas needs `drawCasters`.
   */
  update(frame: Frame, drawCasters?: DrawCasters): void {
    const { device, rays, atlas } = this.#gpu;
    if (atlas && !drawCasters) refuse('with the atlas, update needs a function that draws casters');
    const plan = this.planner.plan(frame);
    try {
      rays?.write(plan);
      if (plan.resized) this.#bind();
      atlas?.writeRows(plan);
      if (atlas && plan.commandCount > 0) {
        const encoder = device.createCommandEncoder();
        atlas.record(encoder, plan, drawCasters!);
        this.#submitted[0] = encoder.finish();
        device.queue.submit(this.#submitted);
      }
    } catch (error) {
      this.planner.abandon();
      throw error;
    }
    this.planner.commit();
    this.#projections.update(frame);
  }

  /** Moves to a new device, once the old one is lost. The scene stays; the layouts are new. */
  async restore(device: GPUDevice): Promise<void> {
    const resources = await createResources(device, this.planner, this.layoutEntries[0].binding);
    this.#release();
    this.#gpu = resources;
    this.#bind();
    this.planner.invalidate();
  }

  /** The four vectors of a `GnomonProjection`, for a camera of the latest `update`. */
  projection(camera = 0): Float32Array<ArrayBuffer> {
    return this.#projections.of(camera);
  }

  /** Frees everything, the planner too. */
  dispose(): void {
    this.#release();
    this.planner.dispose();
  }

  #release(): void {
    this.#gpu.rays?.dispose();
    this.#gpu.atlas?.dispose();
  }

  #bind(): void {
    const { device, rays, atlas, layout, layoutEntries } = this.#gpu;
    const resources = [
      ...(rays ? [{ buffer: rays.buffer }] : []),
      ...(atlas ? [{ buffer: atlas.rows }, atlas.targets.atlas.view, device.createSampler()] : []),
    ];
    this.#entries = resources.map((resource, i) => ({
      binding: layoutEntries[i].binding,
      resource,
    }));
    this.#bindGroup = device.createBindGroup({ label: 'gnomon', layout, entries: this.#entries });
  }
}
