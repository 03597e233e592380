// One measurement of one scene, with three.js's own shadows or ours, in a page of its own.
import { addShadows } from 'gnomon-shadows/three';
import * as THREE from 'three';

import { heldBytes, maskOf } from '../tests/engines/pages/common.js';
import { loadCase } from '../tests/engines/pages/three_cases.js';
import { draw, makeRenderer, Yard } from '../tests/engines/pages/three_rig.js';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** One frame to the canvas, waited for. */
function frameMs(renderer, scene, camera) {
  const gl = renderer.getContext();
  const start = performance.now();
  renderer.render(scene, camera);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return performance.now() - start;
}

/** As a careful user would: one map of 2048 fitted to the scene, or 1024 for a cube's face. Gives its bytes. */
function fitMap(light, scene) {
  const { shadow } = light;
  const size = light.isPointLight ? 1024 : 2048;
  shadow.mapSize.set(size, size);
  const { center, radius } = new THREE.Box3()
    .setFromObject(scene, true)
    .getBoundingSphere(new THREE.Sphere());
  const at = light.getWorldPosition(new THREE.Vector3());
  const far = at.distanceTo(center) + radius;
  if (light.isDirectionalLight) {
    const back = at.sub(light.target.getWorldPosition(new THREE.Vector3())).setLength(radius);
    scene.add(light, light.target);
    light.position.copy(center).add(back);
    light.target.position.copy(center);
    Object.assign(shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: 0,
      far: 2 * radius,
    });
  } else {
    Object.assign(shadow.camera, { near: far / 1000, far });
  }
  shadow.normalBias = (light.isDirectionalLight ? 2 : 1) * (radius / size);
  // Depth, and the colour that goes with it.
  return 8 * size * size * (light.isPointLight ? 6 : 1);
}

/** `quality` is ours, or null for the engine's own shadows, whose maps are drawn in every frame. */
export async function measure(url, time, width, height, quality, frames) {
  const renderer = await makeRenderer('WebGLRenderer', width, height);
  renderer.shadowMap.enabled = true;
  const { scene, camera, light } = await loadCase(url, time, width / height);
  const mapBytes = fitMap(light, scene);
  const before = await heldBytes();

  // The page is blocked for as long as this timer cannot run.
  let last = performance.now();
  let blockMs = 0;
  const tick = () => {
    blockMs = Math.max(blockMs, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(tick);
  const start = performance.now();
  const shadows = quality && (await addShadows(renderer, scene, { quality }));
  clearInterval(timer);
  tick();
  const addBlockMs = blockMs;
  renderer.render(scene, camera);
  tick();
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  const firstMs = performance.now() - start;

  const workBefore = await globalThis.browserCpuMs();
  const times = Array.from({ length: frames }, () => frameMs(renderer, scene, camera));
  const workMs = ((await globalThis.browserCpuMs()) - workBefore) / frames;
  const cpuBytes = (await heldBytes()) - before;
  const gpuBytes = shadows ? shadows.report.gpuBytes : mapBytes;
  const shadowed = await draw(renderer, scene, camera);
  light.shadow.intensity = 0;
  const mask = maskOf(shadowed, await draw(renderer, scene, camera), width, height);
  return { frameMs: median(times), workMs, firstMs, blockMs, addBlockMs, cpuBytes, gpuBytes, mask };
}

/** The CPU time to the first picture under this many spot lights, which is nearly all compiling. */
export async function compileMs(kind, count, quality) {
  const renderer = await makeRenderer(kind, 16, 16);
  const yard = await Yard.open(renderer, { quality }, (yard) => {
    yard.tile(2, 0);
    yard.scene.remove(yard.sun);
    yard.floor.material = new THREE.MeshStandardMaterial();
    // Keeps the browser from finding the program in its cache.
    yard.floor.material.defines.SALT = Math.random();
    for (let i = 0; i < count; i++) {
      const spot = Object.assign(new THREE.SpotLight(), { castShadow: true });
      spot.position.set(i - 4, 5, 1);
      yard.scene.add(spot);
    }
  });
  const start = await globalThis.browserCpuMs();
  await yard.look();
  return (await globalThis.browserCpuMs()) - start;
}
