import type { Hooks } from './hooks.js';

interface Claimant {
  readonly hooks: Hooks;
  dispose(): void;
}

const claims = new WeakMap<object, Map<object, Claimant>>();

/** A scene has one set of shadows on a renderer. Adding them again replaces the first. */
export function claim(renderer: object, scene: object, session: Claimant): void {
  const sessions = claims.get(renderer) ?? new Map<object, Claimant>();
  claims.set(renderer, sessions);
  sessions.get(scene)?.dispose();
  sessions.set(scene, session);
  session.hooks.onUndo(() => sessions.delete(scene));
}
