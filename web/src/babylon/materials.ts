// Has Babylon.js's materials trace their lights. It works through the calls that every lit material
// makes of a light and of its shadow generator, so it serves those that take no plug-in as well.
import type {
  AbstractEngine,
  AbstractMesh,
  Effect,
  IEffectCreationOptions,
  InternalTexture,
  Light,
  Scene,
  ShadowGenerator,
} from '@babylonjs/core';

import { Hooks } from '../engine/hooks.js';
import type { Session } from '../engine/session.js';
import type { Language, Variant } from '../engine/shader.js';
import { Stamp } from '../engine/stamp.js';
import { reverseDepth, writeProjection } from '../core/view.js';
import { generatorOf, type SceneFollower } from './follower.js';
import { addLibrary, patchFragment, patchVertex } from './text.js';

type Defines = Record<string, unknown> & { rebuild?: () => void };

const wgslLanguage = 1;
const lightsDirty = 2;
let sessions = 0;

/** The engine lists a material's defines once, and must be told of another. */
function define(defines: Defines, name: string, value: boolean | number): void {
  const known = name in defines;
  defines[name] = value;
  if (!known) defines.rebuild?.();
}

export class Materials {
  words: InternalTexture | null = null;

  private readonly engine: AbstractEngine;
  /** Keeps our effects apart from those of other scenes, in the engine's cache. */
  private readonly id = ++sessions;
  private readonly hooked = new Map<Light | ShadowGenerator, { hooks: Hooks; frame: number }>();
  private readonly variants = new WeakMap<Effect, Variant>();
  private readonly casting = new Stamp();
  private readonly mapped = new Stamp();
  private frame = 0;
  private readonly view = new Float32Array(16);
  private readonly viewStamp = new Stamp();
  private readonly viewport = { x: 0, y: 0, width: 0, height: 0 };
  private readonly uniformNames: string[] = [];

  /** `onMissing` is told what a shader lacks, if it cannot be patched. */
  constructor(
    private readonly scene: Scene,
    private readonly session: Session<Light>,
    private readonly follower: SceneFollower,
    private readonly onMissing: (what: string) => void,
  ) {
    this.engine = scene.getEngine();
    session.onVariant = () => this.markDirty();
    this.hookEffects();
    session.hooks.onUndo(() => {
      for (const { hooks } of this.hooked.values()) hooks.undo();
      this.renewMaps();
      this.hooked.clear();
      // Drops our defines with the effects.
      if (!scene.isDisposed) for (const mesh of scene.meshes) mesh.resetDrawCache();
    });
  }

  /** Hooks the lights and generators that have come, and lets go of those that have gone. */
  update(): void {
    const { scene, session, casting, mapped } = this;
    this.frame++;
    for (let i = 0; i < scene.lights.length; i++) {
      const light = scene.lights[i];
      if (!this.follower.casts(light)) continue;
      const generator = generatorOf(light);
      casting.object(light).object(generator);
      if (!this.keep(light)) this.hookLight(light, this.add(light));
      if (generator && !this.keep(generator)) this.hookGenerator(generator, this.add(generator));
    }
    this.hooked.forEach(this.sweep);
    if (casting.changed()) this.markDirty();
    session.casters.inMaps.forEach(this.noteMapped);
    if (mapped.object(session.tracing).changed()) this.renewMaps();
  }

  private readonly noteMapped = (mesh: object): void => void this.mapped.object(mesh);

  private readonly sweep = (
    entry: { hooks: Hooks; frame: number },
    key: Light | ShadowGenerator,
  ): void => {
    if (entry.frame === this.frame) return;
    entry.hooks.undo();
    this.hooked.delete(key);
  };

  private keep(key: Light | ShadowGenerator): boolean {
    const entry = this.hooked.get(key);
    if (entry) entry.frame = this.frame;
    return !!entry;
  }

  private add(key: Light | ShadowGenerator): Hooks {
    const hooks = new Hooks();
    this.hooked.set(key, { hooks, frame: this.frame });
    return hooks;
  }

  private markDirty(): void {
    this.scene.markAllMaterialsAsDirty(lightsDirty);
    for (const material of this.scene.materials) if (material.isFrozen) material.markDirty(true);
  }

  /** For maps that are drawn only once. */
  private renewMaps(): void {
    for (const light of this.scene.lights)
      generatorOf(light)?.getShadowMap()?.resetRefreshCounter();
  }

  private mark(defines: Defines, slot: number, traced: boolean): void {
    define(defines, `GNOMON_SLOT${slot}`, traced);
    define(defines, 'GNOMON_VARIANT', 1000 * this.id + this.session.variant.key);
  }

  private hookLight(light: Light, hooks: Hooks): void {
    hooks.wrap(
      light,
      'prepareLightSpecificDefines',
      (inner) => (defines: Defines, slot: number) => {
        inner.call(light, defines, slot);
        // A generator is asked next, and only for meshes that receive.
        this.mark(defines, slot, !generatorOf(light));
      },
    );
    hooks.wrap(light, '_bindLight', (inner) => (slot, scene, effect, specular, receives = true) => {
      inner.call(light, slot, scene, effect, specular, receives);
      this.bind(effect, slot, receives ? light : null);
    });
  }

