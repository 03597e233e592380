import { readFileSync } from 'node:fs';
import { before, describe, test } from 'node:test';

import { openModule } from '../harness/browser.js';

const module = new URL('pages/three_scenes.js', import.meta.url);
const words = (name) => name.replaceAll(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

// The scene is followed by the same code in every renderer, so the others take what they hook.
const everywhere = [
  'followsObjects',
  'followsMaterials',
  'shadesStockMaterials',
  'shadesEveryLight',
  'drawsFromSeveralCameras',
  'multipliesWithTheEnginesMap',
  'holdsTheFrameRate',
  'uploadsNothingWhenStill',
  'restoresTheEngine',
  'preparesLargeMeshesInTheBackground',
];
const suites = {
  WebGLRenderer: [
    ...everywhere,
    'followsInstancesAndBatches',
    'followsDeformation',
    'givesLightsASize',
    'keepsMemoryFlat',
    'leavesWhatItCannotTraceToTheMap',
    'keepsOnBeforeCompile',
    'shadesSunLight',
    'survivesALostContext',
    'reportsAChangedEngine',
    'redrawsAViewAtRest',
    'refusesMisuse',
  ],
  WebGPURenderer: [...everywhere, 'givesLightsASize', 'keepsMemoryFlat'],
  'WebGPURenderer on WebGL': everywhere,
};

for (const [kind, names] of Object.entries(suites)) {
  describe(kind, () => {
    let page;
    before(async () => (page = await openModule(module)));
    for (const name of names) test(words(name), () => page.call(name, kind));
  });
}

const manual = () => readFileSync(new URL('../../../docs/engines.md', import.meta.url), 'utf8');

test("the manual's ShaderMaterial is shaded", async () => {
  const [listing] = /const material = new THREE\.ShaderMaterial[^]*?(?=```)/.exec(manual());
  await (await openModule(module)).call('shadesShaderMaterial', 'WebGLRenderer', listing);
});

test('React Three Fiber, in strict mode and drawing on demand', async () => {
  const page = await openModule(new URL('pages/fiber.jsx', import.meta.url));
  await page.callUnchecked('followsProps');
  await page.close();
});
