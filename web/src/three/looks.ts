// How three.js's materials let light through.
import type { Material, MeshPhysicalMaterial, Texture } from 'three';

import { clamp01, isTinted, type Look, opaqueLook } from '../engine/sources.js';
import { isLive, isLoaded, Picture, type TextureReader } from './pictures.js';

export interface MaterialLook extends Look {
  picture: Picture | null;
  vertexAlphas: boolean;
  vertexColors: boolean;
  /** Its shadow depends on what only the engine's shaders know. */
  untraceable: boolean;
  pass: number;
}

type AnyMaterial = Material & Partial<MeshPhysicalMaterial> & Record<`${string}Node`, unknown>;

/** Whether a shadow map would show the mesh in another shape than its geometry has. */
export function movesVertices(material: Material): boolean {
  const m = material as AnyMaterial;
  const displaced = !!m.displacementMap && (m.displacementScale !== 0 || m.displacementBias !== 0);
  return displaced || !!m.positionNode || !!m.castShadowPositionNode;
}

export class Looks {
  private readonly looks = new WeakMap<Material, MaterialLook>();
  private readonly pictures = new WeakMap<Texture, Picture[]>();

  constructor(private readonly reader: TextureReader) {}

  of(material: Material, pass: number): MaterialLook {
    let look = this.looks.get(material);
    if (!look) {
      const flags = { vertexAlphas: false, vertexColors: false, untraceable: false };
      look = { ...opaqueLook(), ...flags, picture: null, pass: -1 };
      this.looks.set(material, look);
    }
    if (look.pass !== pass) this.read(material as AnyMaterial, look);
    look.pass = pass;
    return look;
  }

  private read(m: AnyMaterial, look: MaterialLook): void {
    // A mesh that writes no colour is there for its shadow.
    const seen = m.colorWrite;
    look.blended = seen && (m.transparent || m.alphaHash);
    look.alphaCutoff = clamp01(m.alphaTest || (m.alphaToCoverage ? 0.5 : 0));
    const readsAlpha = look.blended || look.alphaCutoff > 0;
    look.opacity = readsAlpha ? clamp01(m.opacity) : 1;
    const transmission = seen ? clamp01(m.transmission ?? 0) : 0;
    look.tint[0] = transmission * clamp01(m.color?.r ?? 1);
    look.tint[1] = transmission * clamp01(m.color?.g ?? 1);
    look.tint[2] = transmission * clamp01(m.color?.b ?? 1);
    const tinted = isTinted(look);
    look.vertexAlphas = m.vertexColors && readsAlpha;
    look.vertexColors = m.vertexColors && tinted;

    const map = (readsAlpha || tinted) && m.map && isLoaded(m.map) ? m.map : null;
    const alphaMap = readsAlpha && m.alphaMap && isLoaded(m.alphaMap) ? m.alphaMap : null;
    if (map?.matrixAutoUpdate) map.updateMatrix();
    if (alphaMap?.matrixAutoUpdate) alphaMap.updateMatrix();
    look.untraceable =
      movesVertices(m) ||
      !!m.wireframe ||
      (m.clipShadows && !!m.clippingPlanes?.length) ||
      !!(m.castShadowNode ?? m.maskNode ?? m.maskShadowNode ?? m.alphaTestNode) ||
      (readsAlpha && !!(m.opacityNode ?? m.colorNode)) ||
      (readsAlpha && !!m.map && isLive(m.map)) ||
      (readsAlpha && !!m.alphaMap && isLive(m.alphaMap)) ||
      (!!map && !!alphaMap && !mappedAlike(map, alphaMap));
    const readable = map && !isLive(map) ? map : null;
    look.picture = look.untraceable ? null : this.picture(readable, alphaMap, tinted);
    if (look.opacity === 1 && !look.picture && !look.vertexAlphas) look.blended = false;
  }

  private picture(map: Texture | null, alphaMap: Texture | null, tinted: boolean): Picture | null {
    const texture = alphaMap ?? map;
    if (!texture) return null;
    let pictures = this.pictures.get(texture);
    if (!pictures) this.pictures.set(texture, (pictures = []));
    let picture: Picture | undefined;
    for (let i = 0; i < pictures.length; i++) {
      const p = pictures[i];
      if (p.map === map && p.alphaMap === alphaMap && p.tinted === tinted) picture = p;
    }
    if (!picture) pictures.push((picture = new Picture(map, alphaMap, tinted, this.reader)));
    picture.update();
    return picture;
  }
}

function mappedAlike(a: Texture, b: Texture): boolean {
  const wrappedAlike = a.wrapS === b.wrapS && a.wrapT === b.wrapT;
  return a.channel === b.channel && wrappedAlike && a.matrix.equals(b.matrix);
}
