// Matrices here are 16 numbers, column-major, for column vectors.
export type Matrix = ArrayLike<number>;

/** Sets `out` to a x b. It may be neither of them. */
export function multiply(a: Matrix, b: Matrix, out: Float64Array, bOffset = 0): Float64Array {
  for (let column = 0; column < 16; column += 4) {
    const at = bOffset + column;
    for (let row = 0; row < 4; row++) {
      out[column + row] =
        a[row] * b[at] + a[row + 4] * b[at + 1] + a[row + 8] * b[at + 2] + a[row + 12] * b[at + 3];
    }
  }
  return out;
}

/** In pixels. The height is negative, from the lower edge, where rows count downward. */
export interface Viewport {
  x: number;
  y: number;
  width: number;
  height: number;
}

const clip = new Float64Array(16);
const minors = new Float64Array(4);

/** Fills `out` with the four vectors of the shaders' GnomonProjection. */
export function writeProjection(
  out: { [index: number]: number },
  view: Matrix,
  projection: Matrix,
  viewport: Viewport,
  origin: ArrayLike<number>,
): void {
  multiply(projection, view, clip);
  for (let row = 0; row < 4; row++) {
    clip[12 + row] += clip[row] * origin[0] + clip[4 + row] * origin[1] + clip[8 + row] * origin[2];
  }
  for (let i = 0; i < 4; i++) {
    const w = clip[4 * i + 3];
    out[i] = ((clip[4 * i] + w) * viewport.width) / 2 + w * viewport.x;
    out[4 + i] = ((clip[4 * i + 1] + w) * viewport.height) / 2 + w * viewport.y;
    out[8 + i] = w;
  }
  // The eye is the one point with clip x, y and w all zero, which holds for a mirrored view too.
  for (let i = 0; i < 4; i++) writeMinor(i);
  const perspective = projection[11] !== 0;
  const depth = clip[2] * minors[0] - clip[6] * minors[1] + clip[10] * minors[2];
  const scale = -1 / (perspective ? minors[3] : depth);
  out[12] = minors[0] * scale;
  out[13] = -minors[1] * scale;
  out[14] = minors[2] * scale;
  out[15] = perspective ? 1 : 0;
}

/** Turns an orthographic view's eye round, for depth that grows towards the viewer. */
export function reverseDepth(out: { [index: number]: number }): void {
  if (out[15] === 0) for (let i = 12; i < 15; i++) out[i] = -out[i];
}

/** The determinant of the clip matrix without one column and its depth row. A return would box it. */
function writeMinor(without: number): void {
  const a = without > 0 ? 0 : 4;
  const b = without > 1 ? 4 : 8;
  const c = without > 2 ? 8 : 12;
  minors[without] =
    clip[a] * (clip[b + 1] * clip[c + 3] - clip[b + 3] * clip[c + 1]) -
    clip[b] * (clip[a + 1] * clip[c + 3] - clip[a + 3] * clip[c + 1]) +
    clip[c] * (clip[a + 1] * clip[b + 3] - clip[a + 3] * clip[b + 1]);
}
