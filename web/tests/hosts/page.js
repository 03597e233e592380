// Drives the two examples.
import { WebIO } from '@gltf-transform/core';
import { KHRLightsPunctual } from '@gltf-transform/extensions';
import { mat4d, vec3d } from 'wgpu-matrix';

import * as webgl2 from '../../examples/webgl2.ts';
import * as webgpu from '../../examples/webgpu.ts';
import { terrain } from '../harness/shapes.js';

const [width, height] = [256, 144];

function lightOf(node) {
  const light = node.getExtension('KHR_lights_punctual');
  const world = node.getWorldMatrix();
  const direction = world.slice(8, 11).map((n) => -n);
  if (light.getType() === 'directional') return { direction };
  const lamp = {
    type: light.getType(),
    position: world.slice(12, 15),
    range: light.getRange() ?? Infinity,
  };
  return lamp.type === 'point'
    ? lamp
    : { ...lamp, direction, coneAngle: 2 * light.getOuterConeAngle() };
}

/** One of the shared cases that is neither posed nor cut out. */
async function loadCase(name, api, { preset, quality, ...changes } = {}) {
  const io = new WebIO().registerExtensions([KHRLightsPunctual]);
  const nodes = (await io.read(`/data/cases/${name}.glb`)).getRoot().listNodes();
  const meshes = nodes.flatMap((node) =>
    (node.getMesh()?.listPrimitives() ?? []).map((primitive) => {
      const positions = primitive.getAttribute('POSITION').getArray().slice();
      const world = node.getWorldMatrix();
      for (let at = 0; at < positions.length; at += 3) {
        positions.set(vec3d.transformMat4(positions.subarray(at, at + 3), world), at);
      }
      return { positions, indices: new Uint32Array(primitive.getIndices().getArray()) };
    }),
  );

  const viewer = nodes.find((node) => node.getCamera());
  const lens = viewer.getCamera();
  const view = mat4d.inverse(viewer.getWorldMatrix());
  const projection = mat4d.perspective(
    lens.getYFov(),
    width / height,
    lens.getZNear(),
    lens.getZFar(),
  );
  if (api === 'webgl2') {
    for (let at = 2; at < 16; at += 4) projection[at] = 2 * projection[at] - projection[at + 1];
  }
  const options = lightOf(nodes.find((node) => node.getExtension('KHR_lights_punctual')));
  return {
    meshes,
    light(planner) {
      if (preset) return planner.withPreset(options, preset);
      return quality ? planner.withQuality(options, quality) : { ...options, ...changes };
    },
    camera: { view, projection, width, height },
    clipFromWorld: new Float32Array(mat4d.multiply(projection, view)),
  };
}

const requestDevice = async () => (await navigator.gpu.requestAdapter()).requestDevice();
const redOf = (rgba) => rgba.filter((_, i) => i % 4 === 0);

/** Each gives the example's result, and `read()` for its mask. */
const hosts = {
  async webgpu(scene, options) {
    const device = await requestDevice();
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const texture = device.createTexture({ format: 'rgba8unorm', size: [width, height], usage });
    async function read() {
      const { COPY_DST, MAP_READ } = GPUBufferUsage;
      const buffer = device.createBuffer({ size: 4 * width * height, usage: COPY_DST | MAP_READ });
      const encoder = device.createCommandEncoder();
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * width }, [width, height]);
      device.queue.submit([encoder.finish()]);
      await buffer.mapAsync(GPUMapMode.READ);
      return [...redOf(new Uint8Array(buffer.getMappedRange()))];
    }
    return { ...(await webgpu.start(device, texture, scene, options)), device, read };
  },

  async webgl2(scene, options) {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const gl = canvas.getContext('webgl2', { antialias: false });
    function read() {
      const rgba = new Uint8Array(4 * width * height);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
      const red = redOf(rgba);
      return Array.from(
        red,
        (_, i) => red[(height - 1 - Math.floor(i / width)) * width + (i % width)],
      );
    }
    return { ...(await webgl2.start(gl, scene, options)), gl, read };
  },
};

async function open(api, name, options, light) {
  const host = await hosts[api](await loadCase(name, api, light), options);
  host.draw = () => (host.drawFrame(), host.read());
  return host;
}

export async function mask(api, name, options, light) {
  const host = await open(api, name, options, light);
  const values = await host.draw();
  host.shadows.dispose();
  return { width, height, values };
}

const differing = (a, b) => a.filter((value, i) => value !== b[i]).length;
const roofAt = (height) => mat4d.scale(mat4d.translation([0, height, 0]), [30, 1, 30]);

/** A large roof comes, which makes the rays' buffer grow; then it goes. Counts changed pixels. */
export async function growth(api) {
  const host = await open(api, 'thin_contact', { filters: ['hard'] }, { filter: { kind: 'hard' } });
  const { planner } = host.shadows;
  const before = await host.draw();
  const mesh = await planner.addMeshAsync(terrain(200), { onProgress: host.drawFrame });
  const unused = differing(before, await host.draw());
  const roof = planner.addCaster({ transform: roofAt(5) }, { mesh });
  const litUnderRoof = (await host.draw()).filter((value) => value > 0).length;
  planner.moveCaster(roof, roofAt(-5));
  const beneath = differing(before, await host.draw());
  planner.removeCaster(roof);
  planner.removeMesh(mesh);
  const lit = before.filter((value) => value > 0).length;
  return { lit, unused, litUnderRoof, beneath, removed: differing(before, await host.draw()) };
}

