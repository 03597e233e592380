// Builds dist/, and packs it.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

import { build } from 'esbuild';

import { run } from './files.js';
import { manifest, output, tarball, unpacked, web } from './paths.js';

export async function buildModules() {
  rmSync(join(web, 'dist'), { recursive: true, force: true });
  await build({
    absWorkingDir: web,
    bundle: true,
    minify: true,
    target: 'es2022',
    entryPoints: Object.values(manifest.exports).flatMap(
      (entry) => entry.default?.replace(/dist(.*)js$/, 'src$1ts') ?? [],
    ),
    outbase: 'src',
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    format: 'esm',
    splitting: true,
    packages: 'external',
    sourcemap: true,
  });
}

export function buildTypes() {
  run('npx', ['tsc', '--project', 'tsconfig.build.json'], { cwd: web });
}

export function pack() {
  rmSync(unpacked, { recursive: true, force: true });
  mkdirSync(output, { recursive: true });
  run('npm', ['pack', '--pack-destination', output], { cwd: web });
  run('tar', ['-xzf', tarball, '-C', output]);
}
