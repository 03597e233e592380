// Builds dist/, and packs it.
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';

import { build } from 'esbuild';

import { run, update } from './files.js';
import { manifest, output, root, tarball, unpacked, web } from './paths.js';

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

/** The notices of the code that Emscripten links in, from the very copy that built the modules. */
function thirdPartyNotices() {
  const lib = join(root, '.tools/emscripten/lib');
  const emscripten = join(
    lib,
    readdirSync(lib).find((name) => name.startsWith('emscripten')),
  );
  const notice = (/** @type {string} */ title, /** @type {string} */ file) =>
    `${'='.repeat(80)}\n${title}\n\n${readFileSync(join(emscripten, file), 'utf8')}`;
  return [
    'The WebAssembly in this package holds code from the projects below, and from dlmalloc, which\n' +
      'Doug Lea released to the public domain.\n',
    notice('Emscripten', 'LICENSE'),
    notice('musl', 'system/lib/libc/musl/COPYRIGHT'),
    notice("LLVM's libc++, libc++abi and compiler-rt", 'system/lib/libcxx/LICENSE.TXT'),
  ].join('\n');
}

export function pack() {
  rmSync(unpacked, { recursive: true, force: true });
  cpSync(join(web, 'dist'), join(unpacked, 'dist'), { recursive: true });
  cpSync(join(web, 'README.md'), join(unpacked, 'README.md'));
  cpSync(join(root, 'LICENSE'), join(unpacked, 'LICENSE'));
  update(join(unpacked, 'THIRD-PARTY-NOTICES.txt'), thirdPartyNotices());
  const published = { ...manifest, scripts: undefined, devDependencies: undefined };
  update(join(unpacked, 'package.json'), `${JSON.stringify(published, null, 2)}\n`);
  run('npm', ['pack', '--pack-destination', output], { cwd: unpacked });

  rmSync(unpacked, { recursive: true });
  run('tar', ['-xzf', tarball, '-C', output]);
  console.log(`Packed ${relative(root, tarball)}`);
}
