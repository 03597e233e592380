// The guide quotes the examples that tests/hosts runs.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { root } from '../../scripts/paths.js';

const read = (path) => readFileSync(join(root, path), 'utf8');
const unindented = (text) => text.replaceAll(/^ +/gm, '');
const quotesIn = (text) => [
  ...text.matchAll(/(?:<!-- (\S+) -->\n)?```(?:ts|js|wgsl|glsl)\n([^]*?)```/g),
];
const guide = read('docs/web.md');

test("each of the guide's listings is a run of an example's lines", () => {
  assert.ok(quotesIn(guide).length > 0);
  for (const [, path, quote] of quotesIn(guide)) {
    assert.ok(path && unindented(read(path)).includes(unindented(quote)), quote);
  }
});

test('shadows on WebGPU take under 30 lines', () => {
  const section = guide.split('\n## ').find((text) => text.startsWith('On WebGPU'));
  const lines = quotesIn(section).flatMap(([, , quote]) => quote.trim().split('\n'));
  assert.ok(lines.length > 0 && lines.length < 30, `${lines.length} lines`);
});
