// The front page, driven as a visitor would.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { PNG } from 'pngjs';

import { root, site } from '../../scripts/paths.js';
import { openUrl, picturePath, serveFolder } from '../harness/browser.js';

// Few pixels, since the renderer is software. Set GNOMON_WEB_SCALE=1 for pictures worth looking at.
const deviceScaleFactor = Number(process.env.GNOMON_WEB_SCALE ?? 0.25);

async function open(options) {
  const page = await openUrl(await serveFolder(site), { deviceScaleFactor, ...options });
  page.setDefaultTimeout(300_000);
  return page;
}

/** The page once it is at rest. */
async function picture(page, name) {
  await page.waitForSelector('main[aria-busy=false]');
  await page.waitForSelector('progress', { state: 'hidden' });
  await page.waitForSelector('main[aria-busy=false]');
  const bytes = await page.screenshot();
  if (name) writeFileSync(picturePath(name), bytes);
  return PNG.sync.read(bytes);
}

/** The share of pixels that differ, over the middle rows and between two shares of the width. */
function difference(a, b, from = 0, to = 1) {
  let count = 0;
  let different = 0;
  for (let y = Math.round(0.3 * a.height); y < 0.65 * a.height; y++) {
    for (let x = Math.round(from * a.width); x < to * a.width; x++, count++) {
      const at = 4 * (y * a.width + x) + 1;
      if (Math.abs(a.data[at] - b.data[at]) > 8) different++;
    }
  }
  return different / count;
}

async function centreOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

const wipeOf = async (page) => Number(await page.getAttribute('#wipe-handle', 'aria-valuenow'));

function assertClean(page) {
  assert.deepEqual(page.problems, []);
}

test('on a desktop, with a mouse and keys', async () => {
  const page = await open({ viewport: { width: 1280, height: 720 } });
  const drag = async (selector, dx, dy) => {
    const { x, y } = await centreOf(page, selector);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + dx, y + dy);
    await page.mouse.up();
  };
  const first = await picture(page, 'front-desktop');
  for (const id of ['#their-time', '#our-time'])
    assert.match(await page.textContent(id), /^[\d.]+ ms$/);

  await page.locator('#size').press('End');
  assert.equal(await page.textContent('output'), '8°');
  const soft = await picture(page, 'front-soft');
  assert.equal(difference(first, soft, 0, 0.45), 0, "three.js's side has no sun size");
  assert.ok(difference(first, soft, 0.55, 1) > 0.03);

  await drag('#wipe-handle', 320, 0);
  await page.locator('#wipe-handle').press('ArrowRight');
  assert.equal(await wipeOf(page), 80);
  const wiped = await picture(page);
  assert.ok(difference(soft, wiped, 0.55, 0.75) > 0.03);

  await drag('#sun', 50, 40);
  await page.locator('#sun').press('ArrowUp');
  const turned = await picture(page);
  assert.ok(difference(wiped, turned) > 0.2);

  const message = page.locator('#message');
  const name = '<img src=x onerror=alert(1)>.glb';
  const glb = readFileSync(join(root, 'tests/data/cases/thin_contact.glb'));
  const pick = (name, buffer) =>
    page.setInputFiles('#files', { name, mimeType: 'model/gltf-binary', buffer });
  await pick(name, glb.subarray(0, 500));
  await message.getByText('could not be shown').waitFor();
  assert.ok((await message.textContent()).startsWith(name));
  const elsewhere = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 3,
        type: 'VEC3',
        min: [0, 0, 0],
        max: [1, 1, 1],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: 'parts/my%20mesh.bin', byteLength: 36 }],
  };
  await pick('lone.gltf', Buffer.from(JSON.stringify(elsewhere)));
  await message.getByText('it needs my mesh.bin').waitFor();
  assert.equal(
    difference(turned, await picture(page, 'front-bad-file')),
    0,
    'the last scene stays',
  );

  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...glb]],
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await page.waitForFunction((name) => document.querySelector('select').value === name, name);
  assert.ok(difference(turned, await picture(page, 'front-dropped')) > 0.3);
  assert.equal(await page.locator('img').count(), 0);
  assertClean(page);
  await page.close();
});

test('on a phone, with a finger', async () => {
  const page = await open({
    viewport: { width: 390, height: 780 },
    hasTouch: true,
    isMobile: true,
  });
  const session = await page.context().newCDPSession(page);
  const swipe = async ({ x, y }, dx, dy) => {
    const touch = (type, ...touchPoints) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x, y });
    await touch('touchMove', { x: x + dx, y: y + dy });
    await touch('touchEnd');
  };
  const first = await picture(page, 'front-phone');
  for (const selector of ['#wipe-handle', '#sun', '#open', '#scenes', '#size']) {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    assert.ok(width >= 44 && height >= 44, `${selector} is large enough to touch`);
    assert.ok(x >= 0 && x + width <= 390 && y + height <= 780, `${selector} is on the screen`);
  }
  await swipe(await centreOf(page, '#wipe-handle'), -78, 0);
  assert.equal(await wipeOf(page), 30);
  const sun = await centreOf(page, '#sun');
  await swipe(sun, 40, 30);
  assert.ok((await centreOf(page, '#sun')).x > sun.x + 30);
  const turned = await picture(page);
  assert.ok(difference(first, turned) > 0.1);
  await swipe({ x: 300, y: 300 }, -100, 0);
  assert.ok(difference(turned, await picture(page, 'front-phone-orbited')) > 0.2);
  assertClean(page);
  await page.close();
});
