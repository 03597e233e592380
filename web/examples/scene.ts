import type { Camera, LightOptions, Planner } from 'gnomon-shadows';

/** What both examples draw. They show the light's visibility alone: white is lit. */
export interface Scene {
  /** In world space. */
  meshes: { positions: Float32Array<ArrayBuffer>; indices: Uint32Array<ArrayBuffer> }[];
  light: (planner: Planner) => LightOptions;
  camera: Camera;
  clipFromWorld: Float32Array<ArrayBuffer>;
}
