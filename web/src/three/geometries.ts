// three.js's geometries, as the planner reads them.
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Texture } from 'three';

import { type Arrays, MeshSource } from '../engine/sources.js';
import type { Stamp } from '../engine/stamp.js';
import { Disposal } from './disposal.js';
import type { MaterialLook } from './looks.js';

type AnyAttribute = BufferAttribute | InterleavedBufferAttribute;

const uvNames = ['uv', 'uv1', 'uv2', 'uv3'];

export function versionOf(attribute: AnyAttribute | null | undefined): number {
  if (!attribute) return 0;
  return 'data' in attribute ? attribute.data.version : attribute.version;
}

export function stampAttribute(stamp: Stamp, attribute: AnyAttribute | null | undefined): void {
  stamp.object(attribute).number(versionOf(attribute));
}

/** False for an attribute that lives on the GPU, or whose array was dropped after its upload. */
export function isReadable(attribute: AnyAttribute | null | undefined): boolean {
  if (!attribute) return true;
  return !!attribute.array && !('isStorageBufferAttribute' in attribute);
}

export class GeometrySource extends MeshSource {
  pass = -1;
  /** That of the look, if its picture needs texture coordinates. */
  texture: Texture | null = null;
  vertexAlphas = false;
  vertexColors = false;
  private readonly disposal: Disposal;

  constructor(readonly geometry: BufferGeometry) {
    super();
    this.disposal = new Disposal(geometry);
  }

  get disposed(): boolean {
    return this.disposal.happened;
  }

  /** `batch` is given for one geometry of a BatchedMesh, whose attributes hold many. */
  refresh(pass: number, instanced: boolean, batch: number | null): void {
    const { geometry, texture, layoutStamp } = this;
    const { attributes } = geometry;
    this.pass = pass;
    this.disposal.use();
    layoutStamp
      .object(this.vertexAlphas)
      .object(this.vertexColors)
      .number(attributes.position.count);
    if (texture) layoutStamp.number(texture.channel).each(texture.matrix.elements);
    if (batch === null) {
      stampAttribute(layoutStamp, geometry.index);
      if (texture) stampAttribute(layoutStamp, attributes[uvNames[texture.channel]]);
      if (this.vertexAlphas || this.vertexColors) stampAttribute(layoutStamp, attributes.color);
      stampAttribute(this.positionStamp, attributes.position);
    } else {
      layoutStamp.number(batch);
    }
    this.update(pass, instanced);
  }

  arrays(): Arrays {
    const { geometry, texture } = this;
    const { position, color } = geometry.attributes;
    const m = texture?.matrix.elements;
    // Without its attribute, a shader reads the one texel at (0, 0).
    const none = { count: position.count, getComponent: () => 0 };
    return {
      indices: geometry.index?.array ?? null,
      positions: position.itemSize < 3 ? flat(position) : position,
      uvs: texture ? (geometry.attributes[uvNames[texture.channel]] ?? none) : undefined,
      uvTransform: m && [m[0], m[3], m[6], m[1], m[4], m[7]],
      colors: this.vertexColors ? color : undefined,
      alphas: this.vertexAlphas && color?.itemSize === 4 ? color : undefined,
    };
  }
}

function flat(position: AnyAttribute): Arrays['positions'] {
  return {
    count: position.count,
    getComponent: (i, c) => (c < 2 ? position.getComponent(i, c) : 0),
  };
}

/** Meshes that draw the same triangles in the same way share a source, and so a tree. */
export class Geometries {
  private readonly sources = new WeakMap<BufferGeometry, Map<number, GeometrySource[]>>();

  /** `key` names the run within its geometry: a group or a batch's geometry. */
  source(
    geometry: BufferGeometry,
    key: number,
    start: number,
    count: number,
    look: MaterialLook,
    pass: number,
  ): GeometrySource {
    let runs = this.sources.get(geometry);
    if (!runs) this.sources.set(geometry, (runs = new Map<number, GeometrySource[]>()));
    let sources = runs.get(key);
    if (!sources) runs.set(key, (sources = []));
    const texture = look.picture?.texture ?? null;
    const { vertexAlphas, vertexColors } = look;
    let found: GeometrySource | undefined;
    for (let i = 0; i < sources.length && !found; i++) {
      const s = sources[i];
      const alike = s.vertexAlphas === vertexAlphas && s.vertexColors === vertexColors;
      if (alike && s.texture === texture) found = s;
    }
    if (!found) {
      // One that has long been out of use would hold its texture for ever.
      found = sources.find((s) => s.pass < pass - 1 && s.texture);
      if (!found) sources.push((found = new GeometrySource(geometry)));
      Object.assign(found, { texture, vertexAlphas, vertexColors });
    }
    found.start = start;
    found.count = count;
    return found;
  }
}
