// Writes into src/generated what the modules carry as strings. Bundlers agree on no way to find a
// file beside a module, so there are no such files.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { deflateRawSync } from 'node:zlib';

import { build } from 'esbuild';

import { update } from './files.js';
import { generated, output, web } from './paths.js';

function writeString(/** @type {string} */ name, /** @type {string} */ text) {
  update(
    join(generated, `${name}.ts`),
    `export const ${name}: string = ${JSON.stringify(text)};\n`,
  );
}

async function bundled(/** @type {string} */ source, /** @type {'esm' | 'iife'} */ format) {
  const options = { bundle: true, minify: true, target: 'es2022', write: false, format };
  return (await build({ ...options, entryPoints: [join(web, source)] })).outputFiles[0].text;
}

/** The texts differ little, so each is kept as runs of the lines that they share. */
async function writeRaysTexts() {
  const script = join(output, 'shader_text.mjs');
  update(script, await bundled('src/shaders/text.ts', 'esm'));
  const { receiverLibrary } = await import(pathToFileURL(script).href);
  const lines = [];
  const runs = {};
  for (const language of ['essl300', 'wgsl']) {
    for (const edges of ['soft', 'antialiased', 'hard']) {
      for (const translucent of [true, false]) {
        const filters = edges === 'hard' ? ['hard'] : ['pcf', 'hard'];
        const planner = { options: { methods: ['rays'], filters, softLights: edges === 'soft' } };
        const text = await receiverLibrary(planner, language, { translucent, compact: true });
        runs[[language, edges, translucent].join()] = runsOf(text.split('\n'), lines);
      }
    }
  }
  update(
    join(generated, 'raysTexts.ts'),
    `export const lines: string = ${JSON.stringify(lines.join('\n'))};
export const runs: Record<string, [number, number][]> = ${JSON.stringify(runs)};\n`,
  );
}

/** Covers `wanted` with the longest runs of `lines`, and adds to those what they lack. */
function runsOf(/** @type {string[]} */ wanted, /** @type {string[]} */ lines) {
  const shortestRun = 3;
  const runs = [];
  for (let at = 0; at < wanted.length;) {
    let best = [0, 0];
    for (let first = 0; first < lines.length; ++first) {
      let count = 0;
      while (at + count < wanted.length && lines[first + count] === wanted[at + count]) ++count;
      if (count > best[1]) best = [first, count];
    }
    if (best[1] < shortestRun) best = [lines.push(wanted[at]) - 1, 1];
    const last = runs.at(-1);
    if (last && last[0] + last[1] === best[0]) last[1] += best[1];
    else runs.push(best);
    at += best[1];
  }
  return runs;
}

export async function embedFiles() {
  for (const module of ['whole', 'rays']) {
    // Deflated first, the base64 costs next to nothing once a server has gzipped it.
    const wasm = readFileSync(join(output, 'wasm', `${module}.wasm`));
    writeString(`${module}Wasm`, deflateRawSync(wasm, { level: 9 }).toString('base64'));
  }
  writeString('workerSource', await bundled('src/core/worker.ts', 'iife'));
  await writeRaysTexts();
}
