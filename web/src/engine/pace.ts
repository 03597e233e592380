// Holds the frame rate. Browsers seldom give GPU timers, so this reads the time between frames,
// which shows that a frame is late but not by how much it is early. Hence it steps down on
// evidence, and up on trial, waiting twice as long after each trial that fails.
import type { Level } from './api.js';

const levels: readonly Level[] = ['antialiased', 'hard', 'maps'];
const lastStep = levels.length - 1;

const slack = 1.1; // a frame is late past this many budgets
const restMs = 250;
const firstWaitMs = 4000;
const longestWaitMs = 120_000;
const sameFrameMs = 2;
const slowestDisplayMs = 36; // a phone that saves power shows 30 frames a second

export class Pace {
  resting = false;
  frameMs = 0;

  private step = 0;
  private lastFrame = NaN;
  private lastMotion = NaN;
  private stillFrames = 0;
  private moved = true;
  private settling = 2; // frames that may hold a compile, or work from before a step
  private lateFrames = 0;
  private lateMs = 0;
  private goodMs = 0;
  private waitMs = firstWaitMs;
  private onTrial = false;
  private fullMs = 0; // the frame time that made it leave the first step
  private ticks = 0;
  private ticking = 0;

  /** `onRest` is called if the page stops drawing below full quality. */
  constructor(
    private budgetMs: number,
    private readonly onRest: () => void,
  ) {}

  get level(): Level {
    return levels[this.resting ? 0 : this.step];
  }

  /** Something in the picture changed. */
  move(): void {
    if (this.resting && this.step > 0) this.excuse();
    this.moved = true;
    this.resting = false;
  }

  /** The next frames will be slow for a reason that passes. */
  excuse(): void {
    this.settling = 2;
  }

  /** Once for each frame, after `move`. */
  frame(): void {
    const now = performance.now();
    const elapsed = now - this.lastFrame;
    if (elapsed < sameFrameMs) return;
    // Where the browser offered frames that the page did not draw, it was idle and not slow.
    const frameMs = elapsed / Math.max(this.ticks, 1);
    this.lastFrame = now;
    this.ticks = 0;
    this.ticking ||= requestAnimationFrame(this.tick);

    if (this.settling > 0) this.settling--;
    else if (this.moved) this.measure(frameMs);

    if (this.moved) {
      this.lastMotion = now;
      this.stillFrames = 0;
    } else if (++this.stillFrames >= 2 && now - this.lastMotion >= restMs) {
      this.resting = true;
    }
    this.moved = false;
  }

  dispose(): void {
    cancelAnimationFrame(this.ticking);
  }

  private readonly tick = (): void => {
    this.ticks++;
    const idle = this.ticks > 3 && performance.now() - this.lastFrame >= restMs;
    this.ticking = idle ? 0 : requestAnimationFrame(this.tick);
    if (!idle) return;
    this.lastFrame = NaN;
    this.settling = Math.max(this.settling, 1);
    if (this.level !== levels[0]) {
      this.resting = true;
      this.onRest();
    }
  };

  private measure(frameMs: number): void {
    this.frameMs += (frameMs - this.frameMs) * (this.frameMs > 0 ? 0.25 : 1);
    if (frameMs > this.budgetMs * slack) {
      this.lateFrames++;
      this.lateMs += frameMs;
      this.goodMs = 0;
      if (this.lateFrames >= 8 || (this.lateFrames >= 3 && this.lateMs > 400)) this.stepDown();
      return;
    }
    this.lateFrames = Math.max(this.lateFrames - 0.5, 0);
    this.lateMs = 0;
    this.goodMs += frameMs;
    if (this.onTrial && this.goodMs > firstWaitMs) {
      this.onTrial = false;
      this.waitMs = firstWaitMs;
    }
    if (this.step > 0 && this.goodMs > this.waitMs) {
      this.take(this.step - 1);
      this.onTrial = true;
    }
  }

  private stepDown(): void {
    if (this.onTrial) this.waitMs = Math.min(this.waitMs * 2, longestWaitMs);
    this.onTrial = false;
    if (this.step === 0) this.fullMs = this.frameMs;
    if (this.step < lastStep) {
      this.take(this.step + 1);
    } else if (this.fullMs < slowestDisplayMs && this.frameMs > this.fullMs * 0.95) {
      // Giving up the rays gained nothing: this is the display's own rate.
      this.budgetMs = Math.max(this.budgetMs, this.fullMs);
      this.take(0);
    }
  }

  private take(step: number): void {
    this.step = step;
    this.lateFrames = this.lateMs = this.goodMs = this.frameMs = 0;
    this.excuse();
  }
}
