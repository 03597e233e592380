import type { Light, Object3D } from 'three';

import type { Session } from '../engine/session.js';
import { Stamp } from '../engine/stamp.js';
import type { CastingLight } from './follower.js';

interface Renderer {
  shadowMap: { enabled: boolean; needsUpdate?: boolean };
}

/** How many scenes of a renderer have our shadows, and whether its own were on before the first. */
const users = new WeakMap<Renderer, { count: number; enabled: boolean }>();

/** Turns the engine's shadows on, and renews maps that the page caches when their casters change. */
export class MapKeeper {
  private readonly stamp = new Stamp();

  constructor(
    private readonly renderer: Renderer,
    private readonly scene: Object3D,
    private readonly session: Session<Light>,
  ) {
    const use = users.get(renderer) ?? { count: 0, enabled: renderer.shadowMap.enabled };
    users.set(renderer, use);
    use.count++;
    renderer.shadowMap.enabled = true;
    session.hooks.onUndo(() => {
      this.renew();
      if (--use.count > 0) return;
      users.delete(renderer);
      renderer.shadowMap.enabled &&= use.enabled;
    });
  }

  update(): void {
    const { session, stamp } = this;
    session.casters.inMaps.forEach(this.add);
    if (stamp.object(session.tracing).changed() && session.usesMaps) this.renew();
  }

  private readonly add = (object: object): void => void this.stamp.object(object);

  private renew(): void {
    if ('needsUpdate' in this.renderer.shadowMap) this.renderer.shadowMap.needsUpdate = true;
    this.scene.traverse((object) => {
      const { shadow } = object as CastingLight;
      if (shadow) shadow.needsUpdate = true;
    });
  }
}
