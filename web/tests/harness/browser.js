// Headless Chromium on SwiftShader, against pages that are served to this machine alone.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';

import { bundle } from '../../scripts/bundle.js';
import { root } from '../../scripts/paths.js';
import { serve } from '../../scripts/serve.js';

const flags = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--enable-precise-memory-info',
  '--js-flags=--expose-gc',
  '--disable-gpu-watchdog',
  '--disable-quic',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

const cleanUps = [];
after(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

let launched;

/** One browser for the test file. Set CHROMIUM if yours is not `chromium` on the PATH. */
export function browser() {
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, 'chromium'))
      .find(existsSync);
  if (!launched) {
    launched = chromium.launch({ executablePath, args: flags });
    cleanUps.push(async () => (await launched).close());
  }
  return launched;
}

/** A folder that lasts as long as the test file. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'gnomon-web-'));
  cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function serveFolder(folder) {
  const { url, close } = await serve(folder);
  cleanUps.push(close);
  return url;
}

/**
 * A Playwright page, with `options` for its context and `init` run before its scripts.
 * `page.problems` collects uncaught errors, the console's errors and warnings, and any request that
 * is not for the page's own server.
 */
export async function openUrl(url, { init, ...options } = {}) {
  const page = await (await browser()).newPage(options);
  page.setDefaultTimeout(120_000);
  page.problems = [];
  page.on('pageerror', (error) => page.problems.push(error.stack ?? String(error)));
  page.on('console', (message) => {
    const text = message.text();
    if (process.env.GNOMON_WEB_LOG) console.log(text);
    const isNoise = /GPU stall due to ReadPixels/.test(text);
    if (/error|warning/.test(message.type()) && !isNoise) page.problems.push(text);
  });
  page.on('request', (request) => {
    const target = request.url();
    if (/^http/.test(target) && new URL(target).origin !== new URL(url).origin) {
      page.problems.push(`a request for ${target}`);
    }
  });
  if (init) await page.addInitScript(init);
  await page.goto(url);
  return page;
}

const hosted = new Map();

async function host(module) {
  const folder = scratchFolder();
  await bundle({ entryPoints: { main: module }, outdir: folder, splitting: true });
  const html = '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">';
  writeFileSync(join(folder, 'index.html'), html);
  symlinkSync(join(root, 'tests/data'), join(folder, 'data'));
  return serveFolder(folder);
}

/**
 * Bundles a module against the packed package, and opens an empty page that can fetch tests/data as
 * `/data/`. `page.call(name, ...args)` runs one of the module's exports there, and fails on any of
 * `page.problems`; `page.callUnchecked` leaves those to you.
 */
export async function openModule(moduleUrl, options) {
  const module = fileURLToPath(moduleUrl);
  if (!hosted.has(module)) hosted.set(module, host(module));
  const page = await openUrl(await hosted.get(module), options);
  page.callUnchecked = (name, ...args) =>
    page.evaluate(async ([name, args]) => (await import('/main.js'))[name](...args), [name, args]);
  page.call = async (name, ...args) => {
    const result = await page.callUnchecked(name, ...args);
    assert.deepEqual(page.problems.splice(0), []);
    return result;
  };
  return page;
}

/** Where a test leaves a picture for people to look at. */
export function picturePath(name) {
  const folder = join(root, 'build/web/pictures');
  mkdirSync(folder, { recursive: true });
  return join(folder, `${name}.png`);
}
