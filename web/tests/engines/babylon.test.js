import { before, describe, test } from 'node:test';

import { openModule } from '../harness/browser.js';

const words = (name) => name.replaceAll(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

const everywhere = [
  'followsObjects',
  'followsMaterials',
  'shadesStockMaterials',
  'shadesNodeAndOpenPbrMaterials',
  'shadesEveryLight',
  'needsNoGenerator',
  'drawsFromSeveralCameras',
  'multipliesWithTheEnginesMap',
  'holdsTheFrameRate',
  'restoresTheEngine',
  'survivesALostContext',
  'reportsAChangedEngine',
];
const suites = {
  Engine: [...everywhere, 'followsDeformation', 'keepsMemoryFlat'],
  WebGPUEngine: everywhere,
};

for (const [kind, names] of Object.entries(suites)) {
  describe(`Babylon.js's ${kind}`, () => {
    let page;
    before(
      async () => (page = await openModule(new URL('pages/babylon_scenes.js', import.meta.url))),
    );
    for (const name of names) test(words(name), () => page.call(name, kind));
  });
}
