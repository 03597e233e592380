// Keeps slow work off the page: a worker, and pauses in what must stay on this thread.
import { workerSource } from '../generated/workerSource.js';
import { buffersOf, type Job, type Outcome } from './prepare.js';

const sliceMs = 8;

/** Runs tasks one at a time, so that many together block the page no longer than one does. */
export class Lane {
  #last: Promise<unknown> = Promise.resolve();
  #sliceStart = 0;

  run<T>(task: () => Promise<T>): Promise<T> {
    const result = this.#last.then(task);
    this.#last = result.catch(() => undefined);
    return result;
  }

  /** Lets the page run, if it has waited long enough. */
  async pause(): Promise<void> {
    if (performance.now() - this.#sliceStart < sliceMs) return;
    // A timer would be slowed to one a second in a hidden tab.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resume) => {
      port1.onmessage = resume;
      port2.postMessage(0);
    });
    port1.close();
    this.#sliceStart = performance.now();
  }
}

let worker: Worker | undefined;
const waiting: ((outcome: Outcome | undefined) => void)[] = [];

function stopWorker(): void {
  worker?.terminate();
  worker = undefined;
}

function startWorker(): Worker {
  const url = URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));
  const started = new Worker(url, { name: 'gnomon' });
  URL.revokeObjectURL(url);
  started.onmessage = ({ data }: MessageEvent<Outcome>) => {
    waiting.shift()?.(data);
    if (waiting.length === 0) stopWorker();
  };
  started.onerror = (event) => {
    event.preventDefault();
    stopWorker();
    for (const answer of waiting.splice(0)) answer(undefined);
  };
  return started;
}

/**
 * Gives the job's arrays away. Answers undefined where no worker may run: on a server, or under a
 * content security policy that forbids `blob:`. The worker ends when idle, and frees its memory.
 */
export function prepareInWorker(job: Job): Promise<Outcome | undefined> {
  return new Promise((answer) => {
    if (typeof Worker === 'undefined') return answer(undefined);
    (worker ??= startWorker()).postMessage(job, buffersOf(job.mesh));
    waiting.push(answer);
  });
}
