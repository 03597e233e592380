import { type CApi, errorNames, statusOffsets } from '../generated/c.js';
import { type ErrorCode, GnomonError } from './errors.js';

interface Exports extends CApi {
  readonly memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(bytes: number): number;
  free(address: number): void;
}

const scratchSlotSize = 1024;

/**
 * One instance of the library, and its memory. Memory may grow in any call, which renews the views
 * below: read them afresh after each call, and never keep one.
 */
export class Heap {
  view!: DataView<ArrayBuffer>;
  bytes!: Uint8Array<ArrayBuffer>;
  words!: Uint32Array<ArrayBuffer>;
  floats!: Float32Array<ArrayBuffer>;
  doubles!: Float64Array<ArrayBuffer>;

  /** Where a call returns its status, for `check`. */
  status = 0;
  /** Room for one struct each, within one call. */
  a = 0;
  b = 0;
  out = 0;

  #exports: Exports | undefined;

  private constructor(readonly module: WebAssembly.Module) {}

  static async create(module: WebAssembly.Module): Promise<Heap> {
    const heap = new Heap(module);
    const renewViews = (): void => heap.#look(heap.c.memory.buffer);
    const { exports } = await WebAssembly.instantiate(module, {
      env: { emscripten_notify_memory_growth: renewViews },
    });
    heap.#exports = exports as unknown as Exports;
    renewViews();
    heap.c._initialize();
    heap.status = heap.allocate(4 * scratchSlotSize);
    heap.a = heap.status + scratchSlotSize;
    heap.b = heap.a + scratchSlotSize;
    heap.out = heap.b + scratchSlotSize;
    return heap;
  }

  get c(): Exports {
    if (!this.#exports) throw new GnomonError('out-of-order', 'this planner has been disposed of');
    return this.#exports;
  }

  /** Lets the garbage collector take the whole instance, which is the only way memory shrinks. */
  release(): void {
    this.#exports = undefined;
    this.#look(new ArrayBuffer(0));
  }

  /** Throws if the last call failed. */
  check(): void {
    const error = this.word(this.status + statusOffsets.error);
    if (error === 0) return;
    const message = this.text(this.word(this.status + statusOffsets.message));
    throw new GnomonError(errorNames[error] as ErrorCode, message);
  }

  allocate(bytes: number): number {
    const address = bytes < 2 ** 31 ? this.c.malloc(Math.max(bytes, 1)) : 0;
    if (address === 0) {
      throw new GnomonError('out-of-memory', `WebAssembly has no room for ${bytes} more bytes`);
    }
    return address;
  }

  /** Runs `work` with a way to copy arrays in, and frees the copies afterwards. */
  borrow<T>(work: (copy: (array: ArrayBufferView | undefined) => number) => T): T {
    const { c } = this;
    const blocks: number[] = [];
    try {
      return work((array) => {
        if (!array) return 0;
        const address = this.copy(array);
        blocks.push(address);
        return address;
      });
    } finally {
      for (const block of blocks) c.free(block);
    }
  }

  copy({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.allocate(byteLength);
    this.bytes.set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  word(address: number): number {
    return this.words[address >> 2];
  }

  setWord(address: number, value: number): void {
    this.words[address >> 2] = value;
  }

  text(address: number): string {
    return new TextDecoder().decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  #look(buffer: ArrayBuffer): void {
    this.view = new DataView(buffer);
    this.bytes = new Uint8Array(buffer);
    this.words = new Uint32Array(buffer);
    this.floats = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
  }
}

/** A block for what is copied in every frame. It only grows, and loses its contents when it does. */
export class Staging {
  #address = 0;
  #size = 0;

  constructor(private readonly heap: Heap) {}

  reserve(bytes: number): number {
    if (bytes > this.#size) {
      const grown = this.heap.allocate(bytes);
      this.heap.c.free(this.#address);
      this.#address = grown;
      this.#size = bytes;
    }
    return this.#address;
  }
}
