// The texels that cut out or tint a material's shadow.
import type { Texture } from 'three';

import type { PictureSource } from '../engine/sources.js';
import { Stamp } from '../engine/stamp.js';
import type { AlphaMapData } from '../index.js';
import { Disposal } from './disposal.js';

// three.js's constants, which this module cannot import: `three` may name either of its builds.
const wraps: Record<number, AlphaMapData['wrapU']> = {
  1000: 'repeat',
  1001: 'clamp',
  1002: 'mirror',
};
const nearestFilter = 1003;

export interface Texels {
  /** RGBA8, with the first row at v = 0. */
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
}

/** Has the GPU decode a texture that the page cannot read, such as a compressed one. */
export type Decoder = (texture: Texture) => Promise<Texels>;

export interface TextureReader {
  decode: Decoder;
  /** WebGL ignores `flipY` for an ImageBitmap. */
  flipsBitmaps: boolean;
}

interface Image {
  width: number;
  height: number;
  data?: ArrayLike<number> | null;
  complete?: boolean;
}

const imageOf = (texture: Texture): Image | null => texture.image as Image | null;
const has = (texture: Texture, flag: string): boolean => flag in texture;

/** A video or a render target changes on the GPU, where only the engine's maps can follow it. */
export function isLive(texture: Texture): boolean {
  return (
    texture.isRenderTargetTexture ||
    has(texture, 'isVideoTexture') ||
    has(texture, 'isExternalTexture')
  );
}

export function isLoaded(texture: Texture): boolean {
  const image = imageOf(texture);
  return !!image && image.width > 0 && image.complete !== false;
}

/** The alpha and colour of `map`, and the green of `alphaMap`. They are mapped alike. */
export class Picture implements PictureSource {
  revision = 0;
  private readonly disposal: Disposal;
  private readonly stamp = new Stamp();

  constructor(
    readonly map: Texture | null,
    readonly alphaMap: Texture | null,
    readonly tinted: boolean,
    private readonly renderer: TextureReader,
  ) {
    this.disposal = new Disposal(this.texture);
  }

  get disposed(): boolean {
    return this.disposal.happened;
  }

  /** The one whose transform and sampler count. */
  get texture(): Texture {
    return (this.alphaMap ?? this.map) as Texture;
  }

  update(): void {
    const { map, alphaMap, texture, stamp } = this;
    stamp
      .object(map?.source)
      .number(map?.source.version ?? 0)
      .object(map?.flipY);
    stamp
      .object(alphaMap?.source)
      .number(alphaMap?.source.version ?? 0)
      .object(alphaMap?.flipY);
    stamp.number(texture.wrapS).number(texture.wrapT).number(texture.magFilter);
    if (stamp.changed()) this.revision++;
    this.disposal.use();
  }

  read(): AlphaMapData | Promise<AlphaMapData> {
    const colour = this.map && this.texels(this.map);
    const mask = this.alphaMap && this.texels(this.alphaMap);
    if (colour instanceof Promise || mask instanceof Promise) {
      return (async () => this.combine(await colour, await mask))();
    }
    return this.combine(colour, mask);
  }

  private combine(colour: Texels | null, mask: Texels | null): AlphaMapData {
    const { texture, tinted } = this;
    return {
      ...(mask ? masked(colour, mask) : (colour as Texels)),
      tinted,
      wrapU: wraps[texture.wrapS],
      wrapV: wraps[texture.wrapT],
      nearest: texture.magFilter === nearestFilter,
    };
  }

  private texels(texture: Texture): Texels | Promise<Texels> {
    const image = imageOf(texture) as Image;
    const { width, height, data } = image;
    const bytes = data instanceof Uint8Array || data instanceof Uint8ClampedArray;
    if (bytes && data.length === 4 * width * height) {
      return { data: texture.flipY ? flipped(data, 4 * width) : data, width, height };
    }
    if (data !== undefined || has(texture, 'isCompressedTexture'))
      return this.renderer.decode(texture);

    const context = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    });
    if (!context) throw new Error('its texture is too large to read');
    const flips = this.renderer.flipsBitmaps || !(image instanceof ImageBitmap);
    if (texture.flipY && flips) context.setTransform(1, 0, 0, -1, 0, height);
    context.drawImage(image as CanvasImageSource, 0, 0, width, height);
    return { data: context.getImageData(0, 0, width, height).data, width, height };
  }
}

function flipped(data: Uint8Array | Uint8ClampedArray, rowBytes: number): Uint8Array {
  const out = new Uint8Array(data.length);
  for (let at = 0; at < data.length; at += rowBytes) {
    out.set(data.subarray(at, at + rowBytes), data.length - rowBytes - at);
  }
  return out;
}

/** At the larger of the two sizes. */
function masked(colour: Texels | null, mask: Texels): Texels {
  const width = Math.max(colour?.width ?? 0, mask.width);
  const height = Math.max(colour?.height ?? 0, mask.height);
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  const texel = (from: Texels, x: number, y: number): number =>
    4 *
    (Math.floor((y * from.height) / height) * from.width + Math.floor((x * from.width) / width));
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const from = colour ? texel(colour, x, y) : 0;
      for (let c = 0; colour && c < 4; c++) data[at + c] = colour.data[from + c];
      data[at + 3] *= mask.data[texel(mask, x, y) + 1] / 255;
    }
  }
  return { data, width, height };
}
