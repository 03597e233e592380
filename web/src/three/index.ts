import type { Light, Object3D, WebGLRenderer } from 'three';
import type { Renderer } from 'three/webgpu';

import { checkOptions, type ShadowOptions, type Shadows } from '../engine/api.js';

export type { Level, LightSize, Quality, Report, ShadowOptions, Shadows } from '../engine/api.js';

/**
 * Gives a scene exact shadows when this renderer draws it. Lights and meshes take part through
 * `castShadow` and `receiveShadow`, as before.
 */
export async function addShadows(
  renderer: WebGLRenderer | Renderer,
  scene: Object3D,
  options: ShadowOptions<Light> = {},
): Promise<Shadows<Light>> {
  if (!renderer?.shadowMap || !scene?.isObject3D) {
    throw new TypeError('gnomon: addShadows takes a three.js renderer, and then a scene');
  }
  checkOptions(options);
  // A page loads the half for its own renderer, and with it only that build of three.js.
  if ('isWebGLRenderer' in renderer) {
    const { attach } = await import('./webgl.js');
    return attach(renderer as WebGLRenderer, scene, options);
  }
  const { attach } = await import('./nodes.js');
  return attach(renderer as Renderer, scene, options);
}
