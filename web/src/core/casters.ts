// A planner's casters. Each is one caster of the C API for every part of its mesh.
import * as C from '../generated/c.js';
import { refuse } from './errors.js';
import {
  type AlphaMap,
  Caster,
  type Id,
  type Mesh,
  readId,
  requireLive,
  type Skin,
  writeId,
} from './handles.js';
import { type Heap, Staging } from './heap.js';
import { type Matrix, writeMatrix } from './marshal.js';
import { countItems } from './mesh_data.js';
import { gather } from './split.js';

/**
 * A caster's mesh and material. With alpha = opacity x the map's alpha x vertex alpha, there is no
 * surface where alpha is under the cutoff. Elsewhere, with a = alpha if `blended` and else 1, the
 * light is multiplied by (1 - a) + a x tint x the map's rgb x vertex colour.
 */
export interface Geometry extends C.Geometry {
  mesh: Mesh;
  /** Needs a mesh with uvs. */
  alphaMap?: AlphaMap | undefined;
}

const bytesInPosition = 12;

export class Casters {
  /** By the C API's index. */
  readonly owners: (Caster | undefined)[] = [];
  readonly #staging: Staging;

  constructor(
    private readonly heap: Heap,
    private readonly planner: number,
  ) {
    this.#staging = new Staging(heap);
  }

  add(options: C.CasterOptions, geometry: Geometry | undefined): Caster {
    const { heap } = this;
    const written = this.#writeOptions(options);
    const first = this.#addPart(written, geometry ? this.#writeGeometry(geometry) : 0);
    const caster = new Caster(heap, first, heap.allocate(C.sizeOfCasterOptions));
    heap.bytes.copyWithin(caster.options, written, written + C.sizeOfCasterOptions);
    this.owners[first.index] = caster;
    if (geometry) this.#fitParts(caster, geometry.mesh);
    return caster;
  }

  set(caster: Caster, options: C.CasterOptions): void {
    const { heap } = this;
    requireLive(heap, caster, 'caster');
    const written = this.#writeOptions(options);
    for (let part = 0; part < caster.ids.length; ++part) {
      heap.c.gnomon_set_caster(heap.status, this.planner, this.#id(caster, part), written);
      heap.check();
    }
    heap.bytes.copyWithin(caster.options, written, written + C.sizeOfCasterOptions);
  }

  move(caster: Caster, transform: Matrix): void {
    const { heap } = this;
    const { c, a } = heap;
    requireLive(heap, caster, 'caster');
    writeMatrix(heap, a, transform, 'transform');
    for (let part = 0; part < caster.ids.length; ++part) {
      c.gnomon_move_caster(heap.status, this.planner, this.#id(caster, part), a);
      heap.check();
    }
    heap.bytes.copyWithin(caster.options + C.casterOptionsOffsets.transform, a, a + 16 * 8);
  }

  setGeometry(caster: Caster, geometry: Geometry): void {
    const { heap } = this;
    requireLive(heap, caster, 'caster');
    const written = this.#writeGeometry(geometry);
    const { parts } = geometry.mesh;
    for (let part = 0; part < Math.min(caster.ids.length, parts.length); ++part) {
      writeId(heap, written + C.geometryOffsets.mesh, parts[part].id);
      heap.c.gnomon_set_geometry(heap.status, this.planner, this.#id(caster, part), written);
      heap.check();
    }
    this.#fitParts(caster, geometry.mesh);
  }

  setPose(caster: Caster, positions: ArrayLike<number>, stride: number): void {
    this.#requireVertices(caster, countItems(positions, 3, stride, 'a pose'));
    const whole = this.#stagePose(caster, 4 * positions.length);
    this.heap.floats.set(positions, whole >> 2);
    this.#pose(caster, whole, stride, whole + 4 * positions.length);
  }

  setSkinnedPose(caster: Caster, skin: Skin, joints: ArrayLike<number>): void {
    const { heap } = this;
    requireLive(heap, skin, 'skin');
    this.#requireVertices(caster, skin.vertexCount);
    if (joints?.length % 16 !== 0) refuse('joint matrices must be 16 numbers each');
    const matrices = this.#stagePose(
      caster,
      4 * joints.length + bytesInPosition * skin.vertexCount,
    );
    const whole = matrices + 4 * joints.length;
    heap.floats.set(joints, matrices >> 2);
    heap.c.gnomon_skin_positions(
      heap.status,
      skin.blocks[0],
      matrices,
      joints.length >> 4,
      whole,
      skin.vertexCount,
    );
    heap.check();
    this.#pose(caster, whole, 3, whole + bytesInPosition * skin.vertexCount);
  }

  touch(caster: Caster): void {
    const { heap } = this;
    requireLive(heap, caster, 'caster');
    for (let part = 0; part < caster.ids.length; ++part) {
      heap.c.gnomon_touch_caster(heap.status, this.planner, this.#id(caster, part));
      heap.check();
    }
  }

  remove(caster: Caster): void {
    requireLive(this.heap, caster, 'caster');
    this.#keepParts(caster, 0);
    this.heap.c.free(caster.options);
    caster.owner = caster.mesh = undefined;
  }

  #id(caster: Caster, part: number): number {
    return writeId(this.heap, this.heap.out, caster.ids[part]);
  }

  #writeOptions(options: C.CasterOptions): number {
    const { heap } = this;
    heap.c.gnomon_default_caster_options(heap.a);
    C.writeCasterOptions(heap, heap.a, options, 'a caster');
    return heap.a;
  }

  /** With the first part of its mesh. */
  #writeGeometry(geometry: Geometry): number {
    const { heap } = this;
    heap.c.gnomon_default_geometry(heap.b);
    C.writeGeometry(heap, heap.b, geometry, 'a geometry');
    requireLive(heap, geometry.mesh, 'mesh');
    writeId(heap, heap.b + C.geometryOffsets.mesh, geometry.mesh.parts[0].id);
    if (geometry.alphaMap) {
      requireLive(heap, geometry.alphaMap, 'alpha map');
      writeId(heap, heap.b + C.geometryOffsets.alphaMap, geometry.alphaMap.id);
    }
    return heap.b;
  }

