import type { AbstractEngine } from '@babylonjs/core';

import type { Hooks } from '../engine/hooks.js';

const updaters = [
  'updateDynamicVertexBuffer',
  'updateDynamicIndexBuffer',
  'updateDynamicTexture',
  'updateRawTexture',
] as const;

type Updaters = Record<(typeof updaters)[number], (resource: object | null) => void>;

/** Babylon.js keeps no versions of its buffers and textures, so this counts the writes to them. */
export class Edits {
  private readonly counts = new WeakMap<object, number>();

  watch(engine: AbstractEngine, hooks: Hooks): void {
    const { counts } = this;
    const target = engine as unknown as Updaters;
    for (const name of updaters) {
      // Each is an extension, which a page may have left out.
      if (!target[name]) continue;
      hooks.wrap(
        target,
        name,
        (inner) =>
          function (resource) {
            if (resource) counts.set(resource, (counts.get(resource) ?? 0) + 1);
            // eslint-disable-next-line prefer-rest-params -- a rest array would be garbage in every frame
            Reflect.apply(inner, engine, arguments);
          },
      );
    }
  }

  of(resource: object | null | undefined): number {
    return (resource && this.counts.get(resource)) ?? 0;
  }
}
