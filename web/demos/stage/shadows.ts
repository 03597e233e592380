// All of the stage's dealings with gnomon.
import type { Caster, Command, Cull, Light, LightOptions, Planner, Skin } from 'gnomon-shadows';
import { createShadows, type Shadows } from 'gnomon-shadows/webgpu';

import type { Camera } from './camera.js';
import { type Models, vertexLayout } from './models.js';
import modelsWgsl from './models.wgsl';
import type { Model, Scene, Spot } from './scene.js';
import type { Settings } from './settings.js';

/** What the shaders are made for, so that they hold nothing else. */
export type Choice = Pick<Settings, 'method' | 'filter'>;

function lightOptions(planner: Planner, spot: Spot, { filter }: Choice): LightOptions {
  const cone = { type: 'spot', range: spot.range, coneAngle: 2 * spot.outer } as const;
  return filter === 'wgpu'
    ? planner.withPreset(cone, 'wgpu')
    : { ...cone, filter: { kind: filter } };
}

export class StageShadows {
  readonly #lights: { spot: Spot; light: Light; options: LightOptions }[];
  readonly #casters: { model: Model; caster: Caster; skin: Skin }[] = [];
  readonly #pipelines = new Map<Cull, GPURenderPipeline>();
  readonly #position = { x: 0, y: 0, z: 0 };
  readonly #direction = { x: 0, y: 0, z: 0 };

  static async create(
    device: GPUDevice,
    scene: Scene,
    models: Models,
    choice: Choice,
  ): Promise<StageShadows> {
    const shadows = await createShadows(device, {
      methods: [choice.method],
      filters: [choice.filter === 'wgpu' ? 'square' : choice.filter],
      conventions: { reversedZ: true },
      translucent: false,
      memoryBudget: 64 << 20,
    });
    return new StageShadows(device, scene, models, choice, shadows);
  }

  private constructor(
    private readonly device: GPUDevice,
    scene: Scene,
    private readonly models: Models,
    readonly choice: Choice,
    readonly shadows: Shadows,
  ) {
    const { planner } = shadows;
    this.#lights = scene.spots.map((spot) => {
      const options = {
        ...lightOptions(planner, spot, choice),
        position: this.#position,
        direction: this.#direction,
      };
      return { spot, options, light: planner.addLight({ type: 'spot', filter: options.filter }) };
    });
    for (const model of scene.models.filter(({ casts }) => casts)) {
      const { positions, indices, joints, weights } = model;
      const caster = planner.addCaster({}, { mesh: planner.addMesh({ positions, indices }) });
      this.#casters[caster.index] = {
        model,
        caster,
        skin: planner.addSkin({ positions, joints, weights }),
      };
    }
  }

  /** `moved` says whether the models have, since the last frame. */
  update(camera: Camera, settings: Settings, moved: boolean): void {
    const { planner } = this.shadows;
    for (const { spot, light, options } of this.#lights) {
      const { world } = spot;
      Object.assign(this.#position, { x: world[12], y: world[13], z: world[14] });
      Object.assign(this.#direction, { x: -world[8], y: -world[9], z: -world[10] });
      options.enabled = light.index < settings.casting;
      options.radius = settings.filter === this.choice.filter ? settings.radius : 0;
      planner.setLight(light, options);
    }
    if (moved) {
      for (const { model, caster, skin } of this.#casters)
        planner.setSkinnedPose(caster, skin, model.jointMatrices);
    }
    const { view, projection, width, height } = camera;
    this.shadows.update({ cameras: [{ view, projection, width, height }] }, this.#drawCasters);
  }

  readonly #drawCasters = (pass: GPURenderPassEncoder, command: Command): void => {
    pass.setPipeline(this.#pipelines.get(command.cull) ?? this.#addPipeline(command.cull));
    for (let i = 0; i < command.casterCount; ++i) {
      this.models.draw(pass, this.#casters[command.casters[i].index].model);
    }
  };

  #addPipeline(cullMode: Cull): GPURenderPipeline {
    const { device, shadows, models } = this;
    const module = device.createShaderModule({ code: modelsWgsl });
    const pipeline = device.createRenderPipeline({
      layout: device.createPipelineLayout({
        bindGroupLayouts: [shadows.casterLayout, models.layout],
      }),
      vertex: { module, entryPoint: 'place_caster', buffers: vertexLayout },
      primitive: { cullMode },
      depthStencil: shadows.casterDepthStencil,
    });
    this.#pipelines.set(cullMode, pipeline);
    return pipeline;
  }
}
