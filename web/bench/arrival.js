// node bench/arrival.js   how long the page is blocked while 2 M triangles arrive between frames.
import { test } from 'node:test';

import { openModule } from '../tests/harness/browser.js';

for (const api of ['webgpu', 'webgl2']) {
  test(api, async () => {
    const page = await openModule(new URL('../tests/planner/page.js', import.meta.url));
    const seen = await page.call('arrival', api, 1000);
    console.table({
      triangles: seen.trianglesStored,
      'longest block, ms': Math.round(seen.longestBlockMs),
      'until it casts, ms': Math.round(seen.ms),
      frames: seen.frames,
      'largest upload, MB': seen.mostUploaded / 1e6,
      'WebAssembly memory, MB': seen.memoryBytes / 1e6,
    });
    await page.close();
  });
}
