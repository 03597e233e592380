import * as C from '../generated/c.js';
import { type AlphaMapData, withAlphaMapData } from './alpha_maps.js';
import { Casters, type Geometry } from './casters.js';
import { refuse } from './errors.js';
import {
  AlphaMap,
  type Caster,
  Light,
  type Mesh,
  readId,
  requireLive,
  type Skin,
  writeId,
} from './handles.js';
import { Heap, Staging } from './heap.js';
import { type Complete, type Matrix, requireObject, valueOf } from './marshal.js';
import type { MeshData } from './mesh_data.js';
import { type Loading, Meshes } from './meshes.js';
import { Plan, type Rect } from './plan.js';
import { copySkin, type SkinData } from './skins.js';

export interface PlannerOptions extends Omit<C.PlannerOptions, 'methods' | 'shaderVersion'> {
  /** Gives the usual `conventions`, which you may then change one by one. The atlas needs it. */
  api?: 'webgpu' | 'webgl2' | undefined;
  /** Those that your shaders hold; `['rays']` by default. */
  methods?: readonly ('rays' | 'atlas')[] | undefined;
}

export interface Camera extends C.Camera {
  view: Matrix;
  projection: Matrix;
  width: number;
  height: number;
}

export interface Frame extends C.Frame {
  /** Shaders name a camera by its place here. The atlas takes up to four. */
  cameras: readonly Camera[];
}

export type Stats = Complete<C.Stats>;
export type LightState = Complete<C.LightState>;

/** One cascade, spot map or cube face, for debug displays. */
export interface ViewInfo extends Complete<Omit<C.ViewInfo, 'rect'>> {
  light: Light;
  rect: Rect;
}

/** @internal */
export async function instantiate(
  module: WebAssembly.Module,
  options: PlannerOptions,
): Promise<Planner> {
  requireObject(options, "the planner's options");
  const { api, methods = ['rays'], ...rest } = options;
  const heap = await Heap.create(module);
  const { c, a, out } = heap;
  c.gnomon_default_planner_options(a);
  if (api !== undefined) {
    const conventions = a + C.plannerOptionsOffsets.conventions;
    if (valueOf(['webgl2', 'webgpu'], api, 'api')) c.gnomon_webgpu_conventions(conventions);
    else c.gnomon_opengl_conventions(conventions);
  }
  C.writePlannerOptions(heap, a, { ...rest, methods }, "the planner's options");
  for (const method of methods) valueOf(['rays', 'atlas'], method, 'a method');
  if (methods.includes('atlas') && !api)
    refuse("the atlas needs the option api: 'webgpu' or 'webgl2'");
  c.gnomon_create_planner(heap.status, a, out);
  heap.check();
  return new Planner(heap, heap.word(out), a);
}

/**
 * The world, and what has been drawn of it. Edits may come at any moment, and show in the next
 * plan. Arrays and options are copied at once, so you may reuse them; a frame that does makes no
 * garbage.
 */
export class Planner {
  /** With every default filled in. */
  readonly options: Readonly<Complete<C.PlannerOptions>>;
  /** Of the atlas and of its cache, which never changes. Empty without that method. */
  readonly atlasSize: Readonly<Rect>;
  /** The most bytes that `Plan.receiverWords` will ever hold. */
  readonly receiverCapacity: number;

  readonly #heap: Heap;
  readonly #planner: number;
  readonly #lights: (Light | undefined)[] = [];
  readonly #meshes: Meshes;
  readonly #casters: Casters;
  readonly #cameras: Staging;
  readonly #plan: Plan;

  /** @internal */
  constructor(heap: Heap, planner: number, options: number) {
    this.#heap = heap;
    this.#planner = planner;
    this.options = C.readPlannerOptions(heap, options);
    this.#meshes = new Meshes(heap, planner, heap.word(options + C.plannerOptionsOffsets.methods));
    this.#casters = new Casters(heap, planner);
    this.#cameras = new Staging(heap);
    this.#plan = new Plan(heap, this.#lights, this.#casters.owners);
    heap.c.gnomon_get_atlas(heap.status, planner, heap.out);
    this.atlasSize = C.readRect(heap, heap.out);
    heap.c.gnomon_get_receiver_capacity(heap.status, planner, heap.out);
    this.receiverCapacity = heap.word(heap.out);
  }

  /** Frees everything. From then on every other call throws. */
  dispose(): void {
    this.#heap.release();
  }

  /** The bytes of WebAssembly memory that the planner holds. They never shrink until `dispose`. */
  get memoryBytes(): number {
    return this.#heap.bytes.length;
  }

  // ---- Lights ----

