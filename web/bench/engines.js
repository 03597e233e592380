// node web/bench/engines.js [--size WxH] [--frames N] [PART-OF-NAME...]
// Our shadows beside three.js's own, in WebGLRenderer on Chromium's software renderer. It needs the
// packed package and the `gnomon` program. Times on the clock need an idle machine too.
import { join } from 'node:path';
import { test } from 'node:test';
import { parseArgs } from 'node:util';

import { root } from '../scripts/paths.js';
import { cases, geometricMean } from '../tests/engines/cases.js';
import { browser, openModule } from '../tests/harness/browser.js';
import { scoreMask } from '../tests/harness/truth.js';

const { values, positionals } = parseArgs({
  options: {
    size: { type: 'string', default: '640x360' },
    frames: { type: 'string', default: '5' },
  },
  allowPositionals: true,
});
const [width, height] = values.size.split('x').map(Number);
const isChosen = (name) =>
  positionals.length === 0 || positionals.some((part) => name.includes(part));
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

/** Summed over its processes. Unlike the time on a clock, it holds on a busy machine. */
async function browserCpuMs() {
  const session = await (await browser()).newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  return 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

async function inNewPage(...call) {
  const page = await openModule(new URL('page.js', import.meta.url));
  await page.exposeFunction('browserCpuMs', browserCpuMs);
  const result = await page.call(...call);
  await page.close();
  return result;
}

test('scenes', async () => {
  const ratios = { hard: [], antialiased: [] };
  row(
    'Scene',
    'Shadows',
    'wrong %',
    'Frame ms',
    'Frame CPU ms',
    'First frame ms',
    'Longest block ms',
    'Of that, addShadows',
    'GPU MB',
    'CPU MB',
  );
  for (const { name, time } of cases.filter(({ name }) => isChosen(name))) {
    const file = `cases/${name}.glb`;
    let theirs;
    for (const quality of [null, 'hard', 'antialiased']) {
      const m = await inNewPage(
        'measure',
        `/data/${file}`,
        time,
        width,
        height,
        quality,
        Number(values.frames),
      );
      const { wrong } = await scoreMask('bench', m.mask, join(root, 'tests/data', file), [
        '--time',
        `${time}`,
      ]);
      if (quality) ratios[quality].push(m.workMs / theirs.workMs);
      else theirs = m;
      const times = [m.frameMs, m.workMs, m.firstMs, m.blockMs, m.addBlockMs].map(Math.round);
      row(
        name,
        quality ?? 'three.js',
        wrong.toFixed(3),
        ...times,
        ...[m.gpuBytes, m.cpuBytes].map((bytes) => (bytes / 1e6).toFixed(1)),
      );
    }
  }
  for (const [quality, each] of Object.entries(ratios)) {
    if (each.length === 0) continue;
    const [mean, worst] = [geometricMean(each), Math.max(...each)].map((ratio) => ratio.toFixed(2));
    console.log(
      `${quality}: ${mean} of three.js's CPU time for a frame (geometric mean); at worst ${worst}`,
    );
  }
});

test('compiling', { skip: !isChosen('compiling') }, async () => {
  for (const kind of ['WebGLRenderer', 'WebGPURenderer']) {
    const one = await inNewPage('compileMs', kind, 1, 'antialiased');
    const eight = await inNewPage('compileMs', kind, 8, 'antialiased');
    console.log(
      `${kind}: one light ${Math.round(one)} ms, eight ${Math.round(eight)} ms: ${(eight / one).toFixed(2)} times`,
    );
  }
});
