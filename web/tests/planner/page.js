// Frames, large meshes and long runs, through each helper.
import { createPlanner } from 'gnomon-shadows';
import * as webgl2 from 'gnomon-shadows/webgl2';
import * as webgpu from 'gnomon-shadows/webgpu';
import { mat4 } from 'wgpu-matrix';

import { overhead, terrain } from '../harness/shapes.js';

const frame = { cameras: [overhead()] };
const drawNothing = () => {};

/** Counts the objects that `maker` has made by these names, and that are not yet freed. */
function countLive(maker, names, onFree) {
  const live = new Set();
  for (const name of names) {
    const create = maker[`create${name}`].bind(maker);
    maker[`create${name}`] = (...args) => {
      const made = create(...args);
      live.add(made);
      onFree(name, made, (freed) => live.delete(freed));
      return made;
    };
  }
  return live;
}

const apis = {
  async webgpu() {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const live = countLive(device, ['Buffer', 'Texture'], (_, made, forget) => {
      const destroy = made.destroy.bind(made);
      made.destroy = () => (forget(made), destroy());
    });
    const create = (options) => webgpu.createShadows(device, options);
    return { create, live, finish: () => device.queue.onSubmittedWorkDone() };
  },

  async webgl2() {
    const gl = document.createElement('canvas').getContext('webgl2');
    const names = ['Buffer', 'Texture', 'Framebuffer', 'Program', 'VertexArray'];
    const live = countLive(gl, names, (name, _, forget) => {
      const remove = WebGL2RenderingContext.prototype[`delete${name}`];
      gl[`delete${name}`] = (freed) => (forget(freed), remove.call(gl, freed));
    });
    const create = (options) =>
      webgl2.createShadows(gl, {
        conventions: { depthRange: 'zero-to-one' },
        restoresState: false,
        ...options,
      });
    return { create, live, finish: async () => gl.getError() };
  },
};

let step;

/** Sets up frames in which a light and casters move, and a mesh is skinned. */
export async function startMoving(api, method) {
  const shadows =
    api === 'planner'
      ? undefined
      : await (await apis[api]()).create({ methods: [method], memoryBudget: 1 << 20 });
  const planner = shadows?.planner ?? (await createPlanner({ api: 'webgpu', methods: [method] }));
  const options = {
    type: 'spot',
    position: [0.5, 4, 0],
    direction: { x: 0.1, y: -1, z: 0 },
    coneAngle: 1.2,
    resolution: method === 'atlas' ? 32 : 0,
  };
  const light = planner.addLight(options);
  const data = terrain(3);
  const mesh = planner.addMesh(data);
  const casters = [0, 1, 2, 3].map(() => planner.addCaster({}, { mesh }));
  const ones = Array(data.positions.length / 3).fill(1);
  const skin = planner.addSkin({
    positions: data.positions,
    joints: ones.map(() => 0),
    weights: ones,
    influences: 1,
  });
  const [matrix, stats] = [mat4.identity(), planner.stats()];
  step = (count) => {
    matrix[12] = options.position[0] = (count % 100) / 101;
    planner.setLight(light, options);
    for (let i = 1; i < casters.length; ++i) planner.moveCaster(casters[i], matrix);
    planner.setSkinnedPose(casters[0], skin, matrix);
    if (shadows) {
      shadows.update(frame, drawNothing);
    } else {
      const plan = planner.plan(frame);
      for (let i = 0; i < plan.uploadCount; ++i) plan.upload(i);
      for (let i = 0; i < plan.commandCount; ++i) plan.command(i);
      planner.commit();
    }
    planner.stats(stats);
  };
}

export function runFrames(count) {
  for (let i = 0; i < count; ++i) step(i);
}

