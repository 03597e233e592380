// The stage demo, as built, under real key, mouse and touch events.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';

import { PNG } from 'pngjs';

import { site } from '../../scripts/paths.js';
import { openUrl, picturePath, serveFolder } from '../harness/browser.js';
import { scoreMask } from '../harness/truth.js';

// A software renderer keeps up only with few pixels.
const desktop = { viewport: { width: 1120, height: 640 }, deviceScaleFactor: 0.125 };
const phone = {
  viewport: { width: 360, height: 720 },
  deviceScaleFactor: 0.25,
  isMobile: true,
  hasTouch: true,
};

let url;
before(async () => (url = `${await serveFolder(site)}stage/`));

const frames = (page, count) =>
  page.evaluate(async (count) => {
    for (let i = 0; i < count; ++i) await new Promise(requestAnimationFrame);
  }, count);

async function settle(page) {
  await frames(page, 3);
  await page
    .locator('#fps', { hasText: 'at rest' })
    .or(page.getByText('has stopped'))
    .waitFor({ state: 'attached' });
  assert.deepEqual(page.problems, []);
}

async function open(t, query, options) {
  const page = await openUrl(`${url}?paused&time=3&${query}`, options);
  t.after(() => page.close());
  await settle(page);
  return page;
}

async function camera(page) {
  const [x, z, yaw, pitch] = (await page.textContent('#camera')).match(/-?[\d.]+/g).map(Number);
  return { x, z, yaw, pitch };
}

/** Runs `press`, waits for the camera to answer, and runs `release`. Gives the signs of the changes. */
async function moves(page, press, release) {
  const [from, text] = [await camera(page), await page.textContent('#camera')];
  await press();
  await page.waitForFunction(
    (text) => document.getElementById('camera').textContent !== text,
    text,
  );
  await release();
  await settle(page);
  const to = await camera(page);
  const changed = Object.keys(to).filter((key) => to[key] !== from[key]);
  return changed.map((key) => (to[key] > from[key] ? '+' : '-') + key).join(' ');
}

async function centreOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The canvas alone. */
async function picture(page, name) {
  const style = '.card, .stick { visibility: hidden }';
  return PNG.sync.read(await page.screenshot({ style, path: picturePath(`stage-${name}`) }));
}

test('keys and the mouse walk and look', async (t) => {
  const page = await open(t, 'filter=hard', desktop);
  const { keyboard, mouse } = page;
  const hold = (key) =>
    moves(
      page,
      () => keyboard.down(key),
      () => keyboard.up(key),
    );
  const drag = (from, right, down) =>
    moves(
      page,
      async () => {
        await mouse.move(from.x, from.y);
        await mouse.down();
        await mouse.move(from.x + right, from.y + down);
      },
      () => mouse.up(),
    );
  const start = await camera(page);

  for (const [key, change] of Object.entries({ w: '-z', s: '+z', a: '-x', d: '+x' })) {
    assert.equal(await hold(key), change, key);
  }
  assert.equal(await drag(await centreOf(page, '#walk'), 0, -200), '-z');
  assert.equal(await drag(await centreOf(page, '#look'), -44, 0), '+yaw');
  assert.equal(await hold('ArrowRight'), '-yaw');
  assert.equal(await hold('ArrowUp'), '+pitch');
  assert.equal(await drag({ x: 500, y: 20 }, 100, 600), '-yaw -pitch');
  assert.equal((await camera(page)).pitch, -83);

  await keyboard.press('r');
  await settle(page);
  assert.deepEqual(await camera(page), start);

  const loseFocus = () => page.evaluate(() => dispatchEvent(new Event('blur')));
  assert.equal(await moves(page, () => keyboard.down('w'), loseFocus), '-z');
});

