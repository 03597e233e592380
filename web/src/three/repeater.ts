import type { Camera, Object3D } from 'three';

interface Renderer {
  render(scene: Object3D, camera: Camera): unknown;
  getRenderTarget(): unknown;
  getScissorTest(): boolean;
  autoClear: boolean;
}

/** Draws a page's last frame again, where that was one call that filled the canvas. */
export class Repeater {
  private camera: Camera | null = null;
  private open = false;

  constructor(
    private readonly renderer: Renderer,
    private readonly scene: Object3D,
  ) {}

  /** For each call of `render` that is not within another. */
  record(scene: Object3D, camera: Camera): void {
    const { renderer } = this;
    const whole = renderer.autoClear && !renderer.getRenderTarget() && !renderer.getScissorTest();
    this.camera = whole && scene === this.scene && !this.open ? camera : null;
    if (!this.open) queueMicrotask(this.close);
    this.open = true;
  }

  readonly repeat = (): void => {
    if (this.camera && !this.renderer.getRenderTarget())
      this.renderer.render(this.scene, this.camera);
  };

  private readonly close = (): void => {
    this.open = false;
  };
}
