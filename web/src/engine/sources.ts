// What an engine's adapter says of its meshes, textures and materials.
import type { AlphaMapData, MeshData } from '../index.js';
import { Stamp } from './stamp.js';

/** Something that the planner keeps a copy of. It is read again when `revision` changes. */
export interface Source {
  readonly revision: number;
  /** The engine has let go of it, so it is not worth keeping for a return. */
  readonly disposed: boolean;
}

export interface PictureSource extends Source {
  read(): AlphaMapData | Promise<AlphaMapData>;
}

/** The vertices as they are deformed. `revision` changes when they do. */
export interface Pose {
  readonly revision: number;
  positions(): Float32Array;
}

/** How a material lets light through: the planner's Geometry, without the handles. */
export interface Look {
  alphaCutoff: number;
  blended: boolean;
  opacity: number;
  tint: [number, number, number];
  picture: PictureSource | null;
}

export function opaqueLook(): Look {
  return { alphaCutoff: 0, blended: false, opacity: 1, tint: [0, 0, 0], picture: null };
}

export const isTinted = (look: Look): boolean => look.tint[0] + look.tint[1] + look.tint[2] > 0;

export const clamp01 = (value: number): number => (value > 0 ? Math.min(value, 1) : 0);

/** An attribute of an engine's geometry, read in any stride and number type. */
export interface Attribute {
  readonly count: number;
  getComponent(vertex: number, component: number): number;
}

/** What a part is read from. Colours and texture coordinates only where its look needs them. */
export interface Arrays {
  indices: ArrayLike<number> | null;
  positions: Attribute;
  uvs?: Attribute;
  /** Rows of the 2x3 matrix that takes (u, v, 1) to the picture. */
  uvTransform?: ArrayLike<number>;
  colors?: Attribute;
  alphas?: Attribute;
}

/** Triangles that can be prepared between two frames, with no worker. */
export const smallMesh = 40_000;
const quietPasses = 30;

/** A run of a geometry's triangles that share a material. */
export abstract class MeshSource implements Source {
  revision = 0;
  abstract readonly disposed: boolean;
  /** Of the corners, in the index or else among the vertices. */
  start = 0;
  count = 0;
  /** The vertices that they use, as of the latest `read`. */
  firstVertex = 0;
  vertexCount = 0;
  /** Counts the changes of positions. */
  edits = 0;
  /** The positions differ from those that were last read. */
  edited = false;
  /** Take all that `read` depends on, apart from the positions; and those. */
  readonly layoutStamp = new Stamp();
  readonly positionStamp = new Stamp();

  private lastEdit = -Infinity;
  private rest: Float32Array | null = null;

  abstract arrays(): Arrays;

  /**
   * Ends both stamps. A tree is built anew for a single edit or for many instances, and is
   * refitted for edits that come in a run.
   */
  update(pass: number, instanced: boolean): void {
    let rebuild = this.layoutStamp.number(this.start).number(this.count).changed();
    const moved = this.positionStamp.changed();
    if (moved || rebuild) {
      this.edits++;
      this.rest = null;
    }
    if (moved && !rebuild) {
      const single = pass - this.lastEdit > quietPasses && this.count <= 3 * smallMesh;
      rebuild = single || instanced;
      this.edited = true;
      this.lastEdit = pass;
    }
    if (rebuild) this.revision++;
  }

  read(): MeshData {
    const { indices, positions, uvs, uvTransform, colors, alphas } = this.arrays();
    const { start, count } = this;
    let first = start;
    let last = start + count - 1;
    let local: Uint32Array | undefined;
    if (indices) {
      first = Infinity;
      last = 0;
      for (let i = start; i < start + count; i++) {
        if (indices[i] < first) first = indices[i];
        if (indices[i] > last) last = indices[i];
      }
      if (last >= positions.count) throw new RangeError('an index is past the last vertex');
      if (first === 0 && indices instanceof Uint32Array) {
        local = indices.subarray(start, start + count);
      } else {
        local = new Uint32Array(count);
        for (let i = 0; i < count; i++) local[i] = indices[start + i] - first;
      }
    }
    this.firstVertex = first;
    this.vertexCount = last - first + 1;
    this.edited = false;
    this.rest = null;
    return {
      indices: local,
      positions: this.floats(positions, 3),
      uvs: uvs && transformed(this.floats(uvs, 2), uvTransform),
      colors: colors && this.floats(colors, 3).map(clamp01),
      alphas: alphas && this.floats(alphas, 1, 3).map(clamp01),
    };
  }

  positions(): Float32Array {
    return (this.rest ??= this.floats(this.arrays().positions, 3));
  }

  /** This part's vertices of an attribute, tightly packed. It may be the engine's own array. */
  floats(attribute: Attribute, size: number, firstComponent = 0): Float32Array {
    const { firstVertex, vertexCount } = this;
    const { array } = attribute as { array?: unknown };
    const packed = array instanceof Float32Array && array.length === attribute.count * size;
    if (packed && firstVertex + vertexCount <= attribute.count) {
      return array.subarray(firstVertex * size, (firstVertex + vertexCount) * size);
    }
    const out = new Float32Array(vertexCount * size);
    for (let i = 0; i < vertexCount; i++) {
      for (let c = 0; c < size; c++) {
        out[i * size + c] = attribute.getComponent(firstVertex + i, firstComponent + c);
      }
    }
    return out;
  }
}

function transformed(uvs: Float32Array, m: ArrayLike<number> | undefined): Float32Array {
  if (!m) return uvs;
  const out = new Float32Array(uvs.length);
  for (let i = 0; i < uvs.length; i += 2) {
    out[i] = m[0] * uvs[i] + m[1] * uvs[i + 1] + m[2];
    out[i + 1] = m[3] * uvs[i] + m[4] * uvs[i + 1] + m[5];
  }
  return out;
}
