// Meshes as users give them, and as the C API takes them.
import { meshDataOffsets } from '../generated/c.js';
import { refuse } from './errors.js';
import type { Heap } from './heap.js';
import { refuseField, requireObject } from './marshal.js';

/**
 * A triangle list. A stride is the count of numbers from one vertex to the next, for interleaved
 * arrays: pass a `subarray` that starts at the attribute. Every value must be finite.
 */
export interface MeshData {
  /** x, y, z. */
  positions: ArrayLike<number>;
  positionStride?: number | undefined;
  /** Without them, each three vertices are a triangle. */
  indices?: ArrayLike<number> | undefined;
  /** As many as `positions` holds, by default. */
  vertexCount?: number | undefined;
  /** u, v, for an alpha map. */
  uvs?: ArrayLike<number> | undefined;
  uvStride?: number | undefined;
  alphas?: ArrayLike<number> | undefined;
  alphaStride?: number | undefined;
  /** Linear r, g, b, which tint what passes through. */
  colors?: ArrayLike<number> | undefined;
  colorStride?: number | undefined;
}

export const attributes = [
  { name: 'positions', stride: 'positionStride', size: 3 },
  { name: 'uvs', stride: 'uvStride', size: 2 },
  { name: 'alphas', stride: 'alphaStride', size: 1 },
  { name: 'colors', stride: 'colorStride', size: 3 },
] as const;

/** With no gaps, in arrays of its own. */
export interface PackedMesh {
  vertexCount: number;
  indices?: Uint32Array<ArrayBuffer>;
  positions: Float32Array<ArrayBuffer>;
  uvs?: Float32Array<ArrayBuffer>;
  alphas?: Float32Array<ArrayBuffer>;
  colors?: Float32Array<ArrayBuffer>;
}

const itemsInSlice = 1 << 16;

/** How many items of `size` numbers an array holds. */
export function countItems(
  array: ArrayLike<number>,
  size: number,
  stride: number,
  what: string,
): number {
  if (typeof array?.length !== 'number') refuse(`${what} must be an array of numbers`);
  if (!Number.isInteger(stride) || stride < size) {
    refuse(`the stride of ${what} must be a whole number, and at least ${size}`);
  }
  return Math.floor((array.length - size) / stride) + 1;
}

function checkedVertexCount(data: MeshData): number {
  requireObject(data, 'a mesh');
  for (const key in data) {
    const known = attributes.some(({ name, stride }) => key === name || key === stride);
    if (!known && key !== 'indices' && key !== 'vertexCount') refuseField('a mesh', key);
  }
  const count =
    data.vertexCount ?? countItems(data.positions, 3, data.positionStride ?? 3, 'positions');
  if (data.vertexCount === undefined && !data.positionStride && data.positions.length % 3 !== 0) {
    refuse('positions must be three numbers for each vertex');
  }
  if (!Number.isInteger(count) || count < 0) refuse('vertexCount must be a whole number');
  for (const { name, stride, size } of attributes) {
    if (name !== 'positions' && !data[name]) continue;
    const held = countItems(data[name]!, size, data[stride] ?? size, name);
    if (held < count) refuse(`${name} holds ${held} vertices, but the mesh has ${count}`);
  }
  return count;
}

function copyItems(
  from: ArrayLike<number>,
  stride: number,
  to: Float32Array | Uint32Array,
  size: number,
  first: number,
): void {
  const end = Math.min(first + itemsInSlice, to.length / size);
  if (stride === size && (from instanceof Float32Array || from instanceof Uint32Array)) {
    to.set(from.subarray(first * size, end * size), first * size);
    return;
  }
  for (let item = first; item < end; ++item) {
    for (let i = 0; i < size; ++i) to[item * size + i] = from[item * stride + i];
  }
}

/** Copies the mesh a slice at a time, yielding after each, so that a caller may pause. */
export function* packInSlices(data: MeshData): Generator<void, PackedMesh> {
  const vertexCount = checkedVertexCount(data);
  const packed: Partial<PackedMesh> = { vertexCount };
  for (const { name, stride, size } of attributes) {
    const from = data[name];
    if (!from) continue;
    const to = (packed[name] = new Float32Array(vertexCount * size));
    for (let first = 0; first < vertexCount; first += itemsInSlice) {
      yield copyItems(from, data[stride] ?? size, to, size, first);
    }
  }
  if (data.indices) {
    const to = (packed.indices = new Uint32Array(countItems(data.indices, 1, 1, 'indices')));
    for (let first = 0; first < to.length; first += itemsInSlice) {
      yield copyItems(data.indices, 1, to, 1, first);
    }
  }
  return packed as PackedMesh;
}

export function packAtOnce(data: MeshData): PackedMesh {
  const slices = packInSlices(data);
  for (;;) {
    const step = slices.next();
    if (step.done) return step.value;
  }
}

/** Runs `call` with the address of a gnomon_mesh_data, and checks its status. */
export function withMeshData(heap: Heap, mesh: PackedMesh, call: (data: number) => void): void {
  heap.borrow((copy) => {
    const data = heap.a;
    heap.c.gnomon_default_mesh_data(data);
    heap.setWord(data + meshDataOffsets.vertexCount, mesh.vertexCount);
    heap.setWord(data + meshDataOffsets.indexCount, mesh.indices?.length ?? 0);
    heap.setWord(data + meshDataOffsets.indices32, copy(mesh.indices));
    for (const { name } of attributes) heap.setWord(data + meshDataOffsets[name], copy(mesh[name]));
    call(data);
    heap.check();
  });
}
