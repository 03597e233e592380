// A forward renderer on WebGPU, with shadows. docs/web.md quotes it.
import { createShadows, type DrawCasters, type ShadowOptions } from 'gnomon-shadows/webgpu';

import type { Scene } from './scene.js';

const vertexWgsl = /* wgsl */ `
@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

struct Surface {
  @builtin(position) pixel: vec4f,
  @location(0) position: vec3f,
  @location(1) @interpolate(perspective, centroid) inside: vec3f,
}

@vertex
fn place(@location(0) position: vec3f) -> Surface {
  return Surface(clip_from_world * vec4f(position, 1), position, position);
}`;

const fragmentWgsl = /* wgsl */ `
@group(0) @binding(1) var<uniform> projection: GnomonProjection;
override light: u32;

@fragment
fn shade(s: Surface) -> @location(0) vec4f {
  let p = s.position;
  let fragment = GnomonFragment(p, dpdx(p), dpdy(p), s.inside, vec3f(0), s.pixel.xy);
  let lit = gnomon_visibility(light, gnomon_raster_receiver(fragment, projection));
  return vec4f(vec3f(lit), 1);
}`;

const buffers: GPUVertexBufferLayout[] = [
  { arrayStride: 12, attributes: [{ shaderLocation: 0, offset: 0, format: 'float32x3' }] },
];

/** The renderer, as it was before it had shadows. */
function createHost(device: GPUDevice, target: GPUTexture, scene: Scene) {
  const upload = (usage: number, data: Float32Array | Uint32Array): GPUBuffer => {
    const buffer = device.createBuffer({
      size: data.byteLength,
      usage: usage | GPUBufferUsage.COPY_DST,
    });
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  };
  const meshes = scene.meshes.map(({ positions, indices }) => ({
    positions: upload(GPUBufferUsage.VERTEX, positions),
    indices: upload(GPUBufferUsage.INDEX, indices),
  }));
  const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
  const layout = device.createBindGroupLayout({
    entries: [0, 1].map((binding) => ({ binding, visibility, buffer: {} })),
  });
  const uniforms = [scene.clipFromWorld, new Float32Array(16)].map((data) =>
    upload(GPUBufferUsage.UNIFORM, data),
  );
  const entries = uniforms.map((buffer, binding) => ({ binding, resource: { buffer } }));
  const group = device.createBindGroup({ layout, entries });
  const depth = device.createTexture({
    format: 'depth32float',
    size: [target.width, target.height],
    usage: GPUTextureUsage.RENDER_ATTACHMENT,
  });

  const drawMesh = (pass: GPURenderPassEncoder, index: number): void => {
    pass.setVertexBuffer(0, meshes[index].positions);
    pass.setIndexBuffer(meshes[index].indices, 'uint32');
    pass.drawIndexed(meshes[index].indices.size / 4);
  };

  const createPipeline = (
    code: string,
    bindGroupLayouts: GPUBindGroupLayout[],
    constants: Record<string, number>,
  ) => {
    const module = device.createShaderModule({ code });
    return device.createRenderPipelineAsync({
      layout: device.createPipelineLayout({ bindGroupLayouts }),
      vertex: { module, buffers },
      fragment: { module, constants, targets: [{ format: target.format }] },
      primitive: { cullMode: 'back' },
      depthStencil: { format: depth.format, depthWriteEnabled: true, depthCompare: 'less' },
    });
  };

  const draw = (bind: (pass: GPURenderPassEncoder) => void): void => {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
      depthStencilAttachment: {
        view: depth.createView(),
        depthClearValue: 1,
        depthLoadOp: 'clear',
        depthStoreOp: 'discard',
      },
    });
    pass.setBindGroup(0, group);
    bind(pass);
    meshes.forEach((_, index) => drawMesh(pass, index));
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
  return { layout, projectionBuffer: uniforms[1], createPipeline, drawMesh, draw };
}

export async function start(
  device: GPUDevice,
  target: GPUTexture,
  scene: Scene,
  options: ShadowOptions,
) {
  const host = createHost(device, target, scene);

  const shadows = await createShadows(device, options);
  const { planner } = shadows;
  const light = planner.addLight(scene.light(planner));
  const meshOf: number[] = [];
  for (const [i, { positions, indices }] of scene.meshes.entries()) {
    const mesh = await planner.addMeshAsync({ positions, indices });
    meshOf[planner.addCaster({}, { mesh }).index] = i;
  }
  const code = shadows.wgsl + vertexWgsl + fragmentWgsl;
  const layouts = [host.layout, shadows.layout];
  const pipeline = await host.createPipeline(code, layouts, { light: light.index });

  const casterPipeline = (cullMode: GPUCullMode) =>
    device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [shadows.casterLayout] }),
      vertex: { module: device.createShaderModule({ code: vertexWgsl }), buffers },
      primitive: { cullMode },
      depthStencil: shadows.casterDepthStencil,
    });
  const byCull: Partial<Record<GPUCullMode, GPURenderPipeline>> = {};
  const drawCasters: DrawCasters = (pass, { cull, casters, casterCount }) => {
    pass.setPipeline((byCull[cull] ??= casterPipeline(cull)));
    for (let i = 0; i < casterCount; ++i) host.drawMesh(pass, meshOf[casters[i].index]);
  };

  const frame = { cameras: [scene.camera] };
  function drawFrame(): void {
    shadows.update(frame, drawCasters);
    device.queue.writeBuffer(host.projectionBuffer, 0, shadows.projection());
    host.draw((pass) => {
      pass.setPipeline(pipeline);
      pass.setBindGroup(1, shadows.bindGroup);
    });
  }
  return { shadows, drawFrame };
}
