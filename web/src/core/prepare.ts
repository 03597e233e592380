// The slow work on a mesh, which the worker does.
import { type ErrorCode, GnomonError } from './errors.js';
import type { Heap } from './heap.js';
import { type PackedMesh, withMeshData } from './mesh_data.js';
import { split } from './split.js';

export interface PreparedPart {
  bytes: Uint8Array<ArrayBuffer>;
  vertices: Uint32Array<ArrayBuffer> | undefined;
}

export interface Job {
  module: WebAssembly.Module;
  mesh: PackedMesh;
  /** A gnomon_method_set. */
  methods: number;
}

/** An error loses its class and its code between threads. */
export type Outcome = { parts: PreparedPart[] } | { code: ErrorCode; message: string };

function preparedBytes(heap: Heap, mesh: PackedMesh, methods: number): Uint8Array<ArrayBuffer> {
  const { c, status, out } = heap;
  withMeshData(heap, mesh, (data) => c.gnomon_prepare_mesh(status, data, methods, 0, out));
  const prepared = heap.word(out);
  c.gnomon_prepared_mesh_bytes(status, prepared, out, out + 4);
  const bytes = heap.bytes.slice(heap.word(out), heap.word(out) + heap.word(out + 4));
  c.gnomon_destroy_prepared_mesh(prepared);
  return bytes;
}

export function prepare(heap: Heap, { mesh, methods }: Job): Outcome {
  try {
    const parts = Array.from(split(mesh), (part) => ({
      bytes: preparedBytes(heap, part.mesh, methods),
      vertices: part.vertices,
    }));
    return { parts };
  } catch (error) {
    if (error instanceof GnomonError) return { code: error.code, message: error.message };
    return { code: 'out-of-memory', message: `the mesh could not be prepared: ${String(error)}` };
  }
}

/** The buffers of an object's arrays, to hand to another thread without a copy. */
export function buffersOf(arrays: object): ArrayBuffer[] {
  return Object.values(arrays).flatMap((array) =>
    ArrayBuffer.isView(array) ? (array.buffer as ArrayBuffer) : [],
  );
}
