// How Babylon.js's materials let light through.
import type {
  AbstractMesh,
  BaseTexture,
  Color3,
  Material,
  PBRMaterial,
  StandardMaterial,
} from '@babylonjs/core';

import { clamp01, isTinted, type Look, opaqueLook, type PictureSource } from '../engine/sources.js';
import { Stamp } from '../engine/stamp.js';
import type { AlphaMapData } from '../index.js';
import type { Edits } from './edits.js';

const wraps = ['clamp', 'repeat', 'mirror'] as const;
const nearestMagnifying = [1, 4, 5, 6, 7, 8];
const triangleFill = 0;
const rgbaFormat = 5;

/** Where a picture's alpha comes from. */
type Channel = 'alpha' | 'luminance' | 'none';

export class Picture implements PictureSource {
  revision = 0;
  private readonly stamp = new Stamp();

  constructor(
    readonly texture: BaseTexture,
    readonly channel: Channel,
    readonly tinted: boolean,
  ) {}

  get disposed(): boolean {
    return !this.texture.getInternalTexture();
  }

  update(edits: Edits): void {
    const { texture, stamp } = this;
    const texels = texture.getInternalTexture();
    stamp.object(texels).number(edits.of(texels)).number(texture.samplingMode);
    if (stamp.number(texture.wrapU).number(texture.wrapV).changed()) this.revision++;
  }

  async read(): Promise<AlphaMapData> {
    const { texture, channel, tinted } = this;
    // Out of the frame that asked for it.
    await Promise.resolve();
    const { width, height } = texture.getSize();
    const plain = texture.textureFormat === rgbaFormat && texture.textureType === 0;
    const texels = plain
      ? await texture.readPixels()
      : await (
          await import('@babylonjs/core/Misc/textureTools.js')
        ).GetTextureDataAsync(texture, width, height);
    if (!texels) throw new Error('its texture cannot be read');
    const data = new Uint8Array(texels.buffer, texels.byteOffset, 4 * width * height);
    for (let at = 0; channel !== 'alpha' && at < data.length; at += 4) {
      data[at + 3] =
        channel === 'none'
          ? 255
          : Math.round(0.3 * data[at] + 0.59 * data[at + 1] + 0.11 * data[at + 2]);
    }
    const nearest = nearestMagnifying.includes(texture.samplingMode);
    return {
      data,
      width,
      height,
      tinted,
      nearest,
      wrapU: wraps[texture.wrapU],
      wrapV: wraps[texture.wrapV],
    };
  }
}

export interface MaterialLook extends Look {
  picture: Picture | null;
  vertexAlphas: boolean;
  vertexColors: boolean;
  /** Its shadow depends on what only the engine's shaders know. */
  untraceable: boolean;
}

type AnyMaterial = Material &
  Partial<
    Omit<PBRMaterial, keyof Material> &
      Pick<StandardMaterial, 'diffuseTexture' | 'useAlphaFromDiffuseTexture'>
  > & {
    baseColor?: Color3;
    transmissionWeight?: number;
  };

const isLive = (texture: BaseTexture | null): boolean =>
  !!texture && (texture.isRenderTarget || 'video' in texture);

export const movesVertices = (material: Material | null): boolean => !!material?.shadowDepthWrapper;

export class Looks {
  private readonly look: MaterialLook = {
    ...opaqueLook(),
    picture: null,
    vertexAlphas: false,
    vertexColors: false,
    untraceable: false,
  };
  private readonly pictures = new WeakMap<BaseTexture, Picture[]>();

  constructor(private readonly edits: Edits) {}

  /** Valid until the next call. */
  of(material: Material, mesh: AbstractMesh): MaterialLook {
    const { look } = this;
    const m = material as AnyMaterial;
    const tested = m.needAlphaTestingForMesh(mesh);
    look.blended = m.needAlphaBlendingForMesh(mesh) && !m.disableColorWrite;
    look.alphaCutoff = tested ? clamp01(m.alphaCutOff ?? 0.4) : 0;
    const readsAlpha = look.blended || tested;
    look.opacity = readsAlpha ? clamp01(m.alpha * mesh.visibility) : 1;

    const refracts = m.subSurface?.isRefractionEnabled;
    const transmission = clamp01(
      refracts ? (m.subSurface?.refractionIntensity ?? 0) : (m.transmissionWeight ?? 0),
    );
    const color = m.albedoColor ?? m.baseColor;
    look.tint[0] = transmission * clamp01(color?.r ?? 1);
    look.tint[1] = transmission * clamp01(color?.g ?? 1);
    look.tint[2] = transmission * clamp01(color?.b ?? 1);
    const tinted = isTinted(look);
    const colored = mesh.useVertexColors && mesh.isVerticesDataPresent('color');
    look.vertexAlphas = colored && readsAlpha && mesh.hasVertexAlpha;
    look.vertexColors = colored && tinted;

    const base = m.albedoTexture ?? m.diffuseTexture ?? m.getAlphaTestTexture();
    const fromBase =
      !!base?.hasAlpha &&
      (tested ||
        (look.blended && (m.useAlphaFromAlbedoTexture ?? m.useAlphaFromDiffuseTexture ?? true)));
    const opacity = readsAlpha ? (m.opacityTexture ?? null) : null;
    const texture = opacity ?? (fromBase || tinted ? base : null);
    look.untraceable =
      movesVertices(m) ||
      m.fillMode !== triangleFill ||
      isLive(texture) ||
      (!!opacity && fromBase && opacity !== base) ||
      (readsAlpha && m.getClassName() === 'NodeMaterial');
    let channel: Channel = fromBase ? 'alpha' : 'none';
    if (opacity) channel = opacity.getAlphaFromRGB ? 'luminance' : 'alpha';
    look.picture =
      texture?.isReady() && !look.untraceable
        ? this.picture(texture, channel, tinted && texture === base)
        : null;
    if (look.opacity === 1 && !look.picture && !look.vertexAlphas) look.blended = false;
    return look;
  }

  private picture(texture: BaseTexture, channel: Channel, tinted: boolean): Picture {
    let pictures = this.pictures.get(texture);
    if (!pictures) this.pictures.set(texture, (pictures = []));
    let picture: Picture | undefined;
    for (let i = 0; i < pictures.length; i++) {
      if (pictures[i].channel === channel && pictures[i].tinted === tinted) picture = pictures[i];
    }
    if (!picture) pictures.push((picture = new Picture(texture, channel, tinted)));
    picture.update(this.edits);
    return picture;
  }
}
