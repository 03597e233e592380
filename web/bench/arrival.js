// node bench/arrival.js   how long the page is blocked while 2 M triangles arrive between frames.
import { test } from 'node:test';

import { browser, openModule } from '../tests/harness/browser.js';

/** The processor time of the page's longest task, which other programs' load does not stretch. */
function longestTaskMs(trace) {
  const events = JSON.parse(trace).traceEvents;
  const { pid, tid, ts } = events.find(({ name }) => name === 'arriving');
  const tasks = events.filter(
    (e) => e.name === 'RunTask' && e.pid === pid && e.tid === tid && e.ts > ts,
  );
  return tasks.reduce((most, { tdur = 0 }) => Math.max(most, tdur), 0) / 1000;
}

for (const api of ['webgpu', 'webgl2']) {
  test(api, async () => {
    const page = await openModule(new URL('../tests/planner/page.js', import.meta.url));
    const categories = ['disabled-by-default-devtools.timeline', 'blink.user_timing'];
    await (await browser()).startTracing(page, { categories });
    const seen = await page.call('arrival', api, 1000);
    console.table({
      triangles: seen.trianglesStored,
      'longest block, ms': Math.round(seen.longestBlockMs),
      'longest task, processor ms': longestTaskMs(await (await browser()).stopTracing()),
      'until it casts, ms': Math.round(seen.ms),
      frames: seen.frames,
      'largest upload, MB': seen.mostUploaded / 1e6,
      'WebAssembly memory, MB': seen.memoryBytes / 1e6,
    });
    await page.close();
  });
}
