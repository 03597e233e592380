// A first-person camera, which follows the scene's own until the user takes it.
import { type Mat4, mat4, vec3 } from 'wgpu-matrix';

import type { Input } from './input.js';

const walkSpeed = 4; // units a second
const turnSpeed = 1.6; // radians a second
const turnPerPixel = 0.004;
const mostPitch = 1.45;
const longestStep = 1 / 15; // seconds, so that a stalled frame makes no leap
export const nearPlane = 0.1;

export class Camera {
  readonly position = vec3.create();
  /** Radians left from -Z, and up from level. */
  yaw = 0;
  pitch = 0;
  following = true;

  readonly world = mat4.identity();
  readonly view = mat4.identity();
  /** With reversed depth, and no far plane. */
  readonly projection = mat4.identity();
  width = 1;
  height = 1;

  constructor(private readonly guide: { world: Mat4; yfov: number }) {}

  step(input: Input, seconds: number): void {
    if (input.poll()) this.following = false;
    if (this.following) this.#follow();
    else this.#move(input, Math.min(seconds, longestStep));

    mat4.translation(this.position, this.world);
    mat4.rotateX(mat4.rotateY(this.world, this.yaw, this.world), this.pitch, this.world);
    mat4.inverse(this.world, this.view);
    // An upright screen keeps most of the view's width.
    const aspect = this.width / this.height;
    const yfov = 2 * Math.atan(Math.tan(this.guide.yfov / 2) / Math.min(aspect / 0.8, 1));
    mat4.perspectiveReverseZ(yfov, aspect, nearPlane, Infinity, this.projection);
  }

  #follow(): void {
    const { world } = this.guide;
    mat4.getTranslation(world, this.position);
    this.yaw = Math.atan2(world[8], world[10]);
    this.pitch = -Math.asin(world[9]);
  }

  #move({ walk, look, dragged }: Input, seconds: number): void {
    this.yaw -= look.x * turnSpeed * seconds + dragged.x * turnPerPixel;
    this.pitch += look.y * turnSpeed * seconds + dragged.y * turnPerPixel;
    this.pitch = Math.min(Math.max(this.pitch, -mostPitch), mostPitch);
    const stride = (walkSpeed * seconds) / Math.max(1, Math.hypot(walk.x, walk.y));
    this.position[0] += stride * (walk.x * Math.cos(this.yaw) - walk.y * Math.sin(this.yaw));
    this.position[2] -= stride * (walk.x * Math.sin(this.yaw) + walk.y * Math.cos(this.yaw));
  }
}
