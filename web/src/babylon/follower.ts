// Reads a Babylon.js scene. Shadow generators say which lights and meshes cast; in a scene with
// none, all do.
import type {
  AbstractMesh,
  Light,
  RectAreaLight,
  Scene,
  ShadowGenerator,
  ShadowLight,
  SpotLight,
} from '@babylonjs/core';

import type { Casters } from '../engine/casters.js';
import type { Lights, LightShape } from '../engine/lights.js';
import type { Follower } from '../engine/session.js';
import type { Checksum } from '../engine/stamp.js';
import type { Edits } from './edits.js';
import { Meshes, movesInShader, sourceOf } from './meshes.js';

/** By Light.getTypeID. */
const kinds = ['point', 'sun', 'spot', null, 'rectangle'] as const;
const gltfFalloff = 2;
const standardFalloff = 3;
const allLayers = 0xffffffff;

export function generatorOf(light: Light): ShadowGenerator | null {
  const generator =
    light.getShadowGenerator(light.getScene().activeCamera) ?? light.getShadowGenerator();
  return generator as ShadowGenerator | null;
}

const listOf = (light: Light): AbstractMesh[] | null | undefined =>
  generatorOf(light)?.getShadowMap()?.renderList;
const hasGenerator = (light: Light): boolean => (light.getShadowGenerators()?.size ?? 0) > 0;

export class SceneFollower implements Follower<Light> {
  /** Whether the scene has any shadow generator. */
  hasMaps = false;

  private readonly meshes: Meshes;
  /** Lights whose generators list the same meshes share a layer. */
  private readonly lists: AbstractMesh[][] = [];
  private listCount = 0;
  private readonly layers = new WeakMap<AbstractMesh, { pass: number; mask: number }>();

  constructor(
    private readonly scene: Scene,
    private readonly edits: Edits,
  ) {
    this.meshes = new Meshes(edits);
  }

  /** An area light can have no generator, so it needs none. */
  casts(light: Light): boolean {
    const kind = kinds[light.getTypeID()];
    if (!kind || !light.shadowEnabled || !this.scene.shadowsEnabled) return false;
    return !this.hasMaps || kind === 'rectangle' || !!generatorOf(light);
  }

  refresh(): void {}

  survey(motion: Checksum): boolean {
    const { scene, edits } = this;
    // Or the engine would hand back the matrices of the frame before.
    scene.incrementRenderId();
    this.hasMaps = scene.lights.some(hasGenerator);
    let restless = false;
    for (let i = 0; i < scene.particleSystems.length; i++)
      restless ||= scene.particleSystems[i].getActiveCount() > 0;
    for (let i = 0; i < scene.meshes.length; i++) {
      const mesh = scene.meshes[i];
      if (!isShown(mesh)) continue;
      const source = sourceOf(mesh);
      source.skeleton?.prepare();
      if (source.skeleton) motion.each(source.skeleton.getTransformMatrices(source));
      motion.each(mesh.computeWorldMatrix().m);
      motion.number(edits.of(source.geometry?.getVertexBuffer('position')?.getBuffer()));
      motion.number(edits.of(source._thinInstanceDataStorage?.matrixBuffer?.getBuffer()));
      if (source.morphTargetManager?.influences) motion.each(source.morphTargetManager.influences);
      restless ||= movesInShader(mesh);
    }
    for (let i = 0; i < scene.lights.length; i++) {
      const light = scene.lights[i];
      if (!light.isEnabled() || !this.casts(light)) continue;
      readPose(light, pose);
      motion.each(pose.position);
      motion.each(pose.direction);
    }
    return restless;
  }

  follow(casters: Casters, lights: Lights, sizeOf: (light: Light) => number): void {
    const { scene } = this;
    this.listCount = 0;
    for (let i = 0; i < scene.lights.length; i++) {
      const light = scene.lights[i];
      if (!light.isEnabled() || !this.casts(light)) continue;
      describe(light, lights.shape);
      const list = listOf(light);
      lights.shape.layers = list ? this.layerOf(list, casters.pass) : allLayers;
      lights.shape.size = sizeOf(light);
      lights.place(light);
    }
    for (let i = 0; i < scene.meshes.length; i++) {
      const mesh = scene.meshes[i];
      const listed = this.layers.get(mesh);
      let mask = listed?.pass === casters.pass ? listed.mask : 0;
      // A sky would shade the whole scene.
      if (!this.hasMaps && !isBackdrop(mesh)) mask = allLayers;
      if (mask !== 0 && isShown(mesh)) this.meshes.place(mesh, mask, scene.activeCamera, casters);
    }
  }

  private layerOf(list: AbstractMesh[], pass: number): number {
    for (let i = 0; i < this.listCount; i++) if (areSame(this.lists[i], list)) return 1 << i;
    const layer = 1 << this.listCount;
    this.lists[this.listCount++] = list;
    for (let i = 0; i < list.length; i++) {
      let listed = this.layers.get(list[i]);
      if (!listed) this.layers.set(list[i], (listed = { pass, mask: 0 }));
      listed.mask = (listed.pass === pass ? listed.mask : 0) | layer;
      listed.pass = pass;
    }
    return layer;
  }
}

const isShown = (mesh: AbstractMesh): boolean =>
  mesh.isVisible && !mesh.isBlocked && mesh.isEnabled();

function isBackdrop({ infiniteDistance, material }: AbstractMesh): boolean {
  const skyMode = 5;
  const { reflectionTexture } = (material ?? {}) as {
    reflectionTexture?: { coordinatesMode: number } | null;
  };
  return (
    infiniteDistance ||
    material?.getClassName() === 'BackgroundMaterial' ||
    reflectionTexture?.coordinatesMode === skyMode
  );
}

function areSame(a: AbstractMesh[], b: AbstractMesh[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

type Pose = Pick<LightShape, 'position' | 'direction' | 'widthAxis'>;
const pose: Pose = {
  position: new Float64Array(3),
  direction: new Float64Array(3),
  widthAxis: new Float64Array(3),
};
const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** An area light lies in its parent's xy plane, and shines along -z. */
function readPose(light: Light, out: Pose): void {
  const m = light.parent?.computeWorldMatrix().m ?? identity;
  const { position: p, direction: d } = light as ShadowLight;
  for (let i = 0; i < 3; i++) {
    out.position[i] = m[i] * p.x + m[4 + i] * p.y + m[8 + i] * p.z + m[12 + i];
    out.direction[i] = d ? m[i] * d.x + m[4 + i] * d.y + m[8 + i] * d.z : -m[8 + i];
    out.widthAxis[i] = m[i];
  }
}

function describe(light: Light, shape: LightShape): void {
  readPose(light, shape);
  shape.kind = kinds[light.getTypeID()] ?? 'point';
  // Under a physical falloff, which a material may choose, light reaches past the range and cone.
  const bounded = light.falloffType === gltfFalloff || light.falloffType === standardFalloff;
  const { angle = 0, iesProfileTexture } = light as SpotLight;
  shape.range = bounded && light.range < 1e30 ? light.range : Infinity;
  shape.cone = bounded ? angle : 1.5 * angle;
  if (shape.kind === 'spot' && (iesProfileTexture || shape.cone > Math.PI)) shape.kind = 'point';
  const m = light.parent?.getWorldMatrix().m ?? identity;
  const { width = 0, height = 0 } = light as RectAreaLight;
  shape.width = width * Math.sqrt(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]);
  shape.height = height * Math.sqrt(m[4] * m[4] + m[5] * m[5] + m[6] * m[6]);
  shape.darkness = generatorOf(light)?.getDarkness() ?? 0;
}
