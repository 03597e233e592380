// Places Babylon.js's meshes as casters.
import type { AbstractMesh, Camera, InstancedMesh, Mesh } from '@babylonjs/core';

import type { Casters } from '../engine/casters.js';
import { multiply } from '../core/view.js';
import type { Edits } from './edits.js';
import { Geometries, type GeometrySource, isSkinned, MeshDeformer } from './geometries.js';
import { Looks, movesVertices } from './looks.js';

const instanceWorld = new Float64Array(16);

export const sourceOf = (mesh: AbstractMesh): Mesh => (mesh as InstancedMesh).sourceMesh ?? mesh;

/** Whether the engine would draw it into a map in a way that the CPU cannot follow. */
export function movesInShader(mesh: AbstractMesh): boolean {
  return !!sourceOf(mesh).bakedVertexAnimationManager?.isEnabled || movesVertices(mesh.material);
}

export class Meshes {
  private readonly geometries = new Geometries();
  private readonly looks: Looks;
  private readonly deformers = new WeakMap<Mesh, MeshDeformer[]>();

  constructor(private readonly edits: Edits) {
    this.looks = new Looks(edits);
  }

  place(mesh: AbstractMesh, layers: number, camera: Camera | null, casters: Casters): void {
    // The level of detail that is drawn, or its shadow would blotch it.
    const shown = camera && sourceOf(mesh).hasLODLevels ? mesh.getLOD(camera) : mesh;
    const drawn = shown && sourceOf(shown);
    if (!drawn?.geometry?.isReady() || !drawn.subMeshes) return;
    if (movesInShader(mesh) || (drawn.forcedInstanceCount > 0 && !drawn.hasThinInstances)) {
      casters.inMaps.add(mesh);
      return;
    }
    const { pass } = casters;
    const world = mesh.getWorldMatrix().m;
    const thin =
      mesh === drawn && drawn.hasThinInstances ? drawn._thinInstanceDataStorage.matrixData : null;
    for (let slot = 0; slot < drawn.subMeshes.length; slot++) {
      const part = drawn.subMeshes[slot];
      const material = part.getMaterial();
      const start = drawn.isUnIndexed ? part.verticesStart : part.indexStart;
      const count = 3 * Math.floor((drawn.isUnIndexed ? part.verticesCount : part.indexCount) / 3);
      if (!material || count === 0) continue;
      const look = this.looks.of(material, drawn);
      if (look.untraceable) {
        casters.inMaps.add(mesh);
        continue;
      }
      const source = this.geometries.source(drawn.geometry, start, count, look, pass);
      if (source.pass !== pass) source.refresh(pass, drawn, this.edits);
      const pose = this.poseOf(drawn, slot, source);
      if (!thin) casters.place(mesh, slot, source, look, world, layers, pose);
      for (let i = 0; thin && i < drawn.thinInstanceCount; i++) {
        casters.place(
          mesh,
          slot,
          source,
          look,
          multiply(world, thin, instanceWorld, 16 * i),
          layers,
          pose,
        );
      }
    }
  }

  private poseOf(mesh: Mesh, slot: number, source: GeometrySource): MeshDeformer | null {
    if (!isSkinned(mesh) && !mesh.morphTargetManager) return null;
    let deformers = this.deformers.get(mesh);
    if (!deformers) this.deformers.set(mesh, (deformers = []));
    if (deformers[slot]?.source !== source) deformers[slot] = new MeshDeformer(mesh, source);
    return deformers[slot].refresh(this.edits) ? deformers[slot] : null;
  }
}