/** The host's drawing throws in one frame. Counts the pixels in which the next is wrong. */
export async function failedFrame(api) {
  const host = await open(api, 'thin_contact', { methods: ['atlas'], memoryBudget: 8 << 20 });
  const before = await host.draw();
  const { camera } = await loadCase('thin_contact', api);
  host.shadows.planner.invalidate();
  let message;
  try {
    host.shadows.update({ cameras: [camera] }, () => {
      throw new Error('no pipeline yet');
    });
  } catch (error) {
    message = error.message;
  }
  return { message, differing: differing(before, await host.draw()) };
}

export async function lostContext(method) {
  const host = await open('webgl2', 'thin_contact', { methods: [method], memoryBudget: 8 << 20 });
  const before = await host.draw();
  const control = host.gl.getExtension('WEBGL_lose_context');
  const next = (name) =>
    new Promise((resolve) =>
      host.gl.canvas.addEventListener(name, (event) => {
        event.preventDefault();
        setTimeout(resolve);
      }),
    );
  control.loseContext();
  await next('webglcontextlost');
  host.drawFrame();
  control.restoreContext();
  await next('webglcontextrestored');
  host.drawFrame = host.createGpuObjects();
  return differing(before, await host.draw());
}

/** The uploads and the views drawn, in the first frame and in the first on a new device. */
export async function lostDevice() {
  const options = { methods: ['rays', 'atlas'], memoryBudget: 8 << 20 };
  const { camera, meshes } = await loadCase('thin_contact', 'webgpu');
  const { createShadows } = await import('gnomon-shadows/webgpu');
  const device = await requestDevice();
  const shadows = await createShadows(device, options);
  const { planner } = shadows;
  for (const method of options.methods) planner.addLight({ method });
  for (const data of meshes) planner.addCaster({}, { mesh: planner.addMesh(data) });
  const work = () => {
    shadows.update({ cameras: [camera] }, () => {});
    const { bytesUploaded, viewsDrawn } = planner.stats();
    return { bytesUploaded, viewsDrawn };
  };
  const first = work();
  device.destroy();
  const next = await requestDevice();
  await shadows.restore(next);
  const restored = work();
  await next.queue.onSubmittedWorkDone();
  return { first, restored };
}

/** An update under state that is unkind to it: what of that state changed, and of the picture. */
export async function foreignState() {
  const options = { methods: ['rays', 'atlas'], memoryBudget: 8 << 20 };
  const results = [];
  for (const light of [{ method: 'rays' }, { filter: { kind: 'esm' }, resolution: 128 }]) {
    const host = await open('webgl2', 'thin_contact', options, light);
    const { gl } = host;
    const before = await host.draw();
    const { camera } = await loadCase('thin_contact', 'webgl2');
    const switches = ['RASTERIZER_DISCARD', 'POLYGON_OFFSET_FILL', 'SCISSOR_TEST', 'BLEND'];
    const set = (odd) => {
      for (const name of switches) gl[odd ? 'enable' : 'disable'](gl[name]);
      gl.depthMask(!odd);
      gl.polygonOffset(50, 5000);
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, odd);
      gl.pixelStorei(gl.UNPACK_ROW_LENGTH, odd ? 7 : 0);
      gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, odd ? gl.createBuffer() : null);
      gl.activeTexture(gl.TEXTURE3);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    };
    const names =
      `${switches.join(' ')} DEPTH_TEST CULL_FACE CULL_FACE_MODE DEPTH_FUNC DEPTH_WRITEMASK
      VIEWPORT SCISSOR_BOX ACTIVE_TEXTURE TEXTURE_BINDING_2D CURRENT_PROGRAM VERTEX_ARRAY_BINDING
      DRAW_FRAMEBUFFER_BINDING READ_FRAMEBUFFER_BINDING UNIFORM_BUFFER_BINDING UNPACK_FLIP_Y_WEBGL
      UNPACK_ROW_LENGTH PIXEL_UNPACK_BUFFER_BINDING`.split(/\s+/);
    const state = () =>
      names
        .map((name) => gl.getParameter(gl[name]))
        .map((value) => (value?.length ? value.join() : value));

    // The example's own update runs under the odd state, with its main pass held back.
    set(true);
    const expected = state();
    const { update } = host.shadows;
    let changed;
    host.shadows.planner.invalidate();
    host.shadows.update = (_, drawCasters) => {
      update.call(host.shadows, { cameras: [camera] }, drawCasters);
      changed = names.filter((_, i) => state()[i] !== expected[i]);
      set(false);
    };
    results.push({ differing: differing(before, await host.draw()), changed });
  }
  return results;
}
