// The planner's casters, kept in step with an engine's. In each pass an adapter places all that
// casts; what differs from the last pass reaches the planner, and what was left out is removed.
import type { AlphaMap, AlphaMapData, Caster, Geometry, Mesh, Planner } from '../index.js';
import { Copies, type Copy } from './copies.js';
import {
  isTinted,
  type Look,
  type MeshSource,
  type PictureSource,
  type Pose,
  smallMesh,
} from './sources.js';
import { Stamp } from './stamp.js';
import type { Matrix } from '../core/view.js';

const bytesInTriangle = 56;
const trianglesForOverhead = 50; // what a mesh costs to prepare, however small

interface Instance {
  readonly caster: Caster;
  readonly options: { transform: Float64Array; layers: number };
  /** What posed it, and at which revision. */
  poser: object | null;
  posed: number;
}

/** The instances of one part of one object. */
class Part {
  readonly instances: Instance[] = [];
  readonly stamp = new Stamp();
  geometry: Geometry | null = null;
  placed = 0;
  pass = -1;
  /** The planner's mesh is the source as it now is, so poses fit it. */
  current = false;
  refused = false;
}

export interface CasterEvents {
  /** A mesh or picture has come from the background, or a share of one. */
  arrived(): void;
  warn(message: string): void;
}

export class Casters {
  /** Counts the passes. */
  pass = 0;
  count = 0;
  /** In this pass. */
  changed = false;
  translucent = false;
  /** Objects with a part that cannot be traced. The adapter adds those that it knows of. */
  readonly inMaps = new Set<object>();

  private readonly objects = new Map<object, (Part | undefined)[]>();
  private readonly meshes: Copies<MeshSource, Mesh>;
  private readonly pictures: Copies<PictureSource, AlphaMap>;
  private readonly stop = new AbortController();
  private trianglesLeft = smallMesh;

  constructor(
    private readonly planner: Planner,
    private readonly events: CasterEvents,
  ) {
    const shared = {
      refused: (error: unknown) => this.warn(error),
      arrived: () => events.arrived(),
    };
    this.meshes = new Copies({
      ...shared,
      load: (source, copy) => this.loadMesh(source, copy),
      remove: (mesh) => planner.removeMesh(mesh),
    });
    this.pictures = new Copies({
      ...shared,
      load: (source, copy) => this.loadPicture(source, copy),
      remove: (map) => planner.removeAlphaMap(map),
    });
  }

  get pending(): number {
    return this.meshes.loads.size + this.pictures.loads.size;
  }

  async loaded(): Promise<void> {
    await Promise.all([...this.meshes.loads, ...this.pictures.loads]);
  }

  begin(): void {
    this.pass++;
    this.changed = this.translucent = false;
    this.trianglesLeft = smallMesh;
    if (this.inMaps.size > 0) this.inMaps.clear();
  }

  /** One instance of part `slot` of an object. Within a pass, a part keeps its source and look. */
  place(
    object: object,
    slot: number,
    source: MeshSource,
    look: Look,
    matrix: Matrix,
    layers: number,
    pose: Pose | null,
  ): void {
    let parts = this.objects.get(object);
    if (!parts) this.objects.set(object, (parts = []));
    const part = (parts[slot] ??= new Part());
    try {
      if (part.pass !== this.pass) this.dress(part, source, look);
      if (part.geometry && !part.refused && isFiniteMatrix(matrix)) {
        const instance = this.instanceAt(part, part.geometry, matrix, layers >>> 0);
        if (part.current) this.pose(instance, source, pose);
      }
    } catch (error) {
      part.refused = true;
      this.warn(error);
    }
    if (part.refused) {
      part.placed = 0;
      this.inMaps.add(object);
    }
  }

  end(): void {
    this.objects.forEach(this.sweepObject);
    this.meshes.sweep();
    this.pictures.sweep();
  }

  dispose(): void {
    this.stop.abort();
    this.objects.clear();
    this.inMaps.clear();
  }

