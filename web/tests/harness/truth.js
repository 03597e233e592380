// Scores a mask against the ray-traced truth of `gnomon check`.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { promisify } from 'node:util';

import { PNG } from 'pngjs';

import { program } from '../../scripts/paths.js';
import { picturePath } from './browser.js';

/** `values` is one byte for each pixel, 255 lit, from the top row down. */
export function writeMask(name, { width, height, values }) {
  const path = picturePath(name);
  const grey = { colorType: 0, inputColorType: 0, inputHasAlpha: false };
  writeFileSync(path, PNG.sync.write({ width, height, data: Buffer.from(values) }, grey));
  return path;
}

/**
 * What `gnomon check --json` says of the mask, for a scene's file or built-in name and any further
 * flags, such as `--time`. The mask and its difference are left in build/web/pictures.
 */
export async function scoreMask(name, mask, scene, flags = []) {
  const { stdout } = await promisify(execFile)(program, [
    ...['check', scene, '--json', '--size', `${mask.width}x${mask.height}`, ...flags],
    ...['--score', writeMask(name, mask), '--diff', picturePath(`${name}-diff`)],
  ]);
  return JSON.parse(stdout);
}
