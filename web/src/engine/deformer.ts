import type { Attribute, MeshSource, Pose } from './sources.js';
import { Stamp } from './stamp.js';

/** Four influences for each vertex. */
export interface Influences {
  joints: Attribute;
  weights: Attribute;
}

interface Skin {
  joints: Uint16Array;
  weights: Float32Array;
  influences: number;
}

/** Morphs and then skins a part on the CPU, as the engine does in its vertex shader. */
export abstract class Deformer implements Pose {
  revision = 0;
  /** The adapter gives it the weights and matrices of this frame, and then calls `update`. */
  protected readonly stamp = new Stamp();

  private readonly layout = new Stamp();
  private offsets: (Float32Array | undefined)[] = [];
  private skin: Skin | null = null;
  private morphed = new Float32Array(0);
  private skinned = new Float32Array(0);

  constructor(readonly source: MeshSource) {}

  protected abstract morphWeights(): ArrayLike<number>;
  /** Null where the target does not move positions. */
  protected abstract morphTarget(index: number): { values: Attribute; relative: boolean } | null;
  /** None if it is not skinned. */
  protected abstract influences(): Influences[];
  protected abstract jointMatrices(): ArrayLike<number>;

  /** `data` has been given what the targets and influences are read from. */
  protected update(data: Stamp): void {
    const { source } = this;
    const reshaped = this.layout.number(source.revision).number(source.edits).changed();
    if (data.changed() || reshaped) {
      this.offsets = [];
      this.skin = null;
      this.revision++;
    }
    if (this.stamp.changed()) this.revision++;
  }

  positions(): Float32Array {
    const morphed = this.morph(this.source.positions());
    const skin = (this.skin ??= this.readSkin());
    if (skin.influences === 0) return morphed;
    if (this.skinned.length !== morphed.length) this.skinned = new Float32Array(morphed.length);
    blend(morphed, skin, this.jointMatrices(), this.skinned);
    return this.skinned;
  }

  private morph(rest: Float32Array): Float32Array {
    const weights = this.morphWeights();
    let out = rest;
    for (let target = 0; target < weights.length; target++) {
      const weight = weights[target];
      if (!weight) continue;
      if (out === rest) {
        if (this.morphed.length !== rest.length) this.morphed = new Float32Array(rest.length);
        (out = this.morphed).set(rest);
      }
      const offsets = (this.offsets[target] ??= this.readOffsets(target, rest));
      for (let i = 0; i < offsets.length; i++) out[i] += weight * offsets[i];
    }
    return out;
  }

  private readOffsets(index: number, rest: Float32Array): Float32Array {
    const target = this.morphTarget(index);
    if (!target) return new Float32Array(0);
    const values = this.source.floats(target.values, 3);
    return target.relative ? values : values.map((value, i) => value - rest[i]);
  }

  private readSkin(): Skin {
    const { firstVertex, vertexCount } = this.source;
    const sets = this.influences();
    const influences = 4 * sets.length;
    const joints = new Uint16Array(vertexCount * influences);
    const weights = new Float32Array(joints.length);
    for (let i = 0; i < joints.length; i++) {
      const vertex = firstVertex + Math.floor(i / influences);
      const set = sets[(i % influences) >> 2];
      joints[i] = set.joints.getComponent(vertex, i & 3);
      weights[i] = set.weights.getComponent(vertex, i & 3);
    }
    return { joints, weights, influences };
  }
}

function blend(from: Float32Array, skin: Skin, m: ArrayLike<number>, to: Float32Array): void {
  const { joints, weights, influences } = skin;
  for (let at = 0, influence = 0; at < from.length; at += 3) {
    const x = from[at];
    const y = from[at + 1];
    const z = from[at + 2];
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    for (const end = influence + influences; influence < end; influence++) {
      const weight = weights[influence];
      const j = 16 * joints[influence];
      if (weight === 0 || j >= m.length) continue;
      sumX += weight * (m[j] * x + m[j + 4] * y + m[j + 8] * z + m[j + 12]);
      sumY += weight * (m[j + 1] * x + m[j + 5] * y + m[j + 9] * z + m[j + 13]);
      sumZ += weight * (m[j + 2] * x + m[j + 6] * y + m[j + 10] * z + m[j + 14]);
    }
    to[at] = sumX;
    to[at + 1] = sumY;
    to[at + 2] = sumZ;
  }
}