/** What happened in frames, and between them, while a terrain of this many cells arrived. */
export async function arrival(api, cells) {
  const gpu = await apis[api]();
  const shadows = await gpu.create();
  const { planner } = shadows;
  planner.addLight();
  planner.addCaster({}, { mesh: planner.addMesh(terrain(8)) });
  const data = terrain(cells);
  shadows.update(frame);
  await gpu.finish();

  const seen = { workers: 0, frames: 0, mostUploaded: 0, longestBlockMs: 0, shares: [] };
  const RealWorker = Worker;
  globalThis.Worker = class extends RealWorker {
    constructor(...args) {
      super(...args);
      ++seen.workers;
    }
  };
  let running = true;
  const frames = (async () => {
    while (running) {
      await new Promise(requestAnimationFrame);
      shadows.update(frame);
      ++seen.frames;
      seen.mostUploaded = Math.max(seen.mostUploaded, planner.stats().bytesUploaded);
    }
  })();
  let last = performance.now();
  const watch = setInterval(() => {
    seen.longestBlockMs = Math.max(seen.longestBlockMs, performance.now() - last);
    last = performance.now();
  }, 4);

  const start = performance.mark('arriving').startTime;
  const mesh = await planner.addMeshAsync(data, { onProgress: (share) => seen.shares.push(share) });
  planner.addCaster({}, { mesh });
  for (let i = 0; i < 3; ++i) await new Promise(requestAnimationFrame);
  running = false;
  await frames;
  clearInterval(watch);
  globalThis.Worker = RealWorker;
  const { memoryBytes } = planner;
  const result = { ...seen, ms: performance.now() - start, memoryBytes, ...planner.stats() };
  shadows.dispose();
  return result;
}

export async function withoutBlobWorkers() {
  const policy = Object.assign(document.createElement('meta'), {
    httpEquiv: 'Content-Security-Policy',
    content: "worker-src 'none'",
  });
  document.head.append(policy);
  const planner = await createPlanner();
  const meshes = await Promise.all([2, 3].map((cells) => planner.addMeshAsync(terrain(cells))));
  return meshes.map((mesh) => mesh.vertexCount);
}

async function scriptBytes() {
  for (let i = 0; i < 3; ++i) await globalThis.gc({ type: 'major', execution: 'async' });
  return performance.memory.usedJSHeapSize;
}

/** What is held after a warm-up, in which the scripts are compiled, and after `rounds` more. */
async function heldOver(rounds, round, held) {
  const samples = [];
  const warmUp = 600;
  for (let i = 1; i <= warmUp + rounds; ++i) {
    await round(i);
    if (i === warmUp || i === warmUp + rounds)
      samples.push({ ...held(), scriptBytes: await scriptBytes() });
  }
  return samples;
}

/** Each round adds one of everything, draws, and removes it. */
export async function churn(api, rounds) {
  const gpu = await apis[api]();
  const shadows = await gpu.create({ methods: ['rays', 'atlas'], memoryBudget: 1 << 20 });
  const { planner } = shadows;
  let bufferSize = 0;
  const { plan } = planner;
  planner.plan = (frame) => {
    const made = plan.call(planner, frame);
    bufferSize = made.bufferSize;
    return made;
  };
  async function round(i) {
    const data = terrain(2 + (i % 10));
    const count = data.positions.length / 3;
    data.uvs = new Float32Array(2 * count);
    const mesh = i % 100 ? planner.addMesh(data) : await planner.addMeshAsync(data);
    const alphaMap = planner.addAlphaMap({
      data: new Uint8Array(4096).fill(200),
      width: 64,
      height: 64,
    });
    const skin = planner.addSkin({
      positions: data.positions,
      joints: new Uint8Array(count),
      weights: Array(count).fill(1),
      influences: 1,
    });
    const caster = planner.addCaster({}, { mesh, alphaMap, alphaCutoff: 0.5 });
    planner.setSkinnedPose(caster, skin, mat4.identity());
    const light = planner.addLight({
      type: 'spot',
      position: [0, 4, 0],
      method: i % 50 ? 'rays' : 'atlas',
    });
    shadows.update(frame, drawNothing);
    planner.removeLight(light);
    planner.removeCaster(caster);
    planner.removeSkin(skin);
    planner.removeAlphaMap(alphaMap);
    planner.removeMesh(mesh);
  }
  const samples = await heldOver(rounds, round, () => ({
    wasmBytes: planner.memoryBytes,
    bufferSize,
    gpuObjects: gpu.live.size,
  }));
  shadows.dispose();
  await gpu.finish();
  return { samples, leftOnGpu: gpu.live.size };
}

/** Each round makes a planner, uses it and disposes of it. */
export async function planners(rounds) {
  async function round() {
    const planner = await createPlanner();
    planner.addCaster({}, { mesh: planner.addMesh(terrain(2)) });
    planner.plan(frame);
    planner.dispose();
  }
  return heldOver(rounds, round, () => ({}));
}
