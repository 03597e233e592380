/** Throws unless the numbers, in arrays of any depth, are within `tolerance` of those expected. */
export function near(what, actual, expected, tolerance = 0.03) {
  const [got, wanted] = [actual, expected].map((values) => [values].flat(Infinity));
  if (
    got.length !== wanted.length ||
    got.some((value, i) => !(Math.abs(value - wanted[i]) <= tolerance))
  ) {
    throw new Error(
      `${what}: got ${got.map((value) => +Number(value).toFixed(3))}, expected ${wanted}`,
    );
  }
}

export function same(what, actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(`${what}: got ${got}, expected ${wanted}`);
}

export function holds(what, condition) {
  if (!condition) throw new Error(`it is not so that ${what}`);
}

/** What the canvas shows straight after `render`: RGBA bytes, from the top row down. */
export function readCanvas(canvas) {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}

export function flipRows(rows, length) {
  const out = new rows.constructor(rows.length);
  for (let at = 0; at < rows.length; at += length) {
    out.set(rows.subarray(at, at + length), rows.length - length - at);
  }
  return out;
}

/** The share of the light that a picture has, against the same with no shadow, as mask bytes. */
export function maskOf(shadowed, open, width, height) {
  const sum = (picture, at) => picture[at] + picture[at + 1] + picture[at + 2];
  const values = Array.from({ length: width * height }, (_, i) => {
    const whole = sum(open, 4 * i);
    return whole > 0 ? Math.round(255 * Math.min(sum(shadowed, 4 * i) / whole, 1)) : 0;
  });
  return { width, height, values };
}

/** Replaces the page's clock with one that moves only when it is told to. */
export function stopClock() {
  const clock = { ms: performance.now(), restore: () => delete performance.now };
  performance.now = () => clock.ms;
  return clock;
}

/** Collects the console's warnings while `run` does, and keeps them from the console. */
export async function warningsOf(run) {
  const { warn } = console;
  const warnings = [];
  console.warn = (...parts) => warnings.push(parts.join(' '));
  try {
    await run();
  } finally {
    console.warn = warn;
  }
  return warnings;
}

export const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Counts the writes to integer textures, which only the rays have, while `run` runs. */
export async function uploadsOf(run) {
  const gl = WebGL2RenderingContext.prototype;
  const { texSubImage2D } = gl;
  const { writeTexture } = GPUQueue.prototype;
  let count = 0;
  gl.texSubImage2D = function (...parameters) {
    if (parameters[6] === this.RGBA_INTEGER) count++;
    return texSubImage2D.apply(this, parameters);
  };
  GPUQueue.prototype.writeTexture = function (...parameters) {
    if (parameters[0].texture.format === 'rgba32uint') count++;
    return writeTexture.apply(this, parameters);
  };
  try {
    await run();
  } finally {
    gl.texSubImage2D = texSubImage2D;
    GPUQueue.prototype.writeTexture = writeTexture;
  }
  return count;
}

/** The bytes that the page holds, WebAssembly's included, once garbage is collected. */
export async function heldBytes() {
  for (let i = 0; i < 3; i++) {
    await nextTask();
    globalThis.gc();
  }
  return (
    performance.memory.usedJSHeapSize +
    memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0)
  );
}

const memories = [];
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...parameters) => {
  const made = await instantiate(...parameters);
  const { exports } = made.instance ?? made;
  for (const value of Object.values(exports)) {
    if (value instanceof WebAssembly.Memory) memories.push(new WeakRef(value));
  }
  return made;
};
