// Adds and removes a planner's meshes.
import { Lane, prepareInWorker } from './background.js';
import { GnomonError } from './errors.js';
import { type Id, Mesh, type MeshPart, readId, requireLive, writeId } from './handles.js';
import type { Heap } from './heap.js';
import {
  type MeshData,
  packAtOnce,
  type PackedMesh,
  packInSlices,
  withMeshData,
} from './mesh_data.js';
import { prepare, type PreparedPart } from './prepare.js';

export interface Loading {
  /** Aborting rejects the promise, and leaves nothing added. */
  signal?: AbortSignal | undefined;
  /**
   * Called as each part is added, with a share from 0 to 1. A page that draws only on demand should
   * plan a frame here, so that the parts reach the GPU one by one.
   */
  onProgress?: ((share: number) => void) | undefined;
}

/** The most that is added between two frames, since the second must upload it all. */
const bytesForOneFrame = 2 << 20;
/** After this long without a frame, the page is taken to have stopped drawing. */
const longestFrameMs = 500;

const packing = new Lane();

export class Meshes {
  readonly #adding = new Lane();
  #bytesSinceFrame = 0;
  #drawing = false;
  #onFrame: (() => void) | undefined;

  constructor(
    private readonly heap: Heap,
    private readonly planner: number,
    private readonly methods: number,
  ) {}

  add(data: MeshData): Mesh {
    const { heap, planner } = this;
    const { c, status, out } = heap;
    const packed = packAtOnce(data);
    withMeshData(heap, packed, (mesh) => c.gnomon_add_mesh(status, planner, mesh, out));
    return new Mesh(heap, packed.vertexCount, [{ id: readId(heap, out), vertices: undefined }]);
  }

  async addAsync(data: MeshData, loading: Loading): Promise<Mesh> {
    const { module } = this.heap;
    const job = async () => ({ module, mesh: await pack(data, loading), methods: this.methods });
    const first = await job();
    const { vertexCount } = first.mesh;
    const outcome = (await prepareInWorker(first)) ?? prepare(this.heap, await job());
    if ('code' in outcome) throw new GnomonError(outcome.code, outcome.message);
    const parts = await this.#adding.run(() => this.#addParts(outcome.parts, loading));
    return new Mesh(this.heap, vertexCount, parts);
  }

  remove(mesh: Mesh): void {
    requireLive(this.heap, mesh, 'mesh');
    this.#removeParts(mesh.parts);
    mesh.owner = undefined;
  }

  frameCommitted(): void {
    this.#bytesSinceFrame = 0;
    this.#drawing = true;
    this.#onFrame?.();
  }

  async #addParts(prepared: PreparedPart[], { signal, onProgress }: Loading): Promise<MeshPart[]> {
    const parts: MeshPart[] = [];
    try {
      for (const { bytes, vertices } of prepared) {
        if (this.#drawing && this.#bytesSinceFrame > bytesForOneFrame) await this.#nextFrame();
        await this.#adding.pause();
        signal?.throwIfAborted();
        parts.push({ id: this.#addPrepared(bytes), vertices });
        this.#bytesSinceFrame += bytes.length;
        onProgress?.(parts.length / prepared.length);
      }
      return parts;
    } catch (error) {
      this.#removeParts(parts);
      throw error;
    }
  }

  async #nextFrame(): Promise<void> {
    this.#drawing = false;
    await new Promise<void>((resume) => {
      this.#onFrame = resume;
      setTimeout(resume, longestFrameMs);
    });
    this.#onFrame = undefined;
  }

  #addPrepared(bytes: Uint8Array): Id {
    const { heap } = this;
    const { c, status, out } = heap;
    heap.borrow((copy) =>
      c.gnomon_prepared_mesh_from_bytes(status, copy(bytes), bytes.length, 0, out),
    );
    heap.check();
    const prepared = heap.word(out);
    c.gnomon_add_prepared_mesh(status, this.planner, prepared, out);
    c.gnomon_destroy_prepared_mesh(prepared);
    heap.check();
    return readId(heap, out);
  }

  #removeParts(parts: readonly MeshPart[]): void {
    const { heap } = this;
    for (const { id } of parts) {
      heap.c.gnomon_remove_mesh(heap.status, this.planner, writeId(heap, heap.a, id));
      heap.check();
    }
  }
}

function pack(data: MeshData, { signal }: Loading): Promise<PackedMesh> {
  return packing.run(async () => {
    const slices = packInSlices(data);
    for (;;) {
      await packing.pause();
      signal?.throwIfAborted();
      const step = slices.next();
      if (step.done) return step.value;
    }
  });
}
