// Bundles a page as a user of the packed package would.
import { join } from 'node:path';

import { build } from 'esbuild';

import { manifest, unpacked, web } from './paths.js';

/** Inside web/, the package's name would otherwise mean its source. @type {import('esbuild').Plugin} */
const packed = {
  name: 'packed',
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^${manifest.name}(/|$)`) }, ({ path }) => ({
      path: join(unpacked, manifest.exports[path.replace(manifest.name, '.')].default),
    }));
  },
};

export function bundle(/** @type {import('esbuild').BuildOptions} */ options) {
  return build({
    bundle: true,
    format: 'esm',
    target: 'es2022',
    jsx: 'automatic',
    loader: { '.wgsl': 'text', '.glsl': 'text' },
    external: ['node:*'], // which libraries import only when they run on a server
    nodePaths: [join(web, 'node_modules')],
    plugins: [packed],
    ...options,
  });
}
