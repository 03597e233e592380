// Compiles the library with the Emscripten that ./run installs in .tools.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import { layoutChecks } from './bindings.js';
import { run, update } from './files.js';
import { output, root, web } from './paths.js';

/** @import { Header } from './header.js' */

/** Each module, and the folder of src/ that calls it. */
const modules = { planner: 'core', shaders: 'shaders' };

/** The C functions that a folder calls. The linker drops all that only the others need. */
function calledFunctions(/** @type {Header} */ header, /** @type {string} */ name) {
  const folder = join(web, 'src', name);
  const source = readdirSync(folder).map((file) => readFileSync(join(folder, file), 'utf8'));
  const named = new Set(source.join().match(/\bgnomon_\w+/g));
  return [...header.functions.keys()].filter((call) => named.has(call));
}

export function buildWasm(/** @type {Header} */ header) {
  const folder = join(output, 'wasm');
  for (const [module, callers] of Object.entries(modules)) {
    const exported = ['malloc', 'free', ...calledFunctions(header, callers)];
    update(join(folder, `${module}.txt`), exported.map((name) => `_${name}\n`).join(''));
  }
  update(join(folder, 'layout_checks.c'), layoutChecks(header));

  const env = {
    ...process.env,
    PATH: join(root, '.tools/emscripten/bin') + delimiter + process.env.PATH,
    // The Binaryen that comes with this Emscripten is too old for it.
    EM_BINARYEN_ROOT: join(root, '.tools/binaryen'),
  };
  if (!existsSync(join(folder, 'build.ninja'))) {
    run('emcmake', ['cmake', '-G', 'Ninja', '-S', join(web, 'wasm'), '-B', folder], { env });
  }
  run('cmake', ['--build', folder], { env });
}
