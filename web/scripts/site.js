// Builds the demos as static pages. Each folder of demos/ that holds an index.html and a main.ts is
// a page; `front` is the site's root. A page's build.js, if it has one, adds other files.
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { bundle } from './bundle.js';
import { site, web } from './paths.js';

const demos = join(web, 'demos');

export async function buildPage(/** @type {string} */ name) {
  const source = join(demos, name);
  const outdir = name === 'front' ? site : join(site, name);
  mkdirSync(outdir, { recursive: true });
  cpSync(join(source, 'index.html'), join(outdir, 'index.html'));
  await bundle({ entryPoints: [join(source, 'main.ts')], outdir, minify: true, splitting: true });
  const extras = join(source, 'build.js');
  if (existsSync(extras)) await (await import(pathToFileURL(extras).href)).default(outdir);
}

export async function buildSite() {
  rmSync(site, { recursive: true, force: true });
  for (const name of readdirSync(demos)) {
    if (existsSync(join(demos, name, 'index.html'))) await buildPage(name);
  }
}
