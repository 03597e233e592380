import type { EventDispatcher } from 'three';

const counts = new WeakMap<object, number>();

function onDispose({ target }: { target: object }): void {
  counts.set(target, (counts.get(target) ?? 0) + 1);
}

/** Whether a geometry or texture has been disposed since it was last used. It may be used again. */
export class Disposal {
  private count = 0;

  constructor(private readonly resource: EventDispatcher<{ dispose: object }>) {
    // One listener for all, so that a resource that outlives its shadows holds nothing of them.
    resource.addEventListener('dispose', onDispose);
  }

  get happened(): boolean {
    return (counts.get(this.resource) ?? 0) !== this.count;
  }

  use(): void {
    this.count = counts.get(this.resource) ?? 0;
  }
}
