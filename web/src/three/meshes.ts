// Places three.js's meshes as casters.
import type { BatchedMesh, BufferGeometry, InstancedMesh, Material, Mesh, Object3D } from 'three';

import type { Casters } from '../engine/casters.js';
import { Checksum } from '../engine/stamp.js';
import { type Matrix, multiply } from '../core/view.js';
import { isSkinned, MeshDeformer } from './deformers.js';
import { Geometries, type GeometrySource, isReadable, versionOf } from './geometries.js';
import { Looks, type MaterialLook, movesVertices } from './looks.js';
import type { TextureReader } from './pictures.js';

/** BatchedMesh has no public way to list its instances. */
export interface Batch extends BatchedMesh {
  _instanceInfo: { active: boolean; visible: boolean; geometryIndex: number }[];
  _geometryInfo: { start: number; count: number; vertexStart: number; vertexCount: number }[];
  _matricesTexture: { version: number; image: { data: Float32Array } };
}

const world = new Float64Array(16);
const instanceWorld = new Float64Array(16);
const checksum = new Checksum();

/** Whether the engine would draw it into a map in a way that the CPU cannot follow. */
export function movesInShader(object: Object3D): boolean {
  if (object.customDepthMaterial ?? object.customDistanceMaterial) return true;
  const { material } = object as Mesh;
  return Array.isArray(material)
    ? material.some(movesVertices)
    : !!material && movesVertices(material);
}

export class Meshes {
  private readonly geometries = new Geometries();
  private readonly looks: Looks;
  private readonly deformers = new WeakMap<Mesh, MeshDeformer[][]>();
  private readonly contents = new WeakMap<GeometrySource, { version: number; sum: number }>();

  /** With `singles`, world matrices are rounded as a vertex shader would have them. */
  constructor(
    reader: TextureReader,
    private readonly singles: boolean,
  ) {
    this.looks = new Looks(reader);
  }

  place(object: Object3D, casters: Casters): void {
    const mesh = object as Mesh;
    if (!mesh.isMesh || !this.isTraceable(mesh, casters.pass)) {
      casters.inMaps.add(object);
      return;
    }
    const { geometry, material, matrixWorld } = mesh;
    if (!geometry.attributes.position) return;
    world.set(matrixWorld.elements);
    if (this.singles) for (let i = 12; i < 15; i++) world[i] = Math.fround(world[i]);
    if ((mesh as Batch).isBatchedMesh) {
      this.placeBatch(mesh as Batch, casters);
    } else if (!Array.isArray(material)) {
      this.placeRun(mesh, 0, 0, Infinity, material, casters);
    } else {
      for (let i = 0; i < geometry.groups.length; i++) {
        const { start, count, materialIndex = 0 } = geometry.groups[i];
        this.placeRun(mesh, i + 1, start, start + count, material[materialIndex], casters);
      }
    }
  }

  private isTraceable(mesh: Mesh, pass: number): boolean {
    const { geometry, material } = mesh;
    const { isInstancedMesh, instanceMatrix, count } = mesh as InstancedMesh;
    const drawsCopies = 'isInstancedBufferGeometry' in geometry || count > 1;
    if (movesInShader(mesh) || (drawsCopies && !isInstancedMesh)) return false;
    if (isInstancedMesh && 'isStorageInstancedBufferAttribute' in instanceMatrix) return false;
    if (!isReadable(geometry.attributes.position) || !isReadable(geometry.index)) return false;
    if (!Array.isArray(material)) return !this.looks.of(material, pass).untraceable;
    for (let i = 0; i < material.length; i++) {
      if (material[i] && this.looks.of(material[i], pass).untraceable) return false;
    }
    return true;
  }

  private placeRun(
    mesh: Mesh,
    slot: number,
    from: number,
    to: number,
    material: Material | undefined,
    casters: Casters,
  ): void {
    if (!material?.visible) return;
    const { geometry } = mesh;
    const { drawRange } = geometry;
    const start = Math.max(from, drawRange.start, 0);
    const end = Math.min(
      to,
      drawRange.start + drawRange.count,
      (geometry.index ?? geometry.attributes.position).count,
    );
    const count = 3 * Math.floor((end - start) / 3);
    if (!(count > 0)) return;

    const { pass } = casters;
    const look = this.looks.of(material, pass);
    const source = this.geometries.source(geometry, slot, start, count, look, pass);
    const instanced = mesh as InstancedMesh;
    if (source.pass !== pass) source.refresh(pass, instanced.isInstancedMesh === true, null);
    if (!instanced.isInstancedMesh)
      return this.placeOne(mesh, slot, 0, source, look, world, casters);
    const { instanceMatrix, morphTexture } = instanced;
    for (let i = 0; i < Math.min(instanced.count, instanceMatrix.count); i++) {
      multiply(world, instanceMatrix.array, instanceWorld, 16 * i);
      this.placeOne(mesh, slot, morphTexture ? i : 0, source, look, instanceWorld, casters);
    }
  }

  private placeOne(
    mesh: Mesh,
    slot: number,
    instance: number,
    source: GeometrySource,
    look: MaterialLook,
    matrix: Matrix,
    casters: Casters,
  ): void {
    let pose: MeshDeformer | null = null;
    if (isSkinned(mesh) || mesh.geometry.morphAttributes.position) {
      let slots = this.deformers.get(mesh);
      if (!slots) this.deformers.set(mesh, (slots = []));
      const deformers = (slots[slot] ??= []);
      if (deformers[instance]?.source !== source) {
        deformers[instance] = new MeshDeformer(mesh, instance, source);
      }
      if (deformers[instance].refresh()) pose = deformers[instance];
    }
    casters.place(mesh, slot, source, look, matrix, mesh.layers.mask, pose);
  }

  private placeBatch(batch: Batch, casters: Casters): void {
    const { geometry, material, _instanceInfo: instances, _geometryInfo: runs } = batch;
    if (!material.visible) return;
    const { pass } = casters;
    const look = this.looks.of(material, pass);
    for (let i = 0; i < instances.length; i++) {
      const { active, visible, geometryIndex } = instances[i];
      const run = runs[geometryIndex];
      if (!active || !visible || run.count < 3) continue;
      const source = this.geometries.source(
        geometry,
        geometryIndex,
        run.start,
        run.count,
        look,
        pass,
      );
      if (source.pass !== pass) source.refresh(pass, true, this.contentOf(source, geometry, run));
      multiply(world, batch._matricesTexture.image.data, instanceWorld, 16 * i);
      casters.place(batch, geometryIndex, source, look, instanceWorld, batch.layers.mask, null);
    }
  }

  /** Any edit of a batch renews its attributes' versions. This tells which geometries it touched. */
  private contentOf(
    source: GeometrySource,
    geometry: BufferGeometry,
    run: Batch['_geometryInfo'][0],
  ): number {
    let content = this.contents.get(source);
    if (!content) this.contents.set(source, (content = { version: -1, sum: 0 }));
    const { index, attributes } = geometry;
    const version = versionOf(attributes.position) + versionOf(index);
    if (content.version === version) return content.sum;
    checksum.reset();
    for (const { array, itemSize } of Object.values(attributes)) {
      checksum.each(
        array.subarray(run.vertexStart * itemSize, (run.vertexStart + run.vertexCount) * itemSize),
      );
    }
    if (index) checksum.each(index.array.subarray(run.start, run.start + run.count));
    content.version = version;
    return (content.sum = checksum.value);
  }
}