  #addPart(options: number, geometry: number): Id {
    const { heap } = this;
    heap.c.gnomon_add_caster(heap.status, this.planner, options, geometry, heap.out);
    heap.check();
    return readId(heap, heap.out);
  }

  /** Adds or removes parts to match the mesh, with the geometry that was last written. */
  #fitParts(caster: Caster, mesh: Mesh): void {
    const { heap } = this;
    caster.mesh = mesh;
    this.#keepParts(caster, mesh.parts.length);
    while (caster.ids.length < mesh.parts.length) {
      writeId(heap, heap.b + C.geometryOffsets.mesh, mesh.parts[caster.ids.length].id);
      const id = this.#addPart(caster.options, heap.b);
      caster.ids.push(id);
      this.owners[id.index] = caster;
    }
  }

  #keepParts(caster: Caster, count: number): void {
    const { heap } = this;
    while (caster.ids.length > count) {
      heap.c.gnomon_remove_caster(
        heap.status,
        this.planner,
        this.#id(caster, caster.ids.length - 1),
      );
      heap.check();
      this.owners[caster.ids.pop()!.index] = undefined;
    }
  }

  #requireVertices(caster: Caster, count: number): void {
    requireLive(this.heap, caster, 'caster');
    if (!caster.mesh) refuse('only a caster with a mesh takes a pose');
    if (count < caster.mesh.vertexCount) {
      refuse(`the pose has ${count} vertices, but the mesh has ${caster.mesh.vertexCount}`);
    }
  }

  /** Room for `bytes`, and after them for the positions of any one part. */
  #stagePose({ mesh }: Caster, bytes: number): number {
    const part = mesh!.parts.length > 1 ? bytesInPosition * mesh!.vertexCount : 0;
    return this.#staging.reserve(bytes + part);
  }

  #pose(caster: Caster, whole: number, stride: number, spare: number): void {
    const { heap } = this;
    for (let part = 0; part < caster.ids.length; ++part) {
      const { vertices } = caster.mesh!.parts[part];
      if (vertices) gather(heap.floats, 3, vertices, heap.floats, whole >> 2, spare >> 2, stride);
      const id = this.#id(caster, part);
      heap.c.gnomon_set_pose(
        heap.status,
        this.planner,
        id,
        vertices ? spare : whole,
        vertices ? 0 : 4 * stride,
      );
      heap.check();
    }
  }
}
