// addShadows for WebGPURenderer, on either of its back ends.
import type {
  Camera,
  Light,
  Material,
  Object3D,
  PerspectiveCamera,
  Scene,
  Vector4,
  WebGLRenderer,
} from 'three';
import {
  ExternalTexture,
  LightsNode,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  NearestFilter,
  NoBlending,
  OrthographicCamera,
  PlaneGeometry,
  type Renderer,
  RGBAIntegerFormat,
  SRGBColorSpace,
  UnsignedIntType,
  WebGLRenderTarget,
} from 'three/webgpu';

import { changedEngine, type ShadowOptions, type Shadows, withoutShadows } from '../engine/api.js';
import { GlRayTexture, GpuRayTexture } from '../engine/ray_texture.js';
import { Session } from '../engine/session.js';
import { reverseDepth, writeProjection } from '../core/view.js';
import { dataTextureWidth } from '../core/plan.js';
import { claim } from '../engine/claim.js';
import { decoder } from './decoder.js';
import { SceneFollower } from './follower.js';
import { MapKeeper } from './maps.js';
import { hookLights, type Inputs, missingHook } from './node_lights.js';
import { Repeater } from './repeater.js';
import { versions } from './versions.js';

interface RenderContext {
  camera: Camera;
  viewportValue: Vector4;
}

interface Backend {
  device?: GPUDevice;
  gl?: WebGL2RenderingContext;
  beginRender(context: RenderContext): void;
}

interface Nodes {
  needsRefresh(renderObject: object): number;
}

const fullRefresh = 2;
const nodesOf = (renderer: Renderer): Nodes => Reflect.get(renderer, '_nodes') as Nodes;

function missingPart(renderer: Renderer): string | null {
  if (!('beginRender' in renderer.backend)) return 'Backend.beginRender';
  if (typeof nodesOf(renderer)?.needsRefresh !== 'function') return 'NodeManager.needsRefresh';
  return missingHook(LightsNode.prototype);
}

function wordsTexture(source: WebGLTexture | GPUTexture | null, height: number): ExternalTexture {
  return Object.assign(new ExternalTexture(source), {
    image: { width: dataTextureWidth, height },
    format: RGBAIntegerFormat,
    type: UnsignedIntType,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
    generateMipmaps: false,
    flipY: false,
  });
}

export async function attach(
  renderer: Renderer,
  scene: Object3D,
  options: ShadowOptions<Light>,
): Promise<Shadows<Light>> {
  await renderer.init();
  const backend = renderer.backend as unknown as Backend;
  const missing = missingPart(renderer);
  if (missing) {
    renderer.shadowMap.enabled = true;
    return withoutShadows(changedEngine(missing, versions));
  }

  const inputs: Inputs = {
    words: wordsTexture(null, 1),
    view: new Matrix4(),
    language: backend.gl ? 'essl300' : 'wgsl',
  };
  const onTexture = (made: WebGLTexture | GPUTexture, height: number): void => {
    inputs.words.dispose();
    inputs.words = wordsTexture(made, height);
  };
  const texture = backend.gl
    ? new GlRayTexture(backend.gl, onTexture)
    : new GpuRayTexture(() => backend.device as GPUDevice, onTexture);
  const readBack = async (target: WebGLRenderTarget): Promise<Uint8Array> =>
    (await renderer.readRenderTargetPixelsAsync(
      target,
      0,
      0,
      target.width,
      target.height,
    )) as Uint8Array;
  const classes = {
    Mesh,
    MeshBasicMaterial,
    NoBlending,
    OrthographicCamera,
    PlaneGeometry,
    SRGBColorSpace,
    WebGLRenderTarget,
  };
  const decode = decoder(classes, renderer as unknown as WebGLRenderer, readBack, !backend.gl);
  const follower = new SceneFollower(scene, { decode, flipsBitmaps: !backend.gl }, true);
  const session = await Session.create(follower, texture, options);
  claim(renderer, scene, session);
  await session.ready();
  if (!session.disposed) install(renderer, scene, session, follower, inputs);
  return session;
}

