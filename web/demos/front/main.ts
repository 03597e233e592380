// The front page: three.js's own shadows and ours, side by side. It draws only when asked to.
import './style.css';

import { MathUtils } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

import { Comparison, type Side } from './comparison.js';
import { onArrows, onDrag, SunDial } from './controls.js';
import { courtyard } from './courtyard.js';
import type { Model } from './model.js';

const element = <T extends HTMLElement>(selector: string): T =>
  document.querySelector(selector) as T;
const main = element('main');
const canvas = element<HTMLCanvasElement>('canvas');
const progress = element<HTMLProgressElement>('progress');
const sceneList = element<HTMLSelectElement>('#scenes');
const sizeInput = element<HTMLInputElement>('#size');
const fileInput = element<HTMLInputElement>('#files');

const sceneFiles: Record<string, string | undefined> = {
  Courtyard: undefined,
  Foliage: 'foliage',
  Dominoes: 'instanced_dominoes',
  'Thin things': 'thin_contact',
  Colonnade: 'colonnade',
};
const levels = {
  antialiased: 'rays, full quality',
  hard: 'one ray, while moving',
  maps: 'the map, while moving',
};

const slowFrameMs = 250;

function say(message: string, state: 'loading' | 'failed' | 'done'): void {
  element('#message').textContent = message;
  element('#status').hidden = message === '';
  element('#status').className = state;
  progress.hidden = state !== 'loading';
  progress.removeAttribute('value');
}

function showProgress(share: number): void {
  if (share >= 0 && share <= 1) progress.value = share;
}

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

class Page {
  private readonly orbit: OrbitControls;
  private readonly dial: SunDial;
  private frame = 0;
  private timer = 0;
  private timed = false;
  /** Such a device, as with no GPU, is timed once for each model and is coarse while in motion. */
  private slow = false;
  /** While a model is swapped in, the canvas keeps the last one's picture. */
  private swapping = true;
  private loads = Promise.resolve();
  private shown = '';

  constructor(private readonly comparison: Comparison) {
    const { camera, sunward } = comparison;
    this.orbit = new OrbitControls(camera, canvas);
    this.orbit.addEventListener('change', this.change);
    onArrows(canvas, (x, y) => {
      this.orbit.rotateLeft(0.1 * x);
      this.orbit.rotateUp(-0.1 * y);
    });
    this.dial = new SunDial(
      element('#sky'),
      element('#sun'),
      sunward,
      () => this.orbit.getAzimuthalAngle(),
      this.change,
    );
    onDrag(element('#wipe-handle'), main, (x) => this.setWipe(x));
    onArrows(element('#wipe-handle'), (x) => this.setWipe(comparison.wipe + 0.05 * x));
    new ResizeObserver(() => {
      comparison.resize();
      this.change();
    }).observe(main);
    canvas.addEventListener('webglcontextrestored', this.change);
  }

  async start(): Promise<void> {
    await this.comparison.start(this.redraw);
    sizeInput.addEventListener('input', () => this.setSize());
    this.setSize();
    this.setWipe(0.5);
    sceneList.append(...Object.keys(sceneFiles).map((name) => new Option(name)));
    sceneList.addEventListener('change', () => this.openScene(sceneList.value));
    this.acceptFiles();
    this.openScene(sceneList.value);
  }

