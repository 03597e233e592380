// The plain WebGPU and WebGL 2 helpers, through the examples that the guide quotes.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { before, test } from 'node:test';

import { root } from '../../scripts/paths.js';
import { openModule } from '../harness/browser.js';
import { scoreMask } from '../harness/truth.js';

const apis = ['webgpu', 'webgl2'];
const rays = { methods: ['rays'], translucent: false };
const atlas = (filter) => ({ methods: ['atlas'], filters: [filter], memoryBudget: 48 << 20 });
const kind = (kind) => ({ filter: { kind } });

// A name, a case, the planner's and the light's options, the truth's flags, and the most `wrong`.
const looks = [
  ['hard rays', 'point_cage', rays, kind('hard'), [], 0.015],
  ['antialiased rays', 'thin_contact', rays, {}, [], 0.55],
  ['soft rays', 'thin_contact', rays, { angularDiameter: Math.PI / 45 }, ['--sun-angle', '4'], 0.1],
  ['pcf', 'thin_contact', atlas('pcf'), {}, [], 0.62],
  ['hard', 'point_cage', atlas('hard'), kind('hard'), [], 0.74],
  ['square', 'tiny_chess', atlas('square'), kind('square'), [], 0.45],
  [
    'pcss',
    'thin_contact',
    atlas('pcss'),
    { ...kind('pcss'), angularDiameter: Math.PI / 45 },
    ['--sun-angle', '4'],
    1.1,
  ],
  ['esm', 'noon_sun', atlas('esm'), { ...kind('esm'), resolution: 1024 }, [], 2.5],
  [
    'the babylon-cascades preset',
    'noon_sun',
    atlas('square'),
    { preset: 'babylon-cascades' },
    [],
    1.9,
  ],
  [
    'the id-game-engine preset',
    'noon_sun',
    atlas('square'),
    { preset: 'id-game-engine' },
    [],
    0.53,
  ],
];

let page;
before(async () => (page = await openModule(new URL('page.js', import.meta.url))));

for (const [name, scene, options, light, flags, limit] of looks) {
  test(`${name}: both APIs match ray tracing`, async (t) => {
    for (const api of apis) {
      const mask = await page.call('mask', api, scene, options, light);
      const file = join(root, `tests/data/cases/${scene}.glb`);
      const score = await scoreMask(`${api}-${name.replaceAll(' ', '-')}`, mask, file, flags);
      t.diagnostic(
        `${api}: wrong ${score.wrong.toFixed(3)} of ${score.shadowed.toFixed(1)} shadowed`,
      );
      assert.ok(score.wrong <= limit, `${api}: wrong is ${score.wrong}`);
    }
  });
}

for (const api of apis) {
  test(`${api}: a buffer that grows keeps what it held, and a mesh in parts has no seams`, async () => {
    const { lit, ...changes } = await page.call('growth', api);
    assert.ok(lit > 10_000);
    assert.deepEqual(changes, { unused: 0, litUnderRoof: 0, beneath: 0, removed: 0 });
  });

  test(`${api}: the frame after one that threw is whole`, async () => {
    assert.deepEqual(await page.call('failedFrame', api), {
      message: 'no pipeline yet',
      differing: 0,
    });
  });
}

test("webgl2: the host's state neither spoils an update nor is changed by it", async () => {
  const untouched = { differing: 0, changed: [] };
  assert.deepEqual(await page.call('foreignState'), [untouched, untouched]);
});

test('webgl2: shadows come back with a lost context', async () => {
  for (const method of ['rays', 'atlas']) {
    assert.equal(await page.callUnchecked('lostContext', method), 0);
  }
  assert.deepEqual(
    page.problems.splice(0).filter((text) => !text.includes('CONTEXT_LOST')),
    [],
  );
});

test('webgpu: a new device is given everything again', async () => {
  const { first, restored } = await page.call('lostDevice');
  assert.ok(first.bytesUploaded > 0 && first.viewsDrawn > 0);
  assert.deepEqual(restored, first);
});
