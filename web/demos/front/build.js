// The scenes that the page offers, and three.js's decoders for compressed files.
import { cpSync } from 'node:fs';
import { join } from 'node:path';

import { root, web } from '../../scripts/paths.js';

export default function addFiles(/** @type {string} */ outdir) {
  for (const name of ['foliage', 'instanced_dominoes', 'thin_contact', 'colonnade']) {
    cpSync(join(root, `tests/data/cases/${name}.glb`), join(outdir, `scenes/${name}.glb`));
  }
  const libraries = join(web, 'node_modules/three/examples/jsm/libs');
  cpSync(join(libraries, 'draco/gltf'), join(outdir, 'draco'), { recursive: true });
  cpSync(join(libraries, 'basis'), join(outdir, 'basis'), { recursive: true });
}