const isShadowPass = (scene: Object3D): boolean =>
  !!(scene as Scene).overrideMaterial &&
  !!Reflect.get((scene as Scene).overrideMaterial as Material, 'isShadowPassMaterial');

function install(
  renderer: Renderer,
  scene: Object3D,
  session: Session<Light>,
  follower: SceneFollower,
  inputs: Inputs,
): void {
  const { hooks } = session;
  const backend = renderer.backend as unknown as Backend;
  const maps = new MapKeeper(renderer, scene, session);
  const repeater = new Repeater(renderer, scene);
  // One for each depth at which drawings of our scene nest.
  const views = [inputs.view];
  let depth = 0;
  let allDepth = 0;
  let beginning = false;

  // Every render object's cache key holds this node's version.
  const rebuild = (): void => void (renderer.contextNode.needsUpdate = true);
  rebuild();
  session.onVariant = rebuild;
  session.redraw = repeater.repeat;
  hooks.onUndo(() => {
    inputs.words.dispose();
    rebuild();
  });
  hookLights(renderer, scene, session, inputs);

  // The renderer skips the bindings of an object that looks unchanged, though our texture has grown.
  const bound = new WeakMap<object, ExternalTexture>();
  const nodes = nodesOf(renderer);
  hooks.wrap(nodes, 'needsRefresh', (inner) => (renderObject) => {
    const refresh = inner.call(nodes, renderObject);
    if (bound.get(renderObject) === inputs.words) return refresh;
    bound.set(renderObject, inputs.words);
    return fullRefresh;
  });

  hooks.wrap(renderer, 'render', (inner) => (drawn, camera) => {
    const ours = drawn === scene && !isShadowPass(scene);
    if (allDepth++ === 0) repeater.record(drawn, camera);
    if (ours) inputs.view = views[depth++] ??= new Matrix4();
    beginning = ours;
    try {
      return inner.call(renderer, drawn, camera);
    } finally {
      allDepth--;
      if (ours) inputs.view = views[Math.max(--depth - 1, 0)];
    }
  });

  // The first call after the renderer has every matrix and the viewport, and before any draw.
  hooks.wrap(backend, 'beginRender', (inner) => (context) => {
    const { camera, viewportValue } = context;
    if (beginning && depth === 1 && renderer.shadowMap.enabled) {
      follower.cameraLayers = camera.layers.mask;
      const { near } = camera as PerspectiveCamera;
      session.update(camera, camera.matrixWorld.elements, camera.projectionMatrix.elements, near);
      maps.update();
    }
    if (beginning) writeView(inputs.view.elements, camera, viewportValue, session.origin);
    beginning = false;
    inner.call(backend, context);
  });

  hooks.wrap(
    renderer,
    'renderObject',
    (inner) =>
      function (object, drawn) {
        if (drawn === scene && isShadowPass(scene) && !session.inMaps(object)) return;
        // eslint-disable-next-line prefer-rest-params -- a rest array would be garbage in every draw
        Reflect.apply(inner, renderer, arguments);
      },
  );
}

const downward = { x: 0, y: 0, width: 0, height: 0 };

function writeView(out: number[], camera: Camera, viewport: Vector4, origin: Float64Array): void {
  downward.x = viewport.x;
  downward.y = viewport.y + viewport.height;
  downward.width = viewport.width;
  downward.height = -viewport.height;
  writeProjection(
    out,
    camera.matrixWorldInverse.elements,
    camera.projectionMatrix.elements,
    downward,
    origin,
  );
  if (camera.reversedDepth) reverseDepth(out);
  // Each of its cameras has another projection. With none, the shader leaves positions as they are.
  if ('isArrayCamera' in camera) out.fill(0, 0, 12);
}
