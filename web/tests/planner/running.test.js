// What a page pays over time: garbage, blocking and memory.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { openModule } from '../harness/browser.js';

const open = () => openModule(new URL('page.js', import.meta.url));
const apis = ['webgpu', 'webgl2'];

/** The bytes that were allocated at and below each call of `runFrames`. */
function allocated({ callFrame, selfSize, children }, inside = false) {
  inside ||= callFrame.functionName === 'runFrames';
  return children.reduce((sum, child) => sum + allocated(child, inside), inside ? selfSize : 0);
}

async function bytesForEachFrame(page) {
  const frames = 2000;
  const profiler = await page.context().newCDPSession(page);
  await profiler.send('HeapProfiler.startSampling', {
    samplingInterval: 64,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await page.call('runFrames', frames);
  const { profile } = await profiler.send('HeapProfiler.stopSampling');
  await profiler.detach();
  return allocated(profile.head) / frames;
}

for (const [api, method] of [
  ['planner', 'atlas'],
  ['webgpu', 'rays'],
  ['webgl2', 'rays'],
  ['webgl2', 'atlas'],
]) {
  test(`${api}, ${method}: a steady frame makes no garbage`, async (t) => {
    const page = await open();
    await page.call('startMoving', api, method);
    // Until the browser has compiled a function, which it does when it likes, numbers are boxed.
    await page.call('runFrames', 6000);
    let bytes = Infinity;
    for (let tries = 0; tries < 8 && bytes >= 1; ++tries) bytes = await bytesForEachFrame(page);
    await page.close();
    t.diagnostic(`${bytes} bytes a frame`);
    assert.ok(bytes < 1);
  });
}

for (const api of apis) {
  test(`${api}: a large mesh is prepared in a worker, and reaches the GPU in small steps`, async () => {
    const page = await open();
    const seen = await page.call('arrival', api, 400);
    await page.close();
    assert.equal(seen.trianglesStored, 2 * 400 ** 2 + 2 * 8 ** 2);
    assert.equal(seen.workers, 1);
    assert.ok(seen.mostUploaded < 5 << 20, `${seen.mostUploaded} bytes in one frame`);
    assert.ok(seen.shares.length >= 10 && seen.shares.at(-1) === 1);
  });

  test(`${api}: a thousand rounds of adding and removing leave memory flat`, async (t) => {
    const page = await open();
    const { samples, leftOnGpu } = await page.call('churn', api, 1000);
    await page.close();
    const [{ scriptBytes: early, ...before }, { scriptBytes: late, ...after }] = samples;
    assert.deepEqual(after, before);
    t.diagnostic(`the scripts' heap grew by ${late - early} bytes`);
    assert.ok(late - early < 40_000);
    assert.equal(leftOnGpu, 0);
  });
}

test('a thousand planners, each disposed of, leave memory flat', async (t) => {
  const page = await open();
  const [early, late] = (await page.call('planners', 1000)).map(({ scriptBytes }) => scriptBytes);
  await page.close();
  t.diagnostic(`the scripts' heap grew by ${late - early} bytes`);
  assert.ok(late - early < 40_000);
});

test('a page whose policy forbids the worker still gets its meshes', async () => {
  const page = await open();
  assert.deepEqual(await page.callUnchecked('withoutBlobWorkers'), [9, 16]);
  assert.ok(page.problems.some((text) => text.includes('worker-src')));
  await page.close();
});
