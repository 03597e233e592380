// Compiles the library with the Emscripten that ./run installs in .tools.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import { layoutChecks } from './bindings.js';
import { run, update } from './files.js';
import { output, root, web } from './paths.js';

/** @import { Header } from './header.js' */

/** The C functions that some folders of src/ call. The linker drops all that only the others need. */
function calledFunctions(/** @type {Header} */ header, /** @type {string[]} */ ...names) {
  const source = names.flatMap((name) => {
    const folder = join(web, 'src', name);
    return readdirSync(folder).map((file) => readFileSync(join(folder, file), 'utf8'));
  });
  const named = new Set(source.join().match(/\bgnomon_\w+/g));
  return [...header.functions.keys()].filter((call) => named.has(call));
}

const forMapsAlone = /preset|quality|views|can_serve/;

export function buildWasm(/** @type {Header} */ header) {
  const folder = join(output, 'wasm');
  const modules = {
    whole: calledFunctions(header, 'core', 'shaders'),
    rays: calledFunctions(header, 'core').filter((name) => !forMapsAlone.test(name)),
  };
  for (const [module, calls] of Object.entries(modules)) {
    const exported = ['malloc', 'free', ...calls];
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
