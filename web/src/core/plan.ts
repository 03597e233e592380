// One frame's work, read where it lies in WebAssembly's memory.
import * as C from '../generated/c.js';
import { refuse } from './errors.js';
import type { Caster, Light } from './handles.js';
import type { Heap } from './heap.js';
import { type Complete, readSize } from './marshal.js';

/** Texels, from a texture's first row and column. */
export type Rect = Complete<C.Rect>;

/** Rays read one buffer of 16-byte rows. It may be an RGBA32UI texture this wide, a row to a texel. */
export const dataTextureWidth = 2048;

/** Words of `Plan.words`. */
export interface Span {
  first: number;
  count: number;
}

/** Whole rows to write to the rays' buffer. */
export interface Upload extends Span {
  /** Where they go, in bytes. */
  offset: number;
  /** The same place, in the texture. */
  texels: Rect;
}

/** One step in bringing the atlas up to date. */
export interface Command {
  kind: C.CommandKind;
  target: C.Target;
  viewport: Rect;
  scissor: Rect;
  /** The rest but `constants` are for 'draw'. */
  light: Light | undefined;
  cull: C.Cull;
  /** From positions relative to the frame's origin. Column-major. */
  clipFromOrigin: Float32Array<ArrayBuffer>;
  /** Only the first `casterCount` are this command's. */
  casters: Caster[];
  casterCount: number;
  /** For 'blur': the shader's uniform block. */
  constants: Float32Array<ArrayBuffer>;
}

const emptyRect = (): Rect => ({ x: 0, y: 0, width: 0, height: 0 });

/**
 * Valid until the next plan, or the next call that adds, removes or poses something. So that a
 * frame makes no garbage, a planner has one plan, and a plan has one upload and one command, which
 * each call fills in again.
 */
export class Plan {
  uploadCount = 0;
  /** In bytes; 0 without rays. */
  bufferSize = 0;
  /** The same, as a texture. */
  textureHeight = 0;
  /** Make the buffer or texture anew: the uploads hold everything. */
  resized = false;
  commandCount = 0;
  /** What the atlas's receivers read, as `gnomon_map_rows`. */
  readonly receiverWords: Span = { first: 0, count: 0 };

  readonly #heap: Heap;
  readonly #lights: readonly (Light | undefined)[];
  readonly #casters: readonly (Caster | undefined)[];
  #uploads = 0;
  #commands = 0;
  readonly #upload: Upload = { first: 0, count: 0, offset: 0, texels: emptyRect() };
  readonly #command: Command = {
    kind: 'clear',
    target: 'atlas',
    viewport: emptyRect(),
    scissor: emptyRect(),
    light: undefined,
    cull: 'none',
    clipFromOrigin: new Float32Array(16),
    casters: [],
    casterCount: 0,
    constants: new Float32Array(16),
  };
  /** By a caster's index: the count of commands read when one last listed it. */
  readonly #listedAt: number[] = [];
  #commandsRead = 0;

  /** @internal */
  constructor(
    heap: Heap,
    lights: readonly (Light | undefined)[],
    casters: readonly (Caster | undefined)[],
  ) {
    this.#heap = heap;
    this.#lights = lights;
    this.#casters = casters;
  }

  /** All of WebAssembly's memory. Any call of the planner may replace it, so never keep it. */
  get words(): Uint32Array<ArrayBuffer> {
    return this.#heap.words;
  }

  upload(index: number): Readonly<Upload> {
    if (!(index >= 0 && index < this.uploadCount)) refuse(`the plan has no upload ${index}`);
    const heap = this.#heap;
    const at = this.#uploads + index * C.sizeOfUpload;
    const upload = this.#upload;
    upload.first = heap.word(at + C.uploadOffsets.bytes) >> 2;
    upload.count = heap.word(at + C.uploadOffsets.byteCount) >> 2;
    upload.offset = readSize(heap, at + C.uploadOffsets.offset);
    C.readRect(heap, at + C.uploadOffsets.texels, upload.texels);
    return upload;
  }

  command(index: number): Readonly<Command> {
    if (!(index >= 0 && index < this.commandCount)) refuse(`the plan has no command ${index}`);
    const heap = this.#heap;
    const offsets = C.commandOffsets;
    const at = this.#commands + index * C.sizeOfCommand;
    const command = this.#command;
    command.kind = C.commandKindNames[heap.word(at + offsets.kind)];
    command.target = C.targetNames[heap.word(at + offsets.target)];
    command.cull = C.cullNames[heap.word(at + offsets.cull)];
    command.light =
      command.kind === 'draw' ? this.#lights[heap.word(at + offsets.light)] : undefined;
    C.readRect(heap, at + offsets.viewport, command.viewport);
    C.readRect(heap, at + offsets.scissor, command.scissor);
    for (let i = 0; i < 16; ++i) {
      command.clipFromOrigin[i] = heap.doubles[((at + offsets.clipFromOrigin) >> 3) + i];
      command.constants[i] = heap.floats[((at + offsets.constants) >> 2) + i];
    }
    this.#listCasters(heap.word(at + offsets.casters), heap.word(at + offsets.casterCount));
    return command;
  }

  /** @internal */
  read(at: number): void {
    const heap = this.#heap;
    const offsets = C.planOffsets;
    this.#uploads = heap.word(at + offsets.uploads);
    this.uploadCount = heap.word(at + offsets.uploadCount);
    this.bufferSize = readSize(heap, at + offsets.bufferSize);
    this.textureHeight = heap.word(at + offsets.textureHeight);
    this.resized = heap.bytes[at + offsets.resized] !== 0;
    this.#commands = heap.word(at + offsets.commands);
    this.commandCount = heap.word(at + offsets.commandCount);
    this.receiverWords.first = heap.word(at + offsets.receiverBytes) >> 2;
    this.receiverWords.count = heap.word(at + offsets.receiverByteCount) >> 2;
  }

  /** Lists a caster once, however many of its parts the command names. */
  #listCasters(ids: number, count: number): void {
    const command = this.#command;
    const now = (this.#commandsRead = (this.#commandsRead + 1) & 0x3fffffff);
    command.casterCount = 0;
    for (let i = 0; i < count; ++i) {
      const caster = this.#casters[this.#heap.word(ids + i * C.sizeOfCasterId)];
      if (!caster || this.#listedAt[caster.index] === now) continue;
      this.#listedAt[caster.index] = now;
      command.casters[command.casterCount++] = caster;
    }
  }
}