test('on a phone, two thumbs work both sticks at once, and nothing overlaps', async (t) => {
  const page = await open(t, 'filter=hard', phone);
  const screen = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) =>
    screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  const [walk, look] = [await centreOf(page, '#walk'), await centreOf(page, '#look')];
  let knob;
  const changes = await moves(
    page,
    async () => {
      await touch('touchStart', [
        { ...walk, id: 0 },
        { ...look, id: 1 },
      ]);
      await touch('touchMove', [
        { x: walk.x, y: walk.y - 150, id: 0 },
        { x: look.x + 40, y: look.y, id: 1 },
      ]);
      await frames(page, 6);
      knob = await page.locator('#walk span').boundingBox();
    },
    () => touch('touchEnd', []),
  );
  assert.match(changes, /-z -yaw$/);
  assert.deepEqual(knob, { x: walk.x - 22, y: walk.y - 44 - 22, width: 44, height: 44 });
  assert.deepEqual(await centreOf(page, '#walk span'), walk);

  const boxes = await Promise.all(
    ['#overlay', '#settings', '#walk', '#look'].map((id) => page.locator(id).boundingBox()),
  );
  boxes.forEach((a, i) => {
    assert.ok(a.x >= 0 && a.x + a.width <= 360 && a.y >= 0 && a.y + a.height <= 720);
    for (const b of boxes.slice(i + 1))
      assert.ok(a.x + a.width <= b.x || b.x + b.width <= a.x || a.y + a.height <= b.y);
  });
  await page.tap('summary');
  await page.tap('[name=paused]');
  await page.locator('#fps', { hasText: 'ms' }).waitFor();
});

test('every view, filter and count of lights gives a picture of its own', async (t) => {
  const page = await open(t, 'filter=hard', { ...desktop, deviceScaleFactor: 0.25 });
  const seen = new Map();
  async function expectNew(name, change) {
    await change();
    await settle(page);
    const pixels = (await picture(page, name)).data.toString('base64');
    assert.equal(seen.get(pixels), undefined, `${name} is the same as another`);
    seen.set(pixels, name);
  }
  const press = (key) => () => page.keyboard.press(key);
  for (const name of ['position', 'normal', 'albedo', 'specular', 'visibility', 'rays']) {
    await expectNew(name, press('v'));
  }
  await expectNew('unshadowed', () => page.selectOption('[name=casting]', '0'));
  await page.selectOption('[name=casting]', '3');
  await expectNew('atlas-hard', press('m'));
  await expectNew('atlas', () => page.selectOption('[name=view]', 'atlas'));
  assert.match(await page.textContent('#work'), /0 maps drawn, 3 cached/);
  await page.keyboard.press('v');
  for (const name of ['square', 'pcss', 'esm', 'wgpu'])
    await expectNew(`atlas-${name}`, press('f'));
  await page.selectOption('[name=view]', 'atlas');

  // Rays have neither that filter nor that view.
  await page.keyboard.press('m');
  assert.equal(await page.inputValue('[name=filter]'), 'pcf');
  assert.equal(await page.inputValue('[name=view]'), 'picture');
});

for (const [method, filter, limit] of [
  ['rays', 'hard', 0.07],
  ['atlas', 'pcf', 0.35],
]) {
  test(`the walking figure's shadow matches ray tracing: ${method}`, async (t) => {
    const page = await open(t, `view=visibility&method=${method}&filter=${filter}`, {
      viewport: { width: 320, height: 180 },
    });
    const { width, height, data } = await picture(page, `${method}-visibility`);
    const mask = { width, height, values: data.filter((_, i) => i % 4 === 1) };
    const { wrong, shadowed } = await scoreMask(`stage-${method}-mask`, mask, 'stage', [
      '--time',
      '3',
      '--light',
      '1',
    ]);
    t.diagnostic(`wrong ${wrong} of ${shadowed} shadowed`);
    assert.ok(shadowed > 8 && wrong <= limit, `wrong is ${wrong}`);
  });
}

test('without WebGPU it says so', async (t) => {
  for (const init of [
    'delete Navigator.prototype.gpu',
    'GPU.prototype.requestAdapter = async () => null',
  ]) {
    const page = await openUrl(url, { ...phone, init });
    t.after(() => page.close());
    await page.getByText('This demo needs WebGPU').waitFor();
    assert.deepEqual(page.problems, []);
  }
});
