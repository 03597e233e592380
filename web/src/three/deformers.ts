import type { InstancedMesh, Mesh, SkinnedMesh } from 'three';

import { Deformer, type Influences } from '../engine/deformer.js';
import type { Attribute } from '../engine/sources.js';
import { Stamp } from '../engine/stamp.js';
import { multiply } from '../core/view.js';
import { type GeometrySource, stampAttribute } from './geometries.js';

const first = new Float64Array(16);
const second = new Float64Array(16);

export function isSkinned(mesh: Mesh): mesh is SkinnedMesh {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  return !!(mesh as SkinnedMesh).skeleton && !!skinIndex && !!skinWeight;
}

/** Poses one part of a mesh, or of one instance with morph weights of its own. */
export class MeshDeformer extends Deformer {
  private readonly data = new Stamp();
  private readonly weights: number[] = [];
  private joints = new Float64Array(0);

  constructor(
    private readonly mesh: Mesh,
    private readonly instance: number,
    source: GeometrySource,
  ) {
    super(source);
  }

  /** False if the mesh is as its geometry has it. */
  refresh(): boolean {
    const { mesh, data, stamp, weights } = this;
    const { attributes, morphAttributes } = mesh.geometry;
    const targets = morphAttributes.position;
    const count = targets?.length ?? 0;
    // Each instance has a row: the base's weight, then each target's.
    const rows = (mesh as InstancedMesh).morphTexture?.source.data as
      { data: Float32Array } | undefined;
    let morphed = false;
    if (weights.length !== count) weights.length = count;
    for (let i = 0; i < count; i++) {
      weights[i] =
        (rows ? rows.data[this.instance * (count + 1) + 1 + i] : mesh.morphTargetInfluences?.[i]) ??
        0;
      morphed ||= weights[i] !== 0;
      stampAttribute(data, targets?.[i]);
    }
    stamp.each(weights);
    const skinned = isSkinned(mesh);
    if (skinned) {
      stampAttribute(data, attributes.skinIndex);
      stampAttribute(data, attributes.skinWeight);
      stamp.each(this.readJoints(mesh));
    }
    this.update(data);
    return morphed || skinned;
  }

  protected morphWeights(): number[] {
    return this.weights;
  }

  protected morphTarget(index: number): { values: Attribute; relative: boolean } | null {
    const { morphAttributes, morphTargetsRelative } = this.mesh.geometry;
    const values = morphAttributes.position?.[index];
    return values ? { values, relative: morphTargetsRelative } : null;
  }

  protected influences(): Influences[] {
    const { skinIndex, skinWeight } = this.mesh.geometry.attributes;
    return isSkinned(this.mesh) ? [{ joints: skinIndex, weights: skinWeight }] : [];
  }

  protected jointMatrices(): Float64Array {
    return this.joints;
  }

  private readJoints({ skeleton, bindMatrix, bindMatrixInverse }: SkinnedMesh): Float64Array {
    const { bones, boneInverses } = skeleton;
    if (this.joints.length !== 16 * bones.length) this.joints = new Float64Array(16 * bones.length);
    for (let i = 0; i < bones.length; i++) {
      first.set(bindMatrixInverse.elements);
      if (bones[i]) multiply(bindMatrixInverse.elements, bones[i].matrixWorld.elements, first);
      multiply(first, boneInverses[i].elements, second);
      this.joints.set(multiply(second, bindMatrix.elements, first), 16 * i);
    }
    return this.joints;
  }
}
