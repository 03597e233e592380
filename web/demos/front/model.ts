import { type Material, type Mesh, type Object3D, Texture, type Vector3 } from 'three';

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

export function disposeModel({ root }: Model): void {
  root.traverse((object) => {
    const { geometry, material = [] } = object as Partial<Mesh>;
    geometry?.dispose();
    for (const each of [material].flat() as Material[]) {
      for (const value of Object.values(each)) if (value instanceof Texture) value.dispose();
      each.dispose();
    }
  });
}
