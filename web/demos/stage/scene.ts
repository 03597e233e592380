// The stage's glTF file: its meshes, lights and camera, and the clip that moves them.
import { type Accessor, type Node, type Primitive, WebIO } from '@gltf-transform/core';
import {
  KHRLightsPunctual,
  KHRTextureTransform,
  type Light,
  type Transform,
} from '@gltf-transform/extensions';
import { type Mat4, mat4 } from 'wgpu-matrix';

import { Rig } from './rig.js';

export interface Model {
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  colors: Float32Array;
  joints: Float32Array;
  weights: Float32Array;
  indices: Uint32Array;
  color: number[];
  roughness: number;
  image: Blob | undefined;
  uvScale: number[];
  casts: boolean;
  /** From the mesh to the world, 16 numbers for each joint. A rigid model has one. */
  jointMatrices: Float32Array<ArrayBuffer>;
}

export interface Spot {
  /** It shines along -Z. */
  world: Mat4;
  /** Times its intensity. */
  color: number[];
  range: number;
  /** Radians from the axis. */
  inner: number;
  outer: number;
}

/** An attribute as floats, or `absent` for every vertex. */
function attribute(primitive: Primitive, name: string, absent: number[]): Float32Array {
  const count = primitive.getAttribute('POSITION')!.getCount();
  const accessor: Accessor | null = primitive.getAttribute(name);
  const floats = new Float32Array(count * absent.length);
  for (let i = 0; i < count; ++i) {
    floats.set(accessor?.getElement(i, []).slice(0, absent.length) ?? absent, i * absent.length);
  }
  return floats;
}

function readModel(node: Node, jointCount: number): Model {
  const [primitive] = node.getMesh()!.listPrimitives();
  const material = primitive.getMaterial()!;
  const image = material.getBaseColorTexture()?.getImage();
  const transform = material
    .getBaseColorTextureInfo()
    ?.getExtension<Transform>('KHR_texture_transform');
  return {
    positions: attribute(primitive, 'POSITION', [0, 0, 0]),
    normals: attribute(primitive, 'NORMAL', [0, 1, 0]),
    uvs: attribute(primitive, 'TEXCOORD_0', [0, 0]),
    colors: attribute(primitive, 'COLOR_0', [1, 1, 1]),
    joints: attribute(primitive, 'JOINTS_0', [0, 0, 0, 0]),
    weights: attribute(primitive, 'WEIGHTS_0', [1, 0, 0, 0]),
    indices: new Uint32Array(primitive.getIndices()!.getArray()!),
    color: material.getBaseColorFactor().slice(0, 3),
    roughness: material.getRoughnessFactor(),
    image: image ? new Blob([image.slice()]) : undefined,
    uvScale: transform?.getScale() ?? [1, 1],
    casts: node.getExtras().castShadow !== false,
    jointMatrices: new Float32Array(16 * jointCount),
  };
}

export class Scene {
  readonly models: Model[] = [];
  readonly spots: Spot[] = [];
  /** The file's own, which follows the figure. */
  camera = { world: mat4.identity(), yfov: 1 };

  readonly #joints: { world: Mat4; inverseBind: Mat4; matrix: Mat4 }[] = [];

  static async load(url: string): Promise<Scene> {
    const io = new WebIO().registerExtensions([KHRLightsPunctual, KHRTextureTransform]);
    const root = (await io.read(url)).getRoot();
    const scene = new Scene(new Rig(root.getDefaultScene()!, root.listAnimations()[0]));
    for (const node of root.listNodes()) scene.#add(node);
    return scene;
  }

  private constructor(private readonly rig: Rig) {}

  pose(seconds: number): void {
    this.rig.pose(seconds);
    for (const { world, inverseBind, matrix } of this.#joints)
      mat4.multiply(world, inverseBind, matrix);
  }

  #add(node: Node): void {
    const world = this.rig.worldOf(node);
    const camera = node.getCamera();
    const light = node.getExtension<Light>('KHR_lights_punctual');
    if (camera) this.camera = { world, yfov: camera.getYFov() };
    if (node.getMesh()) this.#addModel(node);
    if (!light) return;
    this.spots.push({
      world,
      color: light.getColor().map((channel) => channel * light.getIntensity()),
      range: light.getRange()!,
      inner: light.getInnerConeAngle(),
      outer: light.getOuterConeAngle(),
    });
  }

  #addModel(node: Node): void {
    const skin = node.getSkin();
    const joints = skin?.listJoints() ?? [node];
    const model = readModel(node, joints.length);
    this.models.push(model);
    joints.forEach((joint, i) => {
      const inverseBind = mat4.identity();
      if (skin) inverseBind.set(skin.getInverseBindMatrices()!.getElement(i, []));
      const matrix = model.jointMatrices.subarray(16 * i, 16 * (i + 1));
      this.#joints.push({ world: this.rig.worldOf(joint), inverseBind, matrix });
    });
  }
}
