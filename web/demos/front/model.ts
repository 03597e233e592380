import { type Mesh, type Object3D, Texture, type Vector3 } from 'three';

/** Something to show, and how to look at it. */
export interface Model {
  root: Object3D;
  eye: Vector3;
  target: Vector3;
  /** Towards the sun. */
  sun: Vector3;
  /** Vertical, in degrees, on a wide screen. */
  fov: number;
}

/** Meshes on this layer alone cast a shadow but are not drawn. */
export const sunOnlyLayer = 1;

/** Has everything under `root` cast and receive. */
export function shaded(root: Object3D): Object3D {
  root.traverse((object) => (object.castShadow = object.receiveShadow = true));
  return root;
}

export function disposeModel({ root }: Model): void {
  root.traverse((object) => {
    const { geometry, material = [] } = object as Partial<Mesh>;
    geometry?.dispose();
    for (const each of [material].flat()) {
      for (const value of Object.values(each)) if (value instanceof Texture) value.dispose();
      each.dispose();
    }
  });
}
