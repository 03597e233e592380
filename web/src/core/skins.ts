import { sizeOfSkinData, skinDataOffsets } from '../generated/c.js';
import { refuse } from './errors.js';
import { Skin } from './handles.js';
import type { Heap } from './heap.js';
import { requireObject, whole } from './marshal.js';
import { countItems } from './mesh_data.js';

/** A mesh at rest and its joints, tightly packed. */
export interface SkinData {
  /** x, y, z. */
  positions: ArrayLike<number>;
  /** `influences` indices for each vertex. */
  joints: ArrayLike<number>;
  /** As many, which should sum to 1. */
  weights: ArrayLike<number>;
  /** 1 to 8; 4 by default. */
  influences?: number | undefined;
}

export function copySkin(heap: Heap, data: SkinData): Skin {
  requireObject(data, 'a skin');
  const { positions, joints, weights, influences = 4 } = data;
  const vertexCount = countItems(positions, 3, 3, 'positions');
  const count = vertexCount * whole(influences, 'influences');
  if (joints?.length !== count || weights?.length !== count) {
    refuse(`a skin needs ${influences} joints and weights for each of its ${vertexCount} vertices`);
  }
  const skin = heap.allocate(sizeOfSkinData);
  heap.c.gnomon_default_skin_data(skin);
  heap.setWord(skin + skinDataOffsets.vertexCount, vertexCount);
  heap.setWord(skin + skinDataOffsets.influences, influences);
  const attach = (offset: number, array: ArrayBufferView): number => {
    const block = heap.copy(array);
    heap.setWord(skin + offset, block);
    return block;
  };
  return new Skin(heap, vertexCount, [
    skin,
    attach(skinDataOffsets.positions, new Float32Array(positions)),
    attach(skinDataOffsets.joints, new Uint16Array(joints)),
    attach(skinDataOffsets.weights, new Float32Array(weights)),
  ]);
}
