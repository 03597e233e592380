// node scripts/build.js [STEP...]   runs these steps, or all, in the order below.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { typeScript } from './bindings.js';
import { embedFiles } from './embed.js';
import { update } from './files.js';
import { parseHeader } from './header.js';
import { buildModules, buildTypes, pack } from './package.js';
import { generated, root } from './paths.js';
import { buildSite } from './site.js';
import { buildWasm } from './wasm.js';

const header = parseHeader(readFileSync(join(root, 'include/gnomon/gnomon.h'), 'utf8'));

const steps = {
  wasm: () => buildWasm(header),
  async modules() {
    update(join(generated, 'c.ts'), typeScript(header));
    await embedFiles();
    await buildModules();
  },
  types: buildTypes,
  pack,
  site: buildSite,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(steps, name));
if (unknown) throw new Error(`${unknown} is not one of ${Object.keys(steps).join(', ')}`);
for (const [name, step] of Object.entries(steps)) {
  if (asked.length === 0 || asked.includes(name)) await step();
}
