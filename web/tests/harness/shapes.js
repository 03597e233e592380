// Meshes and a camera for tests, in Node and in a page.
import { mat4 } from 'wgpu-matrix';

/** A rippled square, 2 units wide about the origin, of 2 x cells x cells triangles. */
export function terrain(cells) {
  const side = cells + 1;
  const positions = new Float32Array(3 * side * side);
  const indices = new Uint32Array(6 * cells * cells);
  for (let row = 0; row < side; ++row) {
    for (let column = 0; column < side; ++column) {
      const [x, z] = [(2 * column) / cells - 1, (2 * row) / cells - 1];
      const at = row * side + column;
      positions.set([x, 0.1 * Math.sin(9 * x) * Math.cos(7 * z), z], 3 * at);
      if (row === cells || column === cells) continue;
      const corners = [at, at + side, at + 1, at + 1, at + side, at + side + 1];
      indices.set(corners, 6 * (row * cells + column));
    }
  }
  return { positions, indices };
}

/** It looks down at the origin, with depth from 0 to 1. */
export function overhead(width = 96, height = 54) {
  const view = mat4.lookAt([0, 4, 3], [0, 0, 0], [0, 1, 0]);
  return { view, projection: mat4.perspective(0.8, width / height, 0.1, 50), width, height };
}
