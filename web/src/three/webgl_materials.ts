// Gets at a material's shaders without taking its onBeforeCompile. The property becomes an
// accessor, which gives users what they stored, and gives the renderer our function only while it
// draws or compiles a scene that has our shadows.
import type { Material, WebGLProgramParametersWithUniforms, WebGLRenderer } from 'three';

export interface Patcher {
  /** Tells its programs from the engine's, and from those of its other variants. */
  key(material: Material): string;
  patch(parameters: WebGLProgramParametersWithUniforms): void;
}

type Hook = 'onBeforeCompile' | 'customProgramCacheKey';
const hookNames: readonly Hook[] = ['onBeforeCompile', 'customProgramCacheKey'];

interface Watch {
  /** The material's own properties, as they would be without us. */
  readonly own: Partial<Record<Hook, PropertyDescriptor>>;
  readonly patchers: Set<Patcher>;
}

const watches = new WeakMap<object, Watch>();
let active: Patcher | null = null;

/** Sets who patches the shaders that are compiled from now on, and returns who did before. */
export function activate(patcher: Patcher | null): Patcher | null {
  const before = active;
  active = patcher;
  return before;
}

/** `holder` is the material, or an object that it was derived from. */
function holderOf(material: object): object {
  return watches.has(material) ? material : holderOf(Object.getPrototypeOf(material) as object);
}

function stored<Name extends Hook>(material: Material, name: Name): Material[Name] {
  const holder = holderOf(material);
  const own = watches.get(holder)?.own[name];
  if (own) return (own.get ? own.get.call(material) : own.value) as Material[Name];
  return Reflect.get(Object.getPrototypeOf(holder) as Material, name, material);
}

const ours: Pick<Material, Hook> = {
  onBeforeCompile(
    this: Material,
    parameters: WebGLProgramParametersWithUniforms,
    renderer: WebGLRenderer,
  ) {
    const patcher = activate(null);
    try {
      stored(this, 'onBeforeCompile').call(this, parameters, renderer);
    } finally {
      activate(patcher);
    }
    patcher?.patch(parameters);
  },
  customProgramCacheKey(this: Material) {
    const patcher = activate(null);
    try {
      return `${stored(this, 'customProgramCacheKey').call(this)}${patcher?.key(this)}`;
    } finally {
      activate(patcher);
    }
  },
};

const accessors = hookNames.map((name): PropertyDescriptor => ({
  configurable: true,
  enumerable: false,
  get(this: Material) {
    return active && watches.has(this) ? ours[name] : stored(this, name);
  },
  set(this: Material, value: unknown) {
    const plain = { value, writable: true, enumerable: true, configurable: true };
    const own = watches.get(this)?.own;
    if (!own) Object.defineProperty(this, name, plain);
    else if (own[name]?.set) own[name].set.call(this, value);
    else own[name] = plain;
  },
}));

/** False if the material has fixed either property in place. */
export function watch(material: Material, patcher: Patcher): boolean {
  let watch = watches.get(material);
  if (!watch) {
    const own: Watch['own'] = {};
    for (const name of hookNames) own[name] = Object.getOwnPropertyDescriptor(material, name);
    if (hookNames.some((name) => own[name]?.configurable === false)) return false;
    watches.set(material, (watch = { own, patchers: new Set() }));
    hookNames.forEach((name, i) => Object.defineProperty(material, name, accessors[i]));
  }
  watch.patchers.add(patcher);
  return true;
}

export function unwatch(material: Material, patcher: Patcher): void {
  const watch = watches.get(material);
  if (!watch?.patchers.delete(patcher) || watch.patchers.size > 0) return;
  watches.delete(material);
  for (const name of hookNames) {
    const own = watch.own[name];
    if (own) Object.defineProperty(material, name, own);
    else delete (material as Partial<Material>)[name];
  }
}