  /** A sun that shines straight down, by default. */
  addLight(options: C.LightOptions = {}): Light {
    const heap = this.#heap;
    heap.c.gnomon_add_light(heap.status, this.#planner, this.#writeLight(options), heap.out);
    heap.check();
    const light = new Light(heap, readId(heap, heap.out));
    return (this.#lights[light.index] = light);
  }

  /** Replaces all the options: one that is left out takes its default. Free if nothing differs. */
  setLight(light: Light, options: C.LightOptions): void {
    const heap = this.#heap;
    heap.c.gnomon_set_light(
      heap.status,
      this.#planner,
      this.#idOf(light),
      this.#writeLight(options),
    );
    heap.check();
  }

  /** Shaders that still name its index see no shadow, until another light takes the index. */
  removeLight(light: Light): void {
    const heap = this.#heap;
    heap.c.gnomon_remove_light(heap.status, this.#planner, this.#idOf(light));
    heap.check();
    light.owner = this.#lights[light.index] = undefined;
  }

  /** Has one light's maps, or all, drawn again in the next plan. */
  invalidate(light?: Light): void {
    const heap = this.#heap;
    if (light) heap.c.gnomon_invalidate(heap.status, this.#planner, this.#idOf(light));
    else heap.c.gnomon_invalidate_all(heap.status, this.#planner);
    heap.check();
  }

  /** These options, with another system's sizes, fit, filter and bias. Only the atlas serves them. */
  withPreset(options: C.LightOptions, preset: C.Preset): C.LightOptions {
    const heap = this.#heap;
    heap.c.gnomon_apply_preset(
      heap.status,
      this.#writeLight(options),
      valueOf(C.presetNames, preset, 'preset'),
    );
    heap.check();
    return C.readLightOptions(heap, heap.a);
  }

  /** These options, with a fixed resolution and kernel. Only the atlas serves them. */
  withQuality(options: C.LightOptions, quality: C.Quality): C.LightOptions {
    const heap = this.#heap;
    heap.c.gnomon_apply_quality(
      heap.status,
      this.#writeLight(options),
      valueOf(C.qualityNames, quality, 'quality'),
    );
    heap.check();
    return C.readLightOptions(heap, heap.a);
  }

  /** Whether a method can show a light with these options. */
  canServe(method: C.Method, options: C.LightOptions): boolean {
    const value = valueOf(C.methodNames, method, 'method');
    return this.#heap.c.gnomon_can_serve(value, this.#writeLight(options)) !== 0;
  }

  // ---- Meshes and materials ----

  /** Copies a mesh, for any number of casters to share. It blocks while the mesh's tree is built. */
  addMesh(data: MeshData): Mesh {
    return this.#meshes.add(data);
  }

  /** The same, in a worker and in short steps. Leave the arrays alone until the promise settles. */
  addMeshAsync(data: MeshData, loading: Loading = {}): Promise<Mesh> {
    return this.#meshes.addAsync(data, loading);
  }

  /** Refused while a caster uses it. */
  removeMesh(mesh: Mesh): void {
    this.#meshes.remove(mesh);
  }

  addAlphaMap(data: AlphaMapData): AlphaMap {
    const heap = this.#heap;
    const { c, status, out } = heap;
    withAlphaMapData(heap, data, (at) => c.gnomon_add_alpha_map(status, this.#planner, at, out));
    return new AlphaMap(heap, readId(heap, out));
  }

  /** Replaces the texels, at any size, and renews the shadow of each caster that uses them. */
  setAlphaMap(map: AlphaMap, data: AlphaMapData): void {
    const { c, status } = this.#heap;
    const id = this.#idOf(map, 'alpha map');
    withAlphaMapData(this.#heap, data, (at) =>
      c.gnomon_set_alpha_map(status, this.#planner, id, at),
    );
  }

  /** Refused while a caster uses it. */
  removeAlphaMap(map: AlphaMap): void {
    const heap = this.#heap;
    heap.c.gnomon_remove_alpha_map(heap.status, this.#planner, this.#idOf(map, 'alpha map'));
    heap.check();
    map.owner = undefined;
  }

  /** Copies a mesh's joints and weights, for `setSkinnedPose`. */
  addSkin(data: SkinData): Skin {
    return copySkin(this.#heap, data);
  }

  removeSkin(skin: Skin): void {
    requireLive(this.#heap, skin, 'skin');
    for (const block of skin.blocks) this.#heap.c.free(block);
    skin.owner = undefined;
  }

  // ---- Casters ----

  /** With no `geometry`, only you can draw the caster: give it `bounds`, and it goes in the atlas. */
  addCaster(options: C.CasterOptions, geometry?: Geometry): Caster {
    return this.#casters.add(options, geometry);
  }

  /** Replaces all the options; the geometry and pose stay. Free if nothing differs. */
  setCaster(caster: Caster, options: C.CasterOptions): void {
    this.#casters.set(caster, options);
  }

  /** Replaces only the transform, which may scale, mirror and shear. Free if it is the same. */
  moveCaster(caster: Caster, transform: Matrix): void {
    this.#casters.move(caster, transform);
  }

  /** Gives the caster a mesh and a material. Another mesh ends its pose. Free if nothing differs. */
  setGeometry(caster: Caster, geometry: Geometry): void {
    this.#casters.setGeometry(caster, geometry);
  }

  /** Deforms this caster alone: x, y, z for each vertex, before the transform, `stride` apart. */
  setPose(caster: Caster, positions: ArrayLike<number>, stride = 3): void {
    this.#casters.setPose(caster, positions, stride);
  }

  /** Poses it by linear blend skinning. Each joint's matrix has its inverse bind multiplied in. */
  setSkinnedPose(caster: Caster, skin: Skin, jointMatrices: ArrayLike<number>): void {
    this.#casters.setSkinnedPose(caster, skin, jointMatrices);
  }

  /** Its shape changed where the planner cannot see it: in your shaders, or on the GPU. */
  touchCaster(caster: Caster): void {
    this.#casters.touch(caster);
  }

  /** Its mesh and alpha map stay until they are removed too. */
  removeCaster(caster: Caster): void {
    this.#casters.remove(caster);
  }

  // ---- A frame ----

  /** Works out one frame. Each plan ends in `commit` or `abandon`. */
  plan(frame: Frame): Plan {
    const heap = this.#heap;
    const { c, a } = heap;
    c.gnomon_default_frame(a);
    C.writeFrame(heap, a, frame, 'a frame');
    if (!Array.isArray(frame.cameras)) refuse('a frame needs an array of cameras');
    const count = frame.cameras.length;
    const cameras = this.#cameras.reserve(count * C.sizeOfCamera);
    for (let i = 0; i < count; ++i) {
      c.gnomon_default_camera(cameras + i * C.sizeOfCamera);
      C.writeCamera(heap, cameras + i * C.sizeOfCamera, frame.cameras[i] as Camera, 'a camera');
    }
    heap.setWord(a + C.frameOffsets.cameras, cameras);
    heap.setWord(a + C.frameOffsets.cameraCount, count);
    c.gnomon_plan_frame(heap.status, this.#planner, a, heap.out);
    heap.check();
    this.#plan.read(heap.out);
    return this.#plan;
  }

  /** The plan's uploads and commands were submitted, so later plans build on them. */
  commit(): void {
    const heap = this.#heap;
    heap.c.gnomon_commit(heap.status, this.#planner);
    heap.check();
    this.#meshes.frameCommitted();
  }

  /** They were not, or only in part. The next plan holds that work again. */
  abandon(): void {
    const heap = this.#heap;
    heap.c.gnomon_abandon(heap.status, this.#planner);
    heap.check();
  }

  // ---- Statistics ----

  /** Of the latest plan. Pass an earlier result to have it filled in again. */
  stats(reused?: Stats): Stats {
    const heap = this.#heap;
    heap.c.gnomon_get_stats(heap.status, this.#planner, heap.a);
    heap.check();
    return C.readStats(heap, heap.a, reused);
  }

  lightState(light: Light, reused?: LightState): LightState {
    const heap = this.#heap;
    heap.c.gnomon_get_light_state(heap.status, this.#planner, this.#idOf(light), heap.a);
    heap.check();
    return C.readLightState(heap, heap.a, reused);
  }

  /** The atlas's views. */
  views(): ViewInfo[] {
    const heap = this.#heap;
    heap.c.gnomon_get_views(heap.status, this.#planner, 0, 0, heap.out);
    const count = heap.word(heap.out);
    const views = this.#cameras.reserve(count * C.sizeOfViewInfo);
    heap.c.gnomon_get_views(heap.status, this.#planner, views, count, heap.out);
    heap.check();
    return Array.from({ length: count }, (_, i) => {
      const at = views + i * C.sizeOfViewInfo;
      const light = this.#lights[heap.word(at + C.viewInfoOffsets.light)];
      return { ...C.readViewInfo(heap, at), light } as ViewInfo;
    });
  }

  #idOf(handle: Light | AlphaMap, kind: 'light' | 'alpha map' = 'light'): number {
    requireLive(this.#heap, handle, kind);
    return writeId(this.#heap, this.#heap.b, handle.id);
  }

  #writeLight(options: C.LightOptions): number {
    const heap = this.#heap;
    heap.c.gnomon_default_light_options(heap.a);
    C.writeLightOptions(heap, heap.a, options, 'a light');
    return heap.a;
  }
}