  private acceptFiles(): void {
    element('#open').addEventListener('click', () => fileInput.click());
    fileInput.addEventListener('change', () => {
      this.openFiles(Array.from(fileInput.files ?? []));
      fileInput.value = '';
    });
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, (event) => {
        event.preventDefault();
        main.classList.toggle('dropping', type === 'dragover');
        if (type === 'drop') this.openFiles(Array.from(event.dataTransfer?.files ?? []));
      });
    }
  }

  private openScene(name: string): void {
    const file = sceneFiles[name];
    this.open(name, async () => ({
      model: file
        ? await (await import('./files.js')).loadScene(`scenes/${file}.glb`, showProgress)
        : courtyard(),
      missing: [],
    }));
  }

  private openFiles(files: File[]): void {
    if (files.length === 0) return;
    const file = files.find(({ name }) => /\.(glb|gltf)$/i.test(name)) ?? files[0];
    this.open(file.name, async () =>
      (await import('./files.js')).loadFiles(file, files, this.comparison.renderer, showProgress),
    );
  }

  /** One at a time, in the order asked. */
  private open(name: string, load: () => Promise<{ model: Model; missing: string[] }>): void {
    this.loads = this.loads.then(async () => {
      try {
        say(`Loading ${name}`, 'loading');
        await nextFrame();
        const { model, missing } = await load();
        say(`Preparing ${name}`, 'loading');
        await this.show(model);
        this.shown = name;
        say(missing.length > 0 ? `Shown without ${missing.join(', ')}.` : '', 'done');
      } catch (error) {
        say(`${name} could not be shown: ${(error as Error).message}.`, 'failed');
      }
      // A visitor's file is listed for as long as it is shown.
      sceneList.querySelector('[disabled]')?.remove();
      if (!Object.hasOwn(sceneFiles, this.shown))
        sceneList.append(Object.assign(new Option(this.shown, this.shown), { disabled: true }));
      sceneList.value = this.shown;
    });
  }

  private async show(model: Model): Promise<void> {
    this.swapping = true;
    try {
      await this.comparison.show(model);
    } finally {
      this.swapping = false;
    }
    this.orbit.target.copy(model.target);
    this.orbit.maxDistance = 8 * model.eye.distanceTo(model.target);
    this.orbit.update();
    this.timed = false;
    for (const id of ['#their-time', '#our-time']) element(id).textContent = '';
    this.change();
    await nextFrame();
  }

  private setSize(): void {
    const degrees = sizeInput.valueAsNumber;
    element('output').textContent = `${degrees}°`;
    this.comparison.shadows.lightSize = MathUtils.degToRad(degrees);
    this.change();
  }

  private setWipe(share: number): void {
    const wipe = (this.comparison.wipe = MathUtils.clamp(share, 0, 1));
    element('#wipe').style.left = `${100 * wipe}%`;
    element('#wipe-handle').ariaValueNow = `${Math.round(100 * wipe)}`;
    this.redraw();
  }

  private readonly change = (): void => {
    this.timed &&= this.slow;
    this.redraw();
  };

  private readonly redraw = (): void => {
    clearTimeout(this.timer);
    main.ariaBusy = 'true';
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.swapping) return;
      this.comparison.setSharpness(this.slow ? 0.3 : 1);
      this.comparison.draw();
      this.dial.update();
      const { level } = this.comparison.shadows.report;
      element('#level').textContent = levels[level];
      if (level === 'antialiased') this.timer = window.setTimeout(this.rest, 600);
    });
  };

  /** Once the view rests: times a whole frame of each side. */
  private readonly rest = (): void => {
    const { comparison } = this;
    if (this.swapping) return;
    comparison.setSharpness(1);
    if (!this.timed) {
      this.time('theirs', element('#their-time'));
      this.slow = this.time('ours', element('#our-time')) > slowFrameMs;
      comparison.draw(true);
    } else if (this.slow) {
      comparison.draw();
    }
    this.timed = true;
    main.ariaBusy = 'false';
  };

  /** The median of as many frames as are quick to take. */
  private time(side: Side, label: HTMLElement): number {
    const times: number[] = [];
    for (let spent = 0; spent < 60 && times.length < 9; spent += times[0]) {
      times.unshift(this.comparison.time(side));
    }
    const ms = times.sort((a, b) => a - b)[(times.length - 1) >> 1];
    label.textContent = `${ms.toFixed(ms < 100 ? 1 : 0)} ms`;
    return ms;
  }
}

try {
  await new Page(new Comparison(canvas)).start();
} catch (error) {
  say(`This page needs WebGL 2 and WebAssembly. ${(error as Error).message}`, 'failed');
}
