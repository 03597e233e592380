// Reads a three.js scene, for either renderer.
import type { InstancedMesh, Light, Mesh, Object3D, RectAreaLight, SpotLight } from 'three';

import type { Casters } from '../engine/casters.js';
import type { Lights, LightShape } from '../engine/lights.js';
import type { Follower } from '../engine/session.js';
import type { Checksum } from '../engine/stamp.js';
import { versionOf } from './geometries.js';
import { type Batch, Meshes, movesInShader } from './meshes.js';
import type { TextureReader } from './pictures.js';

/** Any of the lights that can cast. */
export type CastingLight = Light &
  Partial<Omit<SpotLight, keyof Light> & Omit<RectAreaLight, keyof Light>> & {
    isDirectionalLight?: boolean;
    isPointLight?: boolean;
    isSunLight?: boolean;
  };

function kindOf(light: CastingLight): LightShape['kind'] | null {
  if (light.isDirectionalLight || light.isSunLight) return 'sun';
  if (light.isRectAreaLight) return 'rectangle';
  // These two shine outside their cones.
  if (light.isPointLight || 'iesMap' in light || 'aspect' in light) return 'point';
  return light.isSpotLight ? 'spot' : null;
}

export class SceneFollower implements Follower<Light> {
  readonly hasMaps = true;
  /** Those of the camera that is drawing. */
  cameraLayers = 0xffffffff;

  private readonly meshes: Meshes;
  // Emptied entry by entry, since an array that is cut short gives up its memory.
  private readonly casters: (Object3D | null)[] = [];
  private readonly lights: (CastingLight | null)[] = [];
  private casterCount = 0;
  private lightCount = 0;
  private restless = false;

  constructor(
    private readonly scene: Object3D,
    reader: TextureReader,
    singles: boolean,
  ) {
    this.meshes = new Meshes(reader, singles);
  }

  refresh(): void {
    if (this.scene.matrixWorldAutoUpdate) this.scene.updateMatrixWorld();
  }

  survey(motion: Checksum): boolean {
    this.casterCount = this.lightCount = 0;
    this.restless = false;
    this.visit(this.scene, motion);
    this.casters.fill(null, this.casterCount);
    this.lights.fill(null, this.lightCount);
    return this.restless;
  }

  follow(casters: Casters, lights: Lights, sizeOf: (light: Light) => number): void {
    for (let i = 0; i < this.lightCount; i++) {
      const light = this.lights[i] as CastingLight;
      if (!this.describe(light, lights.shape)) continue;
      lights.shape.size = sizeOf(light);
      lights.place(light);
    }
    for (let i = 0; i < this.casterCount; i++)
      this.meshes.place(this.casters[i] as Object3D, casters);
  }

  private visit(object: Object3D, motion: Checksum): void {
    if (!object.visible) return;
    motion.each(object.matrixWorld.elements);
    const { geometry, morphTargetInfluences } = object as Mesh;
    if (geometry) {
      motion.number(versionOf(geometry.attributes.position));
      motion.number(versionOf((object as InstancedMesh).instanceMatrix));
      motion.number((object as Batch)._matricesTexture?.version ?? 0);
      if (morphTargetInfluences) motion.each(morphTargetInfluences);
      if (object.castShadow && !('isSprite' in object)) this.casters[this.casterCount++] = object;
      this.restless ||= movesInShader(object);
    } else if ((object as Light).isLight && object.castShadow) {
      const light = object as CastingLight;
      this.lights[this.lightCount++] = light;
      if (light.target) motion.each(light.target.matrixWorld.elements);
    }
    const { children } = object;
    for (let i = 0; i < children.length; i++) this.visit(children[i], motion);
  }

  private describe(light: CastingLight, shape: LightShape): boolean {
    const kind = kindOf(light);
    if (!kind) return false;
    const m = light.matrixWorld.elements;
    const target = light.target?.matrixWorld.elements;
    for (let i = 0; i < 3; i++) {
      shape.position[i] = m[12 + i];
      shape.direction[i] = kind === 'rectangle' ? -m[8 + i] : (target?.[12 + i] ?? 0) - m[12 + i];
      shape.widthAxis[i] = m[i];
    }
    shape.kind = kind;
    shape.range = light.distance || Infinity;
    shape.cone = 2 * (light.angle ?? 0);
    shape.width = light.width ?? 0;
    shape.height = light.height ?? 0;
    shape.darkness = 1 - (light.shadow?.intensity ?? 1);
    // The engine's rule: a shadow camera that has been given layers overrides the view's.
    const own = light.shadow?.camera.layers.mask ?? 0;
    shape.layers = own & ~1 ? own : this.cameraLayers;
    return true;
  }
}
