import { GnomonError, refuse } from './errors.js';
import type { Heap } from './heap.js';

/** What the C API names an object by. */
export interface Id {
  readonly index: number;
  readonly generation: number;
}

export function readId(heap: Heap, at: number): Id {
  return { index: heap.word(at), generation: heap.word(at + 4) };
}

export function writeId(heap: Heap, at: number, id: Id): number {
  heap.setWord(at, id.index);
  heap.setWord(at + 4, id.generation);
  return at;
}

/** Names an object in one planner, until it is removed. */
export abstract class Handle {
  abstract readonly kind: string;
  /** @internal */
  owner: Heap | undefined;

  /** @internal */
  constructor(owner: Heap) {
    this.owner = owner;
  }
}

export function requireLive<T extends Handle>(heap: Heap, handle: T, kind: T['kind']): void {
  if (handle?.kind !== kind) refuse(`this call takes a ${kind} that the planner gave out`);
  if (handle.owner !== heap) {
    const fate = handle.owner ? 'belongs to another planner' : 'has been removed';
    throw new GnomonError('stale-handle', `this ${kind} ${fate}`);
  }
}

export class Light extends Handle {
  readonly kind = 'light';
  /** What shaders name it by. It counts from 0, and a removed light's is given out again first. */
  readonly index: number;
  /** @internal */
  readonly id: Id;

  /** @internal */
  constructor(owner: Heap, id: Id) {
    super(owner);
    this.id = id;
    this.index = id.index;
  }
}

export class AlphaMap extends Handle {
  readonly kind = 'alpha map';
  /** @internal */
  readonly id: Id;

  /** @internal */
  constructor(owner: Heap, id: Id) {
    super(owner);
    this.id = id;
  }
}

/** One mesh of the C API. A large mesh is several, so that no one call takes long. */
export interface MeshPart {
  readonly id: Id;
  /** Its vertices' places in the whole mesh, unless it is the whole. */
  readonly vertices: Uint32Array | undefined;
}

export class Mesh extends Handle {
  readonly kind = 'mesh';
  readonly vertexCount: number;
  /** @internal */
  readonly parts: readonly MeshPart[];

  /** @internal */
  constructor(owner: Heap, vertexCount: number, parts: readonly MeshPart[]) {
    super(owner);
    this.vertexCount = vertexCount;
    this.parts = parts;
  }
}

export class Skin extends Handle {
  readonly kind = 'skin';
  readonly vertexCount: number;
  /** @internal A gnomon_skin_data, then the arrays that it points to. */
  readonly blocks: readonly number[];

  /** @internal */
  constructor(owner: Heap, vertexCount: number, blocks: readonly number[]) {
    super(owner);
    this.vertexCount = vertexCount;
    this.blocks = blocks;
  }
}

export class Caster extends Handle {
  readonly kind = 'caster';
  /** Small, and unique among the planner's casters, so it can index your own arrays. */
  readonly index: number;
  /** @internal One for each part of its mesh. */
  readonly ids: Id[];
  /** @internal Its gnomon_caster_options, for parts that another mesh brings. */
  readonly options: number;
  /** @internal */
  mesh: Mesh | undefined;

  /** @internal */
  constructor(owner: Heap, first: Id, options: number) {
    super(owner);
    this.index = first.index;
    this.ids = [first];
    this.options = options;
  }
}
