// One renderer of each kind for a page, and pictures read back from it.
import { addShadows } from 'gnomon-shadows/three';
import * as THREE from 'three';
import { RectAreaLightTexturesLib } from 'three/addons/lights/RectAreaLightTexturesLib.js';
import { RectAreaLightUniformsLib } from 'three/addons/lights/RectAreaLightUniformsLib.js';
import { RectAreaLightNode, WebGPURenderer } from 'three/webgpu';

import { flipRows } from './common.js';

export async function makeRenderer(kind, width, height, parameters = {}) {
  const renderer =
    kind === 'WebGLRenderer'
      ? new THREE.WebGLRenderer(parameters)
      : await new WebGPURenderer({ forceWebGL: kind.endsWith('WebGL'), ...parameters }).init();
  if (kind === 'WebGPURenderer' && !renderer.backend.isWebGPUBackend) throw new Error('no WebGPU');
  renderer.setSize(width, height);
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  return renderer;
}

export function loadRectangleLights(renderer) {
  if (renderer.isWebGLRenderer) RectAreaLightUniformsLib.init();
  else RectAreaLightNode.setLTC(RectAreaLightTexturesLib.init());
}

/** Linear RGBA, from the top row down. The width must be a multiple of 16. */
export async function draw(renderer, scene, camera) {
  const { width, height } = renderer.domElement;
  const target = (renderer.floats ??= new THREE.RenderTarget(width, height, {
    type: THREE.FloatType,
  }));
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  renderer.setRenderTarget(null);
  let rows = new Float32Array(4 * width * height);
  if (renderer.isWebGLRenderer) {
    target.isWebGLRenderTarget = true;
    renderer.readRenderTargetPixels(target, 0, 0, width, height, rows);
  } else {
    rows = await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height);
  }
  return renderer.backend?.isWebGPUBackend ? rows : flipRows(rows, 4 * width);
}

/**
 * A white floor seen from above, 8 units across, under a sun that throws the shadow of anything at
 * height 1 two units along +x.
 */
export class Yard {
  static async open(renderer, options, build = () => {}) {
    const yard = new Yard(renderer);
    await build(yard);
    yard.shadows = await addShadows(renderer, yard.scene, options);
    return yard;
  }

  constructor(renderer) {
    this.renderer = renderer;
    renderer.setScissorTest(false);
    this.scene = new THREE.Scene();
    this.camera = new THREE.PerspectiveCamera((360 / Math.PI) * Math.atan(4 / 40), 1, 1, 100);
    this.camera.position.set(0, 40, 0);
    this.camera.up.set(0, 0, -1);
    this.camera.lookAt(0, 0, 0);
    // So bright that the lit floor reads 1.
    this.sun = new THREE.DirectionalLight(0xffffff, Math.PI * Math.sqrt(5));
    this.sun.position.set(-8, 4, 0);
    this.sun.castShadow = true;
    this.floor = new THREE.Mesh(
      new THREE.PlaneGeometry(9, 9).rotateX(-Math.PI / 2),
      new THREE.MeshLambertMaterial(),
    );
    this.floor.receiveShadow = true;
    this.scene.add(this.sun, this.floor);
    this.material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  }

  /** A unit square that shades the floor about (x, z), once it is in the scene. */
  tile(x, z, material = this.material, geometry = square()) {
    return this.add(new THREE.Mesh(geometry, material), x, z);
  }

  add(object, x = 0, z = 0) {
    object.position.set(x - 2, 1, z);
    object.castShadow = true;
    this.scene.add(object);
    return object;
  }

  /** Draws a frame, and gives the colour at each (x, z) of the floor. */
  async colors(...points) {
    const { width } = this.renderer.domElement;
    const picture = await draw(this.renderer, this.scene, this.camera);
    return points.map(([x, z]) => {
      const at =
        4 * (Math.floor(((z + 4) / 8) * width) * width + Math.floor(((x + 4) / 8) * width));
      return Array.from(picture.subarray(at, at + 3));
    });
  }

  async look(...points) {
    return (await this.colors(...points)).map(([, green]) => green);
  }

  close() {
    this.shadows.dispose();
  }
}

export const square = (segments = 1) =>
  new THREE.PlaneGeometry(1, 1, segments, segments).rotateX(-Math.PI / 2);
