import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { root } from '../../scripts/paths.js';

function rows(file) {
  const lines = readFileSync(join(root, 'tests/data/cases', file), 'utf8')
    .trim()
    .split('\n');
  return lines.slice(1).map((line) => line.split('\t'));
}

const tuned = new Map(rows('targets.tsv').map(([name, , wrong]) => [name, Number(wrong)]));

export const cases = rows('cases.tsv').map(([name, time]) => ({
  name,
  time: Number(time),
  peerWrong: tuned.get(name),
}));

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
