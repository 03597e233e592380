// One model, drawn with three.js's shadows left of the wipe and with ours right of it.
import { addShadows, type Shadows } from 'gnomon-shadows/three';
import * as THREE from 'three';

import { disposeModel, type Model, sunOnlyLayer } from './model.js';

export type Side = 'theirs' | 'ours';

const mapSize = 4096;

/** From the ground, through the horizon, to the zenith. */
function skyTexture(): THREE.Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 32 });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const gradient = context.createLinearGradient(0, 32, 0, 0);
  ['#d9bf98', '#e8d2b0', '#ecdfd0', '#9cbcea', '#7ba2e0'].forEach((color, i) =>
    gradient.addColorStop(i / 4, color),
  );
  context.fillStyle = gradient;
  context.fillRect(0, 0, 64, 32);
  return Object.assign(new THREE.CanvasTexture(canvas), {
    mapping: THREE.EquirectangularReflectionMapping,
    colorSpace: THREE.SRGBColorSpace,
  });
}

export class Comparison {
  readonly renderer: THREE.WebGLRenderer;
  readonly camera = new THREE.PerspectiveCamera();
  /** Towards the sun. */
  readonly sunward = new THREE.Vector3();
  /** The share of the width that shows three.js's shadows. */
  wipe = 0.5;
  shadows!: Shadows<THREE.Light>;

  private readonly scenes = { theirs: new THREE.Scene(), ours: new THREE.Scene() };
  private readonly sun = new THREE.DirectionalLight('#ffeccc', 4.2);
  /** Moves to whichever scene is drawn. */
  private readonly world = new THREE.Group().add(this.sun, this.sun.target);
  private readonly bounds = new THREE.Box3();
  private model: Model | null = null;
  private sharpness = 1;

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.sun.castShadow = true;
    this.sun.shadow.camera.layers.enable(sunOnlyLayer);
    this.sun.shadow.mapSize.set(mapSize, mapSize);
    const environment = skyTexture();
    for (const scene of Object.values(this.scenes)) {
      Object.assign(scene, {
        environment,
        environmentIntensity: 0.52,
        background: new THREE.Color('#bcd2ee'),
      });
    }
  }

  async start(redraw: () => void): Promise<void> {
    this.shadows = await addShadows(this.renderer, this.scenes.ours, { redraw, frameRate: 30 });
  }

  /** Resolves once the model can be drawn with no further wait. */
  async show(model: Model): Promise<void> {
    if (this.model) disposeModel(this.model);
    this.model?.root.removeFromParent();
    this.model = model;
    this.world.add(model.root);
    this.bounds.setFromObject(model.root);
    this.sunward.copy(model.sun).normalize();
    const distance = model.eye.distanceTo(model.target);
    this.camera.position.copy(model.eye);
    this.camera.near = distance / 100;
    this.camera.far = 10 * distance + 2 * this.bounds.getSize(new THREE.Vector3()).length();
    this.resize();
    this.placeSun();
    this.scenes.ours.add(this.world);
    await this.shadows.ready();
    if (this.renderer.extensions.has('KHR_parallel_shader_compile')) {
      await this.renderer.compileAsync(this.scenes.ours, this.camera);
    }
  }

  /** Draws with this share of the pixels along each side. */
  setSharpness(sharpness: number): void {
    if (sharpness === this.sharpness) return;
    this.sharpness = sharpness;
    this.resize();
  }

  resize(): void {
    const { renderer, camera } = this;
    const { clientWidth, clientHeight } = renderer.domElement;
    renderer.setDrawingBufferSize(
      clientWidth,
      clientHeight,
      this.sharpness * Math.min(devicePixelRatio, 2),
    );
    camera.aspect = clientWidth / clientHeight;
    camera.fov = this.model?.fov ?? 40;
    // A tall screen shows more above and below, and not so much less to the sides.
    camera.zoom = Math.min(1, camera.aspect / 1.05);
    camera.updateProjectionMatrix();
  }

  /** With `theirsOnly`, over a whole frame of ours that the canvas already holds. */
  draw(theirsOnly = false): void {
    const { renderer } = this;
    const { clientWidth, clientHeight } = renderer.domElement;
    const split = Math.round(this.wipe * clientWidth);
    this.placeSun();
    renderer.setScissorTest(true);
    renderer.setScissor(0, 0, split, clientHeight);
    this.render('theirs');
    renderer.setScissor(split, 0, clientWidth - split, clientHeight);
    if (!theirsOnly) this.render('ours');
    renderer.setScissorTest(false);
  }

  /** The milliseconds of one whole frame, waited for. It leaves that frame on the canvas. */
  time(side: Side): number {
    const gl = this.renderer.getContext();
    const finish = (): void =>
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    finish();
    const start = performance.now();
    this.render(side);
    finish();
    return performance.now() - start;
  }

  private render(side: Side): void {
    this.renderer.render(this.scenes[side].add(this.world), this.camera);
  }

  /** Gives three.js's map its best chance: fitted to the model, with a bias to suit its texels. */
  private placeSun(): void {
    const { sun, bounds } = this;
    const { camera } = sun.shadow;
    const { center, radius } = bounds.getBoundingSphere(new THREE.Sphere());
    sun.target.position.copy(center);
    sun.position.copy(center).addScaledVector(this.sunward, 2 * radius);
    const view = new THREE.Matrix4()
      .lookAt(sun.position, center, camera.up)
      .setPosition(sun.position)
      .invert();
    const { min, max } = bounds.clone().applyMatrix4(view);
    Object.assign(camera, {
      left: min.x,
      right: max.x,
      bottom: min.y,
      top: max.y,
      near: radius,
      far: 3 * radius,
    });
    camera.updateProjectionMatrix();
    sun.shadow.normalBias = (1.5 * Math.max(max.x - min.x, max.y - min.y)) / mapSize;
  }
}
