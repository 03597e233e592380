// One engine of each kind for a page, and pictures read back from it.
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';

import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { addShadows } from 'gnomon-shadows/babylon';

import { readCanvas } from './common.js';

export async function makeEngine(kind, width, height, antialias = false) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  document.body.append(canvas);
  if (kind === 'Engine') return new Engine(canvas, antialias);
  const engine = new WebGPUEngine(canvas, { antialias });
  await engine.initAsync();
  return engine;
}

export function render(scene) {
  const engine = scene.getEngine();
  engine.beginFrame();
  scene.render();
  engine.endFrame();
}

/** RGBA bytes, from the top row down. */
export function draw(scene) {
  render(scene);
  return readCanvas(scene.getEngine().getRenderingCanvas());
}

/** As three.js's: what lies at height 1 shades the floor two units along +x. */
export class Yard {
  static async open(engine, options, build = () => {}) {
    const yard = new Yard(engine);
    await build(yard);
    yard.shadows = await addShadows(yard.scene, options);
    return yard;
  }

  constructor(engine) {
    const scene = (this.scene = new Scene(engine));
    scene.clearColor = new Color4(0, 0, 0, 1);
    this.camera = new FreeCamera('camera', new Vector3(0, 40, 0), scene);
    this.camera.rotation.x = Math.PI / 2;
    this.camera.fov = 2 * Math.atan(4 / 40);
    this.sun = new DirectionalLight('sun', new Vector3(2, -1, 0), scene);
    this.sun.position.set(-8, 4, 0);
    this.sun.intensity = Math.sqrt(5);
    this.generator = new ShadowGenerator(128, this.sun);
    this.floor = CreateGround('floor', { width: 9, height: 9 }, scene);
    this.floor.material = Object.assign(new StandardMaterial('floor', scene), {
      specularColor: Color3.Black(),
    });
    this.floor.receiveShadows = true;
    this.material = this.unlit();
  }

  unlit(properties) {
    return Object.assign(
      new StandardMaterial('tile', this.scene),
      { disableLighting: true, backFaceCulling: false },
      properties,
    );
  }

  tile(x, z, material = this.material, subdivisions = 1) {
    const tile = CreateGround(
      'tile',
      { width: 1, height: 1, subdivisions, updatable: true },
      this.scene,
    );
    tile.material = material;
    return this.add(tile, x, z);
  }

  add(mesh, x, z) {
    mesh.position.set(x - 2, 1, z);
    this.generator?.addShadowCaster(mesh);
    return mesh;
  }

  /** Its map then covers z from 1 up, so a shadow elsewhere can come only from rays. */
  narrowMap() {
    const bounds = { orthoLeft: -4, orthoRight: -1, orthoTop: 4, orthoBottom: -4 };
    Object.assign(
      this.sun,
      { autoUpdateExtends: false, shadowOrthoScale: 0, shadowMinZ: 1, shadowMaxZ: 20 },
      bounds,
    );
  }

  /** Draws a frame, and gives the colour at each (x, z) of the floor. */
  colors(...points) {
    const width = this.scene.getEngine().getRenderWidth();
    const picture = draw(this.scene);
    return points.map(([x, z]) => {
      const at =
        4 * (Math.floor(((4 - z) / 8) * width) * width + Math.floor(((x + 4) / 8) * width));
      return Array.from(picture.subarray(at, at + 3), (value) => value / 255);
    });
  }

  look(...points) {
    return this.colors(...points).map(([, green]) => green);
  }

  /** The engine compiles in the background, whoever changed its shaders. */
  async settle() {
    render(this.scene);
    await this.shadows?.ready();
    await this.scene.whenReadyAsync(true);
  }
}
