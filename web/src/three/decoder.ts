import type * as Three from 'three';

import type { Decoder } from './pictures.js';

type Classes = Pick<
  typeof Three,
  | 'Mesh'
  | 'MeshBasicMaterial'
  | 'NoBlending'
  | 'OrthographicCamera'
  | 'PlaneGeometry'
  | 'SRGBColorSpace'
  | 'WebGLRenderTarget'
>;

type Renderer = Pick<Three.WebGLRenderer, 'render' | 'getRenderTarget' | 'setRenderTarget'>;

/** Gives the target's RGBA8 rows. */
type ReadBack = (target: Three.WebGLRenderTarget) => Promise<Uint8Array>;

/** Draws the texture into a target and reads that. `topDown` is the order of `readBack`'s rows. */
export function decoder(
  three: Classes,
  renderer: Renderer,
  readBack: ReadBack,
  topDown: boolean,
): Decoder {
  return async (texture) => {
    // Out of the frame that asked for it.
    await Promise.resolve();
    const { width, height } = texture.image as { width: number; height: number };
    const material = new three.MeshBasicMaterial({
      map: texture,
      blending: three.NoBlending,
      toneMapped: false,
    });
    const quad = new three.Mesh(new three.PlaneGeometry(2, 2), material);
    const camera = new three.OrthographicCamera(-1, 1, 1, -1, -1, 1);
    const colorSpace =
      texture.colorSpace === three.SRGBColorSpace ? three.SRGBColorSpace : undefined;
    const target = new three.WebGLRenderTarget(width, height, {
      depthBuffer: false,
      ...(colorSpace && { colorSpace }),
    });
    if (topDown) quad.scale.y = -1;
    const before = renderer.getRenderTarget();
    const { matrix, matrixAutoUpdate, channel } = texture;
    try {
      renderer.setRenderTarget(target);
      // A clone would mark the texels that it shares as changed.
      Object.assign(texture, {
        matrix: matrix.clone().identity(),
        matrixAutoUpdate: false,
        channel: 0,
      });
      renderer.render(quad, camera);
      Object.assign(texture, { matrix, matrixAutoUpdate, channel });
      renderer.setRenderTarget(before);
      const rows = await readBack(target);
      // WebGPU pads each row but the last.
      const rowBytes = 4 * width;
      const stride = height > 1 ? Math.floor((rows.length - rowBytes) / (height - 1)) : rowBytes;
      const data = new Uint8Array(rowBytes * height);
      for (let y = 0; y < height; y++)
        data.set(rows.subarray(y * stride, y * stride + rowBytes), y * rowBytes);
      return { data, width, height };
    } finally {
      for (const owned of [target, material, quad.geometry]) owned.dispose();
    }
  };
}
