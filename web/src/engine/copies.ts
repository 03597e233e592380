import type { Source } from './sources.js';

/** The planner's copy of a source. */
export class Copy<Id> {
  /** Null until the first is ready. While a newer one is prepared, this is the one before. */
  id: Id | null = null;
  /** Of the source, as `id` holds it. */
  revision = -1;
  /** The revision that could not be read, or that the planner refused. */
  refused = -1;
  loading = false;
  /** Takes over in the next pass, so that no caster misses the change. */
  next: { id: Id; revision: number } | null = null;
  lastUse = 0;
  bytes = 0;
}

export interface Loader<S, Id> {
  /** Sets `copy.bytes` too. */
  load(source: S, copy: Copy<Id>): Id | Promise<Id>;
  remove(id: Id): void;
  refused(error: unknown): void;
  arrived(): void;
}

// What is hidden, or at another level of detail, may soon be back. This much is kept for that.
const spareBytes = 16 << 20;
const sparePasses = 1800;

/** Keeps the planner's copies of meshes or pictures in step with those that casters use. */
export class Copies<S extends Source, Id> {
  /** Those under way. None rejects. */
  readonly loads = new Set<Promise<void>>();

  private readonly copies = new Map<S, Copy<Id>>();
  private readonly retired: Id[] = [];
  private pass = 0;
  private spare = 0;

  constructor(private readonly loader: Loader<S, Id>) {}

  use(source: S): Copy<Id> {
    let copy = this.copies.get(source);
    if (!copy) this.copies.set(source, (copy = new Copy()));
    if (copy.next) this.adopt(copy, copy.next.id, copy.next.revision);
    copy.lastUse = this.pass;
    const { revision } = source;
    if (copy.revision !== revision && copy.refused !== revision && !copy.loading) {
      this.load(source, copy, revision);
    }
    return copy;
  }

  /** Ends a pass, after the casters that were not in it have gone. */
  sweep(): void {
    this.spare = 0;
    this.copies.forEach(this.sweepOne);
    while (this.retired.length > 0) this.loader.remove(this.retired.pop() as Id);
    this.pass++;
  }

  private readonly sweepOne = (copy: Copy<Id>, source: S): void => {
    if (copy.lastUse === this.pass || copy.loading) return;
    const stale = source.disposed || this.pass - copy.lastUse > sparePasses;
    if (!stale && this.spare + copy.bytes <= spareBytes) {
      this.spare += copy.bytes;
      return;
    }
    if (copy.id !== null) this.retired.push(copy.id);
    if (copy.next) this.retired.push(copy.next.id);
    this.copies.delete(source);
  };

  private adopt(copy: Copy<Id>, id: Id, revision: number): void {
    if (copy.id !== null) this.retired.push(copy.id);
    copy.id = id;
    copy.revision = revision;
    copy.next = null;
  }

  private load(source: S, copy: Copy<Id>, revision: number): void {
    const refuse = (error: unknown): void => {
      copy.refused = revision;
      this.loader.refused(error);
    };
    let result: Id | Promise<Id>;
    try {
      result = this.loader.load(source, copy);
    } catch (error) {
      return refuse(error);
    }
    if (!(result instanceof Promise)) return this.adopt(copy, result, revision);
    copy.loading = true;
    const load: Promise<void> = result
      .then((id: Id) => void (copy.next = { id, revision }), refuse)
      .finally(() => {
        copy.loading = false;
        this.loads.delete(load);
        this.loader.arrived();
      });
    this.loads.add(load);
  }
}
