// The engines' pictures against ray tracing.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { root } from '../../scripts/paths.js';
import { openModule } from '../harness/browser.js';
import { scoreMask, writeMask } from '../harness/truth.js';
import { cases, geometricMean } from './cases.js';

const three = new URL('pages/three_cases.js', import.meta.url);
const babylon = new URL('pages/babylon_scenes.js', import.meta.url);

// Between them: cut-outs, a skin, a cube of faces, and a place 15 km from zero.
const four = cases.filter(({ name }) => /foliage|skinned_reach|point_cage|far_origin/.test(name));

for (const [kind, module, chosen] of [
  ['WebGLRenderer', three, cases],
  ['WebGPURenderer', three, four],
  ['WebGPURenderer on WebGL', three, four],
  ['Engine', babylon, four],
  ['WebGPUEngine', babylon, four],
]) {
  test(`${kind} agrees with ray tracing on ${chosen.length} cases`, async (t) => {
    const page = await openModule(module);
    const ratios = [];
    const faults = [];
    for (const { name, time, peerWrong } of chosen) {
      const file = `cases/${name}.glb`;
      const mask = await page.call('maskOfCase', kind, `/data/${file}`, time, 480, 270, {
        quality: 'hard',
      });
      const score = await scoreMask(
        `${kind}-${name}`.replaceAll(' ', '-'),
        mask,
        join(root, 'tests/data', file),
        ['--time', `${time}`],
      );
      t.diagnostic(`${name}: wrong ${score.wrong}, wrong_interior ${score.wrong_interior}`);
      if (!(score.wrong_interior < 0.02)) faults.push(name);
      // One pixel of the picture, so that a perfect scene does not make the mean zero.
      ratios.push(Math.max(score.wrong, 100 / (480 * 270)) / peerWrong);
    }
    await page.close();
    t.diagnostic(`wrong, over the best tuned peer's: ${geometricMean(ratios).toFixed(3)}`);
    assert.deepEqual(faults, []);
    assert.ok(geometricMean(ratios) <= 0.15);
  });
}

const size = 256;

/** Pixels that shadows darken much more than they do any of their eight neighbours. */
function speckles({ shadowed, open }) {
  const loss = (at) => open[at] - shadowed[at];
  const around = [-size - 1, -size, -size + 1, -1, 1, size - 1, size, size + 1];
  return open.filter((_, at) => loss(at) > 24 && around.every((step) => loss(at + step) < 4))
    .length;
}

for (const [kind, quality] of [
  ['WebGLRenderer', 'hard'],
  ['WebGLRenderer', 'antialiased'],
  ['WebGPURenderer', 'antialiased'],
]) {
  test(`smooth shapes under MSAA have no steps or speckles: ${kind}, ${quality}`, async (t) => {
    const page = await openModule(three);
    const pictures = {};
    for (const shapes of ['spheres', 'knot']) {
      pictures[shapes] = await page.call('smoothShapes', kind, size, shapes, quality);
      writeMask(`${kind}-${quality}-${shapes}`, {
        width: size,
        height: size,
        values: pictures[shapes].shadowed,
      });
    }
    writeMask(`${kind}-knot-unshadowed`, { width: size, height: size, values: pictures.knot.open });
    await page.close();
    // A convex shape's own shadow starts where its shading is already dark.
    const { shadowed, open } = pictures.spheres;
    const darkened = open.filter((value, at) => value - shadowed[at] > 8).length;
    const shaded = pictures.knot.open.filter(
      (value, at) => value - pictures.knot.shadowed[at] > 24,
    ).length;
    t.diagnostic(
      `spheres: ${darkened} darkened; knot: ${shaded} shaded, ${speckles(pictures.knot)} speckles`,
    );
    assert.ok(darkened <= 2);
    assert.ok(shaded > 1000);
    assert.ok(speckles(pictures.knot) <= 2);
  });
}
