import type { Engine, InternalTexture, Light, Scene, WebGPUEngine } from '@babylonjs/core';

import {
  changedEngine,
  checkOptions,
  type ShadowOptions,
  type Shadows,
  withoutShadows,
} from '../engine/api.js';
import { claim } from '../engine/claim.js';
import { GlRayTexture, GpuRayTexture, type RayTexture } from '../engine/ray_texture.js';
import { Session } from '../engine/session.js';
import { dataTextureWidth } from '../core/plan.js';
import { Edits } from './edits.js';
import { SceneFollower } from './follower.js';
import { Materials } from './materials.js';

export type { Level, LightSize, Quality, Report, ShadowOptions, Shadows } from '../engine/api.js';

const versions = 'Babylon.js 9.37';
const nearestSampling = 1;
const rgbaIntegerFormat = 11;
const unsignedIntegerType = 7;
/** A scene may hold something that never loads. */
const longestWaitMs = 30_000;

/**
 * Gives a scene exact shadows. Its shadow generators say which lights and meshes cast, and
 * `receiveShadows` which receive, as before. In a scene with no generator, all cast.
 */
export async function addShadows(
  scene: Scene,
  options: ShadowOptions<Light> = {},
): Promise<Shadows<Light>> {
  if (typeof scene?.getEngine !== 'function' || !scene.lights) {
    throw new TypeError('gnomon: addShadows takes a Babylon.js scene');
  }
  checkOptions(options);
  const engine = scene.getEngine();
  if (!engine.isWebGPU && (engine as Engine).webGLVersion < 2) {
    return withoutShadows("gnomon: rays need WebGL 2 or WebGPU, so the engine's shadows stay on.");
  }
  if (scene.frameGraph) {
    return withoutShadows(
      "gnomon: a frame graph draws this scene, so the engine's shadows stay on.",
    );
  }

  const edits = new Edits();
  const follower = new SceneFollower(scene, edits);
  const texture = rayTexture(scene, (words) => {
    release(materials.words);
    materials.words = words;
  });
  const session = await Session.create(follower, texture, options);
  claim(engine, scene, session);
  edits.watch(engine, session.hooks);
  const materials: Materials = new Materials(scene, session, follower, (missing) => {
    // Not in the midst of the engine's own work.
    queueMicrotask(() => session.giveUp(changedEngine(missing, versions)));
  });
  session.hooks.onUndo(() => release(materials.words));
  session.engineReady = () => {
    materials.update();
    return whenReady(scene);
  };
  followFrames(scene, session, materials);
  await session.ready();
  return session;
}

/** The engine submits a frame's cameras together, so they share one plan. */
function followFrames(scene: Scene, session: Session<Light>, materials: Materials): void {
  let frame = -1;
  const observers = [
    scene.onBeforeRenderTargetsRenderObservable.add(() => {
      const camera = scene.activeCameras?.[0] ?? scene.activeCamera;
      if (frame === scene.getFrameId() || !camera) return;
      frame = scene.getFrameId();
      session.update(scene, camera.getWorldMatrix().m, camera.getProjectionMatrix().m, camera.minZ);
      materials.update();
    }),
    scene.getEngine().onContextRestoredObservable.add(() => session.restore()),
    scene.onDisposeObservable.add(() => session.dispose()),
  ];
  session.hooks.onUndo(() => observers.forEach((observer) => observer.remove()));
  session.redraw = () => {
    const engine = scene.getEngine();
    if (frame < 0) return;
    if (engine.activeRenderLoops.length > 0 || engine.scenes.length > 1 || !scene.activeCamera)
      return;
    engine.beginFrame();
    scene.render(false, true);
    engine.endFrame();
  };
}

function whenReady(scene: Scene): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, longestWaitMs);
    scene.executeWhenReady(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

function rayTexture(scene: Scene, onWords: (words: InternalTexture) => void): RayTexture {
  const engine = scene.getEngine();
  const describe = (words: InternalTexture): InternalTexture =>
    Object.assign(words, {
      format: rgbaIntegerFormat,
      type: unsignedIntegerType,
      samplingMode: nearestSampling,
    });
  if (!engine.isWebGPU) {
    const gl = engine as Engine;
    return new GlRayTexture(gl._gl, (made, height) =>
      onWords(
        describe(gl.wrapWebGLTexture(made, false, nearestSampling, dataTextureWidth, height)),
      ),
    );
  }
  const gpu = engine as WebGPUEngine;
  return new GpuRayTexture(
    () => gpu._device,
    (made) => {
      const words = describe(gpu.wrapWebGPUTexture(made));
      Object.assign(words._hardwareTexture as object, { view: made.createView() });
      onWords(words);
    },
  );
}

/** Takes a wrapper out of the engine's list. The texture in it is ours to destroy. */
function release(words: InternalTexture | null): void {
  const textures = words?.getEngine().getLoadedTexturesCache() ?? [];
  if (words && textures.includes(words)) textures.splice(textures.indexOf(words), 1);
}