  private hookGenerator(generator: ShadowGenerator, hooks: Hooks): void {
    const { session } = this;
    hooks.wrap(generator, 'prepareDefines', (inner) => (defines: Defines, slot: number) => {
      if (session.variant.maps) inner.call(generator, defines, slot);
      this.mark(defines, slot, true);
    });
    const map = generator.getShadowMap();
    if (!map) return;
    hooks.wrap(map, '_shouldRender', (inner) => () => session.usesMaps && inner.call(map));
    const custom = map.getCustomRenderList;
    const kept: AbstractMesh[] = [];
    map.getCustomRenderList = (face, list, length) => {
      const asked = custom?.(face, list, length) ?? null;
      if (!session.tracing) return asked;
      const from = asked ?? list ?? [];
      let count = 0;
      for (let i = 0; i < (asked?.length ?? length); i++)
        if (session.inMaps(from[i])) kept[count++] = from[i];
      kept.length = count;
      return kept;
    };
    hooks.onUndo(() => (map.getCustomRenderList = custom));
  }

  private hookEffects(): void {
    const { engine, session } = this;
    session.hooks.wrap(engine, 'createEffect', (inner) => (name, options, ...rest) => {
      const defines = String((options as IEffectCreationOptions).defines ?? '');
      const variant = /#define GNOMON_VARIANT (\d+)/.exec(defines)?.[1];
      const slots = Array.from(defines.matchAll(/#define GNOMON_SLOT(\d+)\b/g), (match) =>
        Number(match[1]),
      ).filter((slot) => defines.includes(`#define LIGHT${slot}\n`));
      if (Math.floor(Number(variant) / 1000) !== this.id || slots.length === 0)
        return inner.call(engine, name, options, ...rest);
      const effect = inner.call(
        engine,
        name,
        this.patched(options as IEffectCreationOptions, slots),
        ...rest,
      );
      this.variants.set(effect, session.variant);
      return effect;
    });
  }

  private patched(options: IEffectCreationOptions, slots: number[]): IEffectCreationOptions {
    const language: Language = Number(options.shaderLanguage) === wgslLanguage ? 'wgsl' : 'essl300';
    const shared = this.session.text(language);
    const { processCodeAfterIncludes, processFinalCode } = options;
    let whole = true;
    return {
      ...options,
      uniformsNames: [
        ...options.uniformsNames,
        'gnomonView',
        'gnomonOrigin',
        ...slots.map((slot) => `gnomonLight${slot}`),
      ],
      samplers: [...options.samplers, 'gnomonWords'],
      processCodeAfterIncludes: (stage, code, defines) => {
        const text = processCodeAfterIncludes?.(stage, code, defines) ?? code;
        if (!whole) return text;
        const patched =
          stage === 'vertex' ? patchVertex(text, language) : patchFragment(text, language, slots);
        whole = patched !== null;
        if (!whole) this.onMissing(`the shadow code of a material's ${stage} shader`);
        return patched ?? text;
      },
      processFinalCode: (stage, code, defines) => {
        const text = processFinalCode?.(stage, code, defines) ?? code;
        return whole && stage === 'fragment' ? addLibrary(text, language, shared) : text;
      },
    };
  }

  private bind(effect: Effect, slot: number, light: Light | null): void {
    const { session, scene } = this;
    const variant = this.variants.get(effect);
    if (!variant) return;
    // Until the effect that reads maps has compiled, the one before it goes on tracing.
    const traces = light && (session.tracing || !variant.maps);
    effect.setFloat(
      (this.uniformNames[slot] ??= `gnomonLight${slot}`),
      traces ? session.lights.indexOf(light) : -1,
    );
    const { origin } = session;
    const offset = scene.floatingOriginOffset;
    effect.setFloat4(
      'gnomonOrigin',
      origin[0] - offset.x,
      origin[1] - offset.y,
      origin[2] - offset.z,
      +session.usesMaps,
    );
    effect.setMatrices('gnomonView', this.currentView());
    effect._bindTexture('gnomonWords', this.words);
  }

  private currentView(): Float32Array {
    const { scene, engine, viewport, viewStamp, view } = this;
    const shares = engine.currentViewport;
    viewport.x = (shares?.x ?? 0) * engine.getRenderWidth();
    viewport.y = (shares?.y ?? 0) * engine.getRenderHeight();
    viewport.width = (shares?.width ?? 1) * engine.getRenderWidth();
    viewport.height = (shares?.height ?? 1) * engine.getRenderHeight();
    viewStamp.number(viewport.x).number(viewport.y).number(viewport.width).number(viewport.height);
    if (viewStamp.number(scene.getTransformMatrix().updateFlag).number(this.frame).changed()) {
      writeProjection(
        view,
        scene.getViewMatrix().m,
        scene.getProjectionMatrix().m,
        viewport,
        this.session.origin,
      );
      if (engine.useReverseDepthBuffer) reverseDepth(view);
    }
    return view;
  }
}
