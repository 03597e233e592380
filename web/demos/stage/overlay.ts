// The figures in the corner.
import type { Camera } from './camera.js';
import type { Scene } from './scene.js';
import type { StageShadows } from './shadows.js';

const millisecondsPerAverage = 500;

function show(id: string, text: string): void {
  const element = document.getElementById(id)!;
  if (element.textContent !== text) element.textContent = text;
}

export class Overlay {
  #resting = true;
  #frames = 0;
  #since = performance.now();

  constructor({ vendor, architecture, description }: GPUAdapterInfo, { models, spots }: Scene) {
    const triangles = models.reduce((sum, { indices }) => sum + indices.length / 3, 0);
    show('gpu', description || `${vendor} ${architecture}`.trim() || 'not disclosed');
    show('counts', `${triangles.toLocaleString('en')} triangles, ${spots.length} spots`);
  }

  /** Call it for each frame that needs no drawing. */
  rest(compiling: boolean): void {
    show('fps', compiling ? 'compiling' : 'at rest');
    this.#resting = true;
    this.#frames = 0;
    this.#since = performance.now();
  }

  /** Call it for each frame that is drawn. */
  count(stage: StageShadows, { position: [x, , z], yaw, pitch }: Camera): void {
    const stats = stage.shadows.planner.stats();
    show(
      'work',
      stage.choice.method === 'rays'
        ? `${stats.lightsTraced} traced, ${Math.ceil(stats.bytesUploaded / 1024)} KiB sent`
        : `${stats.viewsDrawn} maps drawn, ${stats.viewsCached} cached`,
    );
    const degrees = (radians: number): number => Math.round((radians * 180) / Math.PI);
    show('camera', `${x.toFixed(2)}, ${z.toFixed(2)} facing ${degrees(yaw)}°, ${degrees(pitch)}°`);

    if (this.#resting) show('fps', '…');
    this.#resting = false;
    ++this.#frames;
    const elapsed = performance.now() - this.#since;
    if (elapsed < millisecondsPerAverage) return;
    const rate = (1000 * this.#frames) / elapsed;
    show('fps', `${rate.toFixed(rate < 10 ? 1 : 0)} (${(1000 / rate).toFixed(1)} ms)`);
    this.#frames = 0;
    this.#since += elapsed;
  }
}
