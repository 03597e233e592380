// Cuts a large mesh into compact parts, each small enough to add and upload between two frames.
import { refuse } from './errors.js';
import { attributes, type PackedMesh } from './mesh_data.js';

const mostTrianglesInPart = 1 << 15;

export interface Part {
  mesh: PackedMesh;
  /** Its vertices' places in the whole mesh, unless it is the whole. */
  vertices?: Uint32Array<ArrayBuffer>;
}

/** Three times each triangle's centre. */
function centresOf({ positions, vertexCount }: PackedMesh, indices: Uint32Array): Float32Array {
  const centres = new Float32Array(indices.length);
  for (let corner = 0; corner < indices.length; ++corner) {
    const vertex = indices[corner];
    if (vertex >= vertexCount) refuse(`index ${vertex} is past the mesh's ${vertexCount} vertices`);
    const centre = corner - (corner % 3);
    for (let axis = 0; axis < 3; ++axis) centres[centre + axis] += positions[3 * vertex + axis];
  }
  return centres;
}

/** Puts first the triangles before the middle of the longest axis, and returns their count. */
function partition(triangles: Uint32Array, centres: Float32Array): number {
  let longest = { axis: 0, extent: 0, middle: 0 };
  for (let axis = 0; axis < 3; ++axis) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = 0; i < triangles.length; ++i) {
      low = Math.min(low, centres[3 * triangles[i] + axis]);
      high = Math.max(high, centres[3 * triangles[i] + axis]);
    }
    if (high - low > longest.extent)
      longest = { axis, extent: high - low, middle: (low + high) / 2 };
  }
  let count = 0;
  for (let i = 0; i < triangles.length; ++i) {
    const triangle = triangles[i];
    if (centres[3 * triangle + longest.axis] >= longest.middle) continue;
    triangles[i] = triangles[count];
    triangles[count++] = triangle;
  }
  return count > 0 && count < triangles.length ? count : triangles.length >> 1;
}

function* clusters(
  triangles: Uint32Array,
  centres: Float32Array,
): Generator<Uint32Array, void, void> {
  if (triangles.length <= mostTrianglesInPart) return yield triangles;
  const count = partition(triangles, centres);
  yield* clusters(triangles.subarray(0, count), centres);
  yield* clusters(triangles.subarray(count), centres);
}

export function gather(
  from: Float32Array,
  size: number,
  vertices: Uint32Array,
  to: Float32Array,
  fromStart = 0,
  toStart = 0,
  stride = size,
): void {
  for (let i = 0; i < vertices.length; ++i) {
    for (let j = 0; j < size; ++j)
      to[toStart + size * i + j] = from[fromStart + stride * vertices[i] + j];
  }
}

/** `places` holds -1 for every vertex, before and after. */
function extract(
  whole: PackedMesh,
  indices: Uint32Array,
  triangles: Uint32Array,
  places: Int32Array,
): Part {
  const used: number[] = [];
  const local = new Uint32Array(3 * triangles.length).map((_, corner) => {
    const vertex = indices[3 * triangles[Math.floor(corner / 3)] + (corner % 3)];
    if (places[vertex] < 0) places[vertex] = used.push(vertex) - 1;
    return places[vertex];
  });
  for (const vertex of used) places[vertex] = -1;

  const vertices = new Uint32Array(used);
  const mesh = { ...whole, vertexCount: vertices.length, indices: local };
  for (const { name, size } of attributes) {
    const from = whole[name];
    if (from) gather(from, size, vertices, (mesh[name] = new Float32Array(size * vertices.length)));
  }
  return { mesh, vertices };
}

const countUp = (length: number): Uint32Array => new Uint32Array(length).map((_, i) => i);

export function* split(mesh: PackedMesh): Generator<Part, void, void> {
  const triangleCount = (mesh.indices?.length ?? mesh.vertexCount) / 3;
  // The library refuses a broken triangle in its own words.
  if (triangleCount <= mostTrianglesInPart || !Number.isInteger(triangleCount))
    return yield { mesh };
  const indices = mesh.indices ?? countUp(mesh.vertexCount);
  const places = new Int32Array(mesh.vertexCount).fill(-1);
  for (const triangles of clusters(countUp(triangleCount), centresOf(mesh, indices))) {
    yield extract(mesh, indices, triangles, places);
  }
}
