// addShadows for WebGLRenderer.
import {
  type Camera,
  ExternalTexture,
  type IUniform,
  type Light,
  type Material,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  NoBlending,
  type Object3D,
  OrthographicCamera,
  type PerspectiveCamera,
  PlaneGeometry,
  type ShaderMaterial,
  SRGBColorSpace,
  Vector4,
  type WebGLProgramParametersWithUniforms,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';

import { changedEngine, type ShadowOptions, type Shadows, withoutShadows } from '../engine/api.js';
import { GlRayTexture } from '../engine/ray_texture.js';
import { Session } from '../engine/session.js';
import { reverseDepth, writeProjection } from '../core/view.js';
import { claim } from '../engine/claim.js';
import { decoder } from './decoder.js';
import { type CastingLight, SceneFollower } from './follower.js';
import { MapKeeper } from './maps.js';
import { Repeater } from './repeater.js';
import { versions } from './versions.js';
import { activate, type Patcher, unwatch, watch } from './webgl_materials.js';
import { lightTypes, missingText, patch, readsShadows } from './webgl_text.js';

// Shared by all scenes, as a material may be, and set before each draw.
const uniforms = {
  gnomonWords: { value: null as ExternalTexture | null },
  gnomonFromView: { value: new Matrix4() },
  gnomonView: { value: new Matrix4() },
  gnomonLights: { value: [] as number[] },
  gnomonLightCount: { value: 0 },
  gnomonMaps: { value: false },
};

/** Out of sight of a ShaderMaterial's `clone` and `toJSON`. */
function addUniforms(to: Record<string, IUniform> | undefined): void {
  if (!to || 'gnomonWords' in to) return;
  for (const [name, value] of Object.entries(uniforms)) {
    Object.defineProperty(to, name, { value, configurable: true, writable: true });
  }
}

function slotType(light: CastingLight): (typeof lightTypes)[number] | null {
  if (light.isSunLight) return 'sun';
  if (light.isDirectionalLight) return 'directional';
  if (light.isSpotLight) return 'spot';
  if (light.isRectAreaLight) return 'rect';
  return light.isPointLight ? 'point' : null;
}

const isLit = (material: Material): boolean =>
  'isMeshStandardMaterial' in material ||
  'isMeshLambertMaterial' in material ||
  'isMeshPhongMaterial' in material ||
  'isMeshToonMaterial' in material ||
  'isShadowMaterial' in material ||
  ((material as ShaderMaterial).lights === true && !('isRawShaderMaterial' in material));

export async function attach(
  renderer: WebGLRenderer,
  scene: Object3D,
  options: ShadowOptions<Light>,
): Promise<Shadows<Light>> {
  const missing = missingText();
  if (missing) {
    renderer.shadowMap.enabled = true;
    return withoutShadows(changedEngine(missing, versions));
  }

  const words = new ExternalTexture();
  const texture = new GlRayTexture(renderer.getContext() as WebGL2RenderingContext, (made) => {
    words.sourceTexture = made;
  });
  const readBack = async (target: WebGLRenderTarget): Promise<Uint8Array> => {
    const { width, height } = target;
    const rows = new Uint8Array(4 * width * height);
    await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height, rows);
    return rows;
  };
  const classes = {
    Mesh,
    MeshBasicMaterial,
    NoBlending,
    OrthographicCamera,
    PlaneGeometry,
    SRGBColorSpace,
    WebGLRenderTarget,
  };
  const reader = { decode: decoder(classes, renderer, readBack, false), flipsBitmaps: false };
  const follower = new SceneFollower(scene, reader, false);
  const session = await Session.create(follower, texture, options);
  claim(renderer, scene, session);
  await session.ready();
  if (!session.disposed) new Adapter(renderer, scene, session, follower, words).install();
  return session;
}

/** One call of `render` for our scene. Mirrors and the like make them nest. */
interface Drawing {
  /** The planner's index for each of the shader's slots. */
  readonly lights: number[];
  lightCount: number;
  /** Whose matrices the uniforms hold. */
  camera: Camera | null;
  readonly viewport: Vector4;
}

