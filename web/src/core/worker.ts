// The worker's whole script. It answers jobs in the order that they came.
import { Heap } from './heap.js';
import { buffersOf, type Job, prepare } from './prepare.js';

let ready: Promise<Heap> | undefined;

onmessage = ({ data: job }: MessageEvent<Job>) => {
  ready ??= Heap.create(job.module);
  ready
    .then((heap) => {
      const outcome = prepare(heap, job);
      postMessage(outcome, {
        transfer: 'parts' in outcome ? outcome.parts.flatMap(buffersOf) : [],
      });
    })
    .catch(reportError);
};
