// Where the web build reads and writes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const web = fileURLToPath(new URL('..', import.meta.url));
export const root = join(web, '..');
export const output = join(root, 'build/web');
export const generated = join(web, 'src/generated');

/** @type {{ name: string, version: string, exports: Record<string, { default?: string }> }} */
export const manifest = JSON.parse(readFileSync(join(web, 'package.json'), 'utf8'));

export const tarball = join(output, `${manifest.name}-${manifest.version}.tgz`);
/** The tarball's contents, from which the demos and the tests take the package. */
export const unpacked = join(output, 'package');
export const site = join(output, 'site');
export const program = process.env.GNOMON ?? join(root, 'build/gnomon');