const viewport = new Vector4();

class Adapter implements Patcher {
  private readonly drawings: Drawing[] = [];
  private depth = 0;
  private allDepth = 0;
  private inShadowPass = false;
  /** The variant that each was last drawn with. */
  private readonly materials = new WeakMap<Material, object>();
  private readonly watched = new Set<WeakRef<Material>>();
  private readonly forget = new FinalizationRegistry<WeakRef<Material>>((ref) =>
    this.watched.delete(ref),
  );
  private readonly maps: MapKeeper;
  private readonly repeater: Repeater;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly scene: Object3D,
    private readonly session: Session<Light>,
    private readonly follower: SceneFollower,
    private readonly words: ExternalTexture,
  ) {
    this.maps = new MapKeeper(renderer, scene, session);
    this.repeater = new Repeater(renderer, scene);
  }

  install(): void {
    const { renderer, session } = this;
    const { hooks } = session;
    session.redraw = this.repeater.repeat;
    hooks.wrap(renderer, 'render', (inner) => (scene, camera) => this.render(inner, scene, camera));
    hooks.wrap(renderer, 'compile', (inner) => (object, camera, targetScene) => {
      if ((targetScene ?? object) !== this.scene)
        return inner.call(renderer, object, camera, targetScene);
      object.traverse((child) =>
        [(child as Mesh).material ?? []].flat().forEach((material) => this.prepare(material)),
      );
      const before = activate(this);
      try {
        return inner.call(renderer, object, camera, targetScene);
      } finally {
        activate(before);
      }
    });
    hooks.wrap(
      renderer,
      'renderBufferDirect',
      (inner) => (camera, scene, geometry, material, object, group) => {
        // A variance map's blur is drawn here too, from a mesh with no parent.
        if (this.inShadowPass && object.parent && !session.inMaps(object)) return;
        const ours = scene === this.scene || (this.depth > 0 && !('isScene' in this.scene));
        if (!ours || this.inShadowPass || this.depth === 0 || !this.prepare(material)) {
          return inner.call(renderer, camera, scene, geometry, material, object, group);
        }
        this.setUniforms(camera);
        const before = activate(this);
        try {
          inner.call(renderer, camera, scene, geometry, material, object, group);
        } finally {
          activate(before);
        }
      },
    );
    this.hookShadowPass();

    // The renderer listened first, and has made its parts anew.
    const restore = (): void => {
      this.hookShadowPass();
      session.restore();
    };
    renderer.domElement.addEventListener('webglcontextrestored', restore);
    hooks.onUndo(() => {
      renderer.domElement.removeEventListener('webglcontextrestored', restore);
      if (uniforms.gnomonWords.value === this.words) uniforms.gnomonWords.value = null;
      renderer.properties.remove(this.words);
      for (const ref of this.watched) {
        const material = ref.deref();
        if (!material) continue;
        unwatch(material, this);
        // Frees our programs. The next draw compiles the engine's own.
        material.dispose();
      }
      this.watched.clear();
    });
  }

  key(material: Material): string {
    // All of a material's programs share the uniforms of the last, which may not have been ours.
    addUniforms((this.renderer.properties.get(material) as Partial<ShaderMaterial>).uniforms);
    return `gnomon${this.session.variant.key}`;
  }

  patch(parameters: WebGLProgramParametersWithUniforms): void {
    const counts = {
      point: parameters.numPointLightShadows,
      spot: parameters.numSpotLightShadows,
      sun: (parameters as { numSunLightShadows?: number }).numSunLightShadows ?? 0,
      directional: parameters.numDirLightShadows,
      rect: parameters.numRectAreaLights,
    };
    const lit = parameters.shadowMapEnabled && Object.values(counts).some((count) => count > 0);
    if (!lit || !readsShadows(parameters)) return;
    patch(parameters, counts, this.session.text('essl300'), this.session.variant.maps);
    addUniforms(parameters.uniforms);
  }

  private render(inner: WebGLRenderer['render'], scene: Object3D, camera: Camera): void {
    const ours = scene === this.scene;
    const { inShadowPass } = this;
    if (this.allDepth++ === 0) this.repeater.record(scene, camera);
    if (ours) {
      const drawing = (this.drawings[this.depth++] ??= {
        lights: [],
        lightCount: 0,
        camera: null,
        viewport: new Vector4(),
      });
      drawing.camera = null;
    }
    this.inShadowPass = false;
    try {
      inner.call(this.renderer, scene, camera);
    } finally {
      this.allDepth--;
      this.inShadowPass = inShadowPass;
      if (ours) this.depth--;
      // The uniforms may now hold another view.
      if (this.depth > 0) this.drawings[this.depth - 1].camera = null;
    }
  }

  /** The renderer calls this once it has every matrix and light, and before it draws anything. */
  private hookShadowPass(): void {
    const { session, follower } = this;
    const { shadowMap } = this.renderer;
    session.hooks.wrap(shadowMap, 'render', (inner) => (lights, scene, camera) => {
      if (scene !== this.scene || this.depth === 0)
        return inner.call(shadowMap, lights, scene, camera);
      if (this.depth === 1 && shadowMap.enabled) {
        follower.cameraLayers = camera.layers.mask;
        const { near } = camera as PerspectiveCamera;
        session.update(camera, camera.matrixWorld.elements, camera.projectionMatrix.elements, near);
        this.maps.update();
      }
      this.listLights(lights, this.drawings[this.depth - 1]);
      if (!session.usesMaps) return;
      this.inShadowPass = true;
      const mapped = lights.every(hasMap) ? lights : lights.filter(hasMap);
      inner.call(shadowMap, mapped, scene, camera);
      this.inShadowPass = false;
    });
  }

  /** The renderer keeps the scene's order within each type, but puts lights with a `map` first. */
  private listLights(casting: readonly CastingLight[], drawing: Drawing): void {
    let count = 0;
    for (let type = 0; type < lightTypes.length; type++) {
      for (let round = 0; round < 2; round++) {
        for (let i = 0; i < casting.length; i++) {
          const light = casting[i];
          if (slotType(light) !== lightTypes[type] || !!light.map !== (round === 0)) continue;
          drawing.lights[count++] = this.session.indexOf(light);
        }
      }
    }
    drawing.lightCount = count;
  }

  /** False if the material is not ours to patch. */
  private prepare(material: Material): boolean {
    const { variant } = this.session;
    const drawn = this.materials.get(material);
    if (drawn === variant) return true;
    if (!drawn) {
      if (!isLit(material) || !watch(material, this)) return false;
      const ref = new WeakRef(material);
      this.watched.add(ref);
      this.forget.register(material, ref);
    }
    this.materials.set(material, variant);
    material.needsUpdate = true;
    return true;
  }

  private setUniforms(camera: Camera): void {
    const { session } = this;
    const drawing = this.drawings[this.depth - 1];
    this.renderer.getCurrentViewport(viewport);
    if (drawing.camera === camera && drawing.viewport.equals(viewport)) return;
    drawing.camera = camera;
    drawing.viewport.copy(viewport);

    const view = camera.matrixWorldInverse;
    const fromView = uniforms.gnomonFromView.value.copy(view).invert().elements;
    for (let i = 0; i < 3; i++) fromView[12 + i] -= session.origin[i];
    const projection = uniforms.gnomonView.value.elements;
    writeProjection(
      projection,
      view.elements,
      camera.projectionMatrix.elements,
      viewport,
      session.origin,
    );
    if (camera.reversedDepth) reverseDepth(projection);
    uniforms.gnomonWords.value = this.words;
    uniforms.gnomonLights.value = drawing.lights;
    uniforms.gnomonLightCount.value = session.tracing ? drawing.lightCount : 0;
    uniforms.gnomonMaps.value = session.usesMaps;
  }
}

const hasMap = (light: CastingLight): boolean => !!light.shadow;
