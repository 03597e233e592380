import { join } from 'node:path';

import { run } from '../../scripts/files.js';
import { program } from '../../scripts/paths.js';

export default function addScene(/** @type {string} */ folder) {
  run(program, ['export', 'stage', '--output', join(folder, 'stage.glb')]);
}
