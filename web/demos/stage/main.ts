// The stage: a figure walks under eight spots, in a deferred renderer written on plain WebGPU.
import './style.css';

import { Camera } from './camera.js';
import { Input, isShortcut } from './input.js';
import { Overlay } from './overlay.js';
import { Renderer } from './renderer.js';
import { Scene } from './scene.js';
import { type Settings, watchSettings } from './settings.js';

/** Past this, a dense screen's pixels cost more than they show. */
const mostPixelRatio = 2;

const canvas = document.querySelector('canvas')!;
const message = document.getElementById('message')!;

function say(text: string): void {
  message.querySelector('p')!.textContent = text;
  message.hidden = false;
}

function fail(error: unknown): void {
  say(`The stage has stopped: ${error instanceof Error ? error.message : String(error)}`);
  console.error(error);
}

function fit(camera: Camera, { maxTextureDimension2D }: GPUSupportedLimits): void {
  const { clientWidth, clientHeight } = canvas;
  const ratio = Math.min(
    devicePixelRatio,
    mostPixelRatio,
    maxTextureDimension2D / Math.max(clientWidth, clientHeight),
  );
  camera.width = Math.max(1, Math.floor(clientWidth * ratio));
  camera.height = Math.max(1, Math.floor(clientHeight * ratio));
  if (canvas.width !== camera.width) canvas.width = camera.width;
  if (canvas.height !== camera.height) canvas.height = camera.height;
}

async function run(adapter: GPUAdapter): Promise<void> {
  const [device, scene] = await Promise.all([adapter.requestDevice(), Scene.load('stage.glb')]);
  let lost = false;
  void device.lost.then(() => {
    lost = true;
    say('The browser has lost the GPU. Reload the page to go on.');
  });

  let settings: Settings = watchSettings(
    document.querySelector('form')!,
    (changed) => (settings = changed),
  );
  const renderer = await Renderer.create(device, canvas.getContext('webgpu')!, scene, settings);
  const overlay = new Overlay(adapter.info, scene);
  const camera = new Camera(scene.camera);
  const input = new Input(
    canvas,
    document.getElementById('walk')!,
    document.getElementById('look')!,
  );
  addEventListener('keydown', (event) => {
    if (event.code === 'KeyR' && !isShortcut(event)) camera.following = true;
  });

  message.hidden = !lost;
  let choosing = false;
  let seconds = Math.max(Number(new URLSearchParams(location.search).get('time')) || 0, 0);
  let last = await new Promise(requestAnimationFrame);
  let previousFrame = Promise.resolve();
  let drawn: unknown[] = [];
  while (!lost) {
    const now = await new Promise(requestAnimationFrame);
    const step = (now - last) / 1000;
    last = now;

    const { method, filter } = renderer.stage.choice;
    if (!choosing && (method !== settings.method || filter !== settings.filter)) {
      choosing = true;
      renderer.choose(settings).then(() => (choosing = false), fail);
    }
    if (!settings.paused) seconds += step;
    scene.pose(seconds);
    fit(camera, device.limits);
    camera.step(input, step);

    // A paused stage is drawn only when something changes.
    const state = [seconds, settings, renderer.stage, camera.width, camera.height, ...camera.view];
    if (state.every((value, i) => value === drawn[i])) {
      await previousFrame;
      overlay.rest(choosing);
      continue;
    }
    drawn = state;
    renderer.draw(camera, settings, seconds);
    overlay.count(renderer.stage, camera);

    // Two frames in flight at most, or a slow GPU would fall ever further behind the input.
    await previousFrame;
    previousFrame = device.queue.onSubmittedWorkDone();
  }
}

async function main(): Promise<void> {
  document.querySelector('details')!.open = matchMedia(
    '(min-width: 720px) and (min-height: 520px)',
  ).matches;
  const adapter = await navigator.gpu?.requestAdapter();
  if (adapter) return run(adapter);
  say('This demo needs WebGPU, which this browser lacks or has turned off.');
}

main().catch(fail);
