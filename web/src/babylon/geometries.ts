// Babylon.js's geometries, as the planner reads them.
import type { BaseTexture, FloatArray, Geometry, Mesh } from '@babylonjs/core';

import { Deformer, type Influences } from '../engine/deformer.js';
import { type Arrays, type Attribute, MeshSource } from '../engine/sources.js';
import { Stamp } from '../engine/stamp.js';
import type { Edits } from './edits.js';
import type { MaterialLook } from './looks.js';

const uvKinds = ['uv', 'uv2', 'uv3', 'uv4', 'uv5', 'uv6'];

function packed(array: FloatArray, size: number): Attribute & { array: FloatArray } {
  return { array, count: array.length / size, getComponent: (i, c) => array[i * size + c] };
}

function attributeOf(geometry: Geometry, kind: string): Attribute | undefined {
  const data = geometry.getVerticesData(kind);
  const size = geometry.getVertexBuffer(kind)?.getSize();
  return data && size ? packed(data, size) : undefined;
}

function stampBuffer(stamp: Stamp, geometry: Geometry, kind: string, edits: Edits): void {
  const buffer = geometry.getVertexBuffer(kind);
  stamp.object(buffer).number(edits.of(buffer?.getBuffer()));
}

export class GeometrySource extends MeshSource {
  pass = -1;
  /** That of the look, if its picture needs texture coordinates. */
  texture: BaseTexture | null = null;
  vertexAlphas = false;
  vertexColors = false;
  private indexed = true;

  constructor(readonly geometry: Geometry) {
    super();
  }

  get disposed(): boolean {
    return this.geometry.isDisposed();
  }

  refresh(pass: number, mesh: Mesh, edits: Edits): void {
    const { geometry, texture, layoutStamp } = this;
    this.pass = pass;
    this.indexed = !mesh.isUnIndexed;
    const indices = geometry.getIndexBuffer();
    layoutStamp.object(indices).number(edits.of(indices)).object(this.indexed);
    layoutStamp
      .object(this.vertexAlphas)
      .object(this.vertexColors)
      .number(geometry.getTotalVertices());
    if (texture) {
      layoutStamp.each(texture.getTextureMatrix().m);
      stampBuffer(layoutStamp, geometry, uvKinds[texture.coordinatesIndex], edits);
    }
    if (this.vertexAlphas || this.vertexColors) stampBuffer(layoutStamp, geometry, 'color', edits);
    stampBuffer(this.positionStamp, geometry, 'position', edits);
    this.update(pass, mesh.hasThinInstances || mesh.instances.length > 0);
  }

  arrays(): Arrays {
    const { geometry, texture } = this;
    const positions = attributeOf(geometry, 'position');
    if (!positions) throw new Error('the CPU has no copy of its vertices');
    const m = texture?.getTextureMatrix().m;
    const none = { count: positions.count, getComponent: () => 0 };
    const colors =
      this.vertexAlphas || this.vertexColors ? attributeOf(geometry, 'color') : undefined;
    return {
      indices: this.indexed ? geometry.getIndices() : null,
      positions,
      uvs: texture ? (attributeOf(geometry, uvKinds[texture.coordinatesIndex]) ?? none) : undefined,
      uvTransform: m && [m[0], m[4], m[8], m[1], m[5], m[9]],
      colors: this.vertexColors ? colors : undefined,
      alphas:
        this.vertexAlphas && geometry.getVertexBuffer('color')?.getSize() === 4
          ? colors
          : undefined,
    };
  }
}

/** Meshes that draw the same triangles in the same way share a source, and so a tree. */
export class Geometries {
  private readonly sources = new WeakMap<Geometry, GeometrySource[]>();

  source(
    geometry: Geometry,
    start: number,
    count: number,
    look: MaterialLook,
    pass: number,
  ): GeometrySource {
    let sources = this.sources.get(geometry);
    if (!sources) this.sources.set(geometry, (sources = []));
    const texture = look.picture?.texture ?? null;
    const { vertexAlphas, vertexColors } = look;
    for (let i = 0; i < sources.length; i++) {
      const s = sources[i];
      const alike = s.vertexAlphas === vertexAlphas && s.vertexColors === vertexColors;
      if (alike && s.start === start && s.count === count && s.texture === texture) return s;
    }
    let source = sources.find((s) => s.pass < pass - 1);
    if (!source) sources.push((source = new GeometrySource(geometry)));
    return Object.assign(source, { start, count, texture, vertexAlphas, vertexColors });
  }
}

const skinKinds = [
  ['matricesIndices', 'matricesWeights'],
  ['matricesIndicesExtra', 'matricesWeightsExtra'],
];

/** Where bones are not computed in shaders, the engine has already written the posed vertices. */
export const isSkinned = (mesh: Mesh): boolean => mesh.useBones && mesh.computeBonesUsingShaders;

export class MeshDeformer extends Deformer {
  private readonly data = new Stamp();
  private readonly weights: number[] = [];

  constructor(
    private readonly mesh: Mesh,
    override readonly source: GeometrySource,
  ) {
    super(source);
  }

  /** False if the mesh is as its geometry has it. */
  refresh(edits: Edits): boolean {
    const { mesh, data, stamp, weights } = this;
    const targets = mesh.morphTargetManager;
    const count = targets?.numTargets ?? 0;
    let morphed = false;
    if (weights.length !== count) weights.length = count;
    for (let i = 0; targets && i < count; i++) {
      const target = targets.getTarget(i);
      weights[i] = target.influence;
      morphed ||= weights[i] !== 0;
      data.object(target.getPositions());
    }
    stamp.each(weights);
    const skinned = isSkinned(mesh);
    if (skinned) {
      stampBuffer(data, this.source.geometry, skinKinds[0][0], edits);
      stampBuffer(data, this.source.geometry, skinKinds[0][1], edits);
      stamp.each(this.jointMatrices());
    }
    this.update(data);
    return morphed || skinned;
  }

  protected morphWeights(): number[] {
    return this.weights;
  }

  protected morphTarget(index: number): { values: Attribute; relative: boolean } | null {
    const positions = this.mesh.morphTargetManager?.getTarget(index).getPositions();
    return positions ? { values: packed(positions, 3), relative: false } : null;
  }

  protected influences(): Influences[] {
    const { mesh } = this;
    const kinds = isSkinned(mesh) ? skinKinds.slice(0, mesh.numBoneInfluencers > 4 ? 2 : 1) : [];
    return kinds.flatMap((pair) => {
      const [joints, weights] = pair.map((kind) => attributeOf(this.source.geometry, kind));
      return joints && weights ? [{ joints, weights }] : [];
    });
  }

  protected jointMatrices(): ArrayLike<number> {
    return this.mesh.skeleton?.getTransformMatrices(this.mesh) ?? [];
  }
}
