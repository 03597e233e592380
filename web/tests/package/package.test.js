// The packed file, as a user gets it from `npm install`.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { gzipSync } from 'node:zlib';

import * as esbuild from 'esbuild';
import * as vite from 'vite';

import { run } from '../../scripts/files.js';
import { manifest, program, tarball, web } from '../../scripts/paths.js';
import { openUrl, scratchFolder, serveFolder } from '../harness/browser.js';

const project = scratchFolder();
const installed = join(project, 'node_modules', manifest.name);
const write = (name, text) => writeFileSync(join(project, name), text);
const entries = Object.entries(manifest.exports).flatMap(([path, { default: file }]) =>
  file ? { name: join(manifest.name, path), file } : [],
);

// It needs both WebAssembly modules and the worker, and reports in the page's title.
const app = `
import { createShadows } from 'gnomon-shadows/webgl2';

let workers = 0;
globalThis.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    this.addEventListener('message', () => ++workers);
  }
};
createShadows(document.createElement('canvas').getContext('webgl2')).then(async (shadows) => {
  const mesh = await shadows.planner.addMeshAsync({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] });
  document.title = [mesh.vertexCount, workers, shadows.glsl.includes('gnomon_visibility')].join();
});`;

const html = (script, head = '') =>
  `<!doctype html><link rel="icon" href="data:,">${head}<script type="module" src="${script}"></script>`;

async function expectWorking(url) {
  const page = await openUrl(url);
  await page
    .waitForFunction(() => document.title)
    .catch(() => assert.fail(page.problems.join('\n')));
  assert.equal(await page.title(), '3,1,true');
  assert.deepEqual(page.problems, []);
  await page.close();
}

before(() => {
  write('package.json', '{ "type": "module" }');
  write('app.js', app);
  write('index.html', html('./app.js'));
  run('npm', ['install', '--offline', '--no-audit', '--no-fund', tarball], { cwd: project });
});

test('it installs alone, with its licences and the version of the library', () => {
  const lock = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'));
  assert.deepEqual(Object.keys(lock.packages), ['', `node_modules/${manifest.name}`]);
  assert.match(readFileSync(join(installed, 'LICENSE'), 'utf8'), /MIT/);
  const notices = readFileSync(join(installed, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const holder of [/Emscripten authors/, /Rich Felker/, /LLVM Exceptions/])
    assert.match(notices, holder);
  assert.equal(run(program, ['--version']).match(/[\d.]+/)[0], manifest.version);
});

test('it works from an import map', async () => {
  const imports = Object.fromEntries(
    entries.map(({ name, file }) => [name, join('/node_modules', manifest.name, file)]),
  );
  write(
    'map.html',
    html('./app.js', `<script type="importmap">${JSON.stringify({ imports })}</script>`),
  );
  await expectWorking(`${await serveFolder(project)}map.html`);
});

test('it works with esbuild', async () => {
  await esbuild.build({
    absWorkingDir: project,
    entryPoints: ['app.js'],
    bundle: true,
    minify: true,
    outdir: 'esbuild',
  });
  write('esbuild/index.html', html('./app.js'));
  await expectWorking(await serveFolder(join(project, 'esbuild')));
});

test("it works with Vite's build and with its development server", async () => {
  await vite.build({ root: project, logLevel: 'error' });
  await expectWorking(await serveFolder(join(project, 'dist')));
  const server = await vite.createServer({
    root: project,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0 },
  });
  try {
    await expectWorking((await server.listen()).resolvedUrls.local[0]);
  } finally {
    await server.close();
  }
});

/** Installs the engines, as links. */
function addEngines() {
  for (const name of ['three', '@babylonjs', '@types']) {
    symlinkSync(join(web, 'node_modules', name), join(project, 'node_modules', name));
  }
}

test('with the engines installed', async (t) => {
  addEngines();

  await t.test('importing it on a server does nothing', () => {
    write(
      'server.js',
      `
      for (const peer of ['three', 'three/webgpu', '@babylonjs/core/index.js']) await import(peer);
      const calls = [];
      for (const name of ['fetch', 'atob', 'setTimeout', 'setInterval', 'Blob', 'Worker', 'MessageChannel']) {
        globalThis[name] = function () { calls.push(name); };
      }
      WebAssembly.compile = WebAssembly.instantiate = () => calls.push('WebAssembly');
      const before = Reflect.ownKeys(globalThis);
      for (const name of ${JSON.stringify(entries.map(({ name }) => name))}) {
        if (Object.keys(await import(name)).length === 0) calls.push(name + ' is empty');
      }
      console.log(JSON.stringify([...calls, ...Reflect.ownKeys(globalThis).filter((key) => !before.includes(key))]));`,
    );
    assert.equal(run(process.execPath, ['server.js'], { cwd: project }), '[]\n');
  });

  await t.test(
    "an engine's entry point, with all that it may load, is under 150 KB gzipped",
    async (t) => {
      for (const engine of ['three', 'babylon']) {
        const { metafile } = await esbuild.build({
          absWorkingDir: installed,
          entryPoints: [manifest.exports[`./${engine}`].default],
          bundle: true,
          format: 'esm',
          packages: 'external',
          metafile: true,
          write: false,
        });
        // File by file, as an import map loads them; a bundle is smaller.
        const sizes = Object.keys(metafile.inputs).map(
          (file) => gzipSync(readFileSync(join(installed, file))).length,
        );
        const total = sizes.reduce((sum, size) => sum + size);
        t.diagnostic(`${engine}: ${total} bytes`);
        assert.ok(total > 50_000 && total < 150_000, `${engine} takes ${total} bytes`);
      }
    },
  );

  await t.test('its types hold in a strict project, and catch mistakes', () => {
    mkdirSync(join(project, 'typed'));
    write(
      'typed/app.ts',
      `
      import { createPlanner, type LightOptions } from 'gnomon-shadows';
      import { createShadows } from 'gnomon-shadows/webgpu';
      import * as webgl2 from 'gnomon-shadows/webgl2';
      declare const device: GPUDevice;
      declare const gl: WebGL2RenderingContext;
      const spot: LightOptions = { type: 'spot', filter: { kind: 'pcss' } };
      const index: number = (await createShadows(device)).planner.addLight(spot).index;
      const { planner } = await webgl2.createShadows(gl, { textureUnit: index });
      // @ts-expect-error: there is no such type of light
      planner.addLight({ type: 'directional' });
      // @ts-expect-error: a light is no caster
      (await createPlanner()).removeCaster(planner.addLight());`,
    );
    const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--skipDefaultLibCheck'];
    run(join(web, 'node_modules/.bin/tsc'), [...flags, 'typed/app.ts'], { cwd: project });
  });
});