  private dress(part: Part, source: MeshSource, look: Look): void {
    part.pass = this.pass;
    part.placed = 0;
    const mesh = this.meshes.use(source);
    const picture = look.picture && this.pictures.use(look.picture);
    const unusable =
      mesh.refused === source.revision || (!!picture && picture.refused === look.picture?.revision);
    part.current = mesh.revision === source.revision;
    this.translucent ||= look.blended || isTinted(look);

    const { stamp } = part;
    stamp.object(mesh.id).object(picture?.id).object(unusable).object(look.blended);
    if (!stamp.number(look.alphaCutoff).number(look.opacity).each(look.tint).changed()) return;
    this.changed = true;
    part.refused = unusable;
    const before = part.geometry?.mesh;
    part.geometry = null;
    if (unusable || !mesh.id || (picture && !picture.id)) return;
    const { alphaCutoff, blended, opacity } = look;
    const alphaMap = picture?.id ?? undefined;
    part.geometry = {
      mesh: mesh.id,
      alphaMap,
      alphaCutoff,
      blended,
      opacity,
      tint: [...look.tint],
    };
    for (const instance of part.instances) {
      this.planner.setGeometry(instance.caster, part.geometry);
      if (before !== mesh.id) instance.poser = null;
    }
  }

  private instanceAt(part: Part, geometry: Geometry, matrix: Matrix, layers: number): Instance {
    let instance = part.instances[part.placed];
    if (!instance) {
      const options = { transform: Float64Array.from(matrix), layers };
      const caster = this.planner.addCaster(options, geometry);
      part.instances.push((instance = { caster, options, poser: null, posed: 0 }));
      this.count++;
      this.changed = true;
    }
    part.placed++;
    const { caster, options } = instance;
    const moved = copyIfDifferent(matrix, options.transform);
    if (layers !== options.layers) {
      options.layers = layers;
      this.planner.setCaster(caster, options);
      this.changed = true;
    } else if (moved) {
      this.planner.moveCaster(caster, options.transform);
      this.changed = true;
    }
    return instance;
  }

  private pose(instance: Instance, source: MeshSource, pose: Pose | null): void {
    // A caster that has been posed returns to rest by being posed so.
    const poser = pose ?? (source.edited || instance.poser ? source : null);
    const revision = pose ? pose.revision : source.edits;
    if (!poser || (poser === instance.poser && revision === instance.posed)) return;
    this.planner.setPose(instance.caster, poser.positions());
    instance.poser = poser;
    instance.posed = revision;
    this.changed = true;
  }

  private readonly sweepObject = (parts: (Part | undefined)[], object: object): void => {
    let used = false;
    for (let slot = 0; slot < parts.length; slot++) {
      const part = parts[slot];
      if (!part) continue;
      const seen = part.pass === this.pass;
      while (part.instances.length > (seen ? part.placed : 0)) {
        this.planner.removeCaster((part.instances.pop() as Instance).caster);
        this.count--;
        this.changed = true;
      }
      if (seen) used = true;
      else parts[slot] = undefined;
    }
    if (!used) this.objects.delete(object);
  };

  private loadMesh(source: MeshSource, copy: Copy<Mesh>): Mesh | Promise<Mesh> {
    const triangles = source.count / 3 + trianglesForOverhead;
    copy.bytes = triangles * bytesInTriangle;
    if (triangles <= this.trianglesLeft) {
      this.trianglesLeft -= triangles;
      return this.planner.addMesh(source.read());
    }
    const loading = { signal: this.stop.signal, onProgress: () => this.events.arrived() };
    // In a task of its own: this frame is already uploading the same mesh for the engine.
    const later = new Promise((resume) => setTimeout(resume));
    return later.then(() => this.planner.addMeshAsync(source.read(), loading));
  }

  private loadPicture(source: PictureSource, copy: Copy<AlphaMap>): AlphaMap | Promise<AlphaMap> {
    const add = (texels: AlphaMapData): AlphaMap => {
      copy.bytes = texels.data.length;
      return this.planner.addAlphaMap(texels);
    };
    const texels = source.read();
    return texels instanceof Promise ? texels.then(add) : add(texels);
  }

  private warn(error: unknown): void {
    if (this.stop.signal.aborted) return;
    const cause = error instanceof Error ? error.message : String(error);
    this.events.warn(`gnomon: an object stays in the engine's shadow maps, because ${cause}`);
  }
}

function isFiniteMatrix(matrix: Matrix): boolean {
  let sum = 0;
  for (let i = 0; i < 16; i++) sum += matrix[i];
  return Number.isFinite(sum);
}

function copyIfDifferent(from: Matrix, to: Float64Array): boolean {
  let differs = false;
  for (let i = 0; i < 16; i++) {
    if (to[i] === from[i]) continue;
    to[i] = from[i];
    differs = true;
  }
  return differs;
}
