// The few texts that the engines need, translated when the package is built.
import { lines, runs } from '../generated/raysTexts.js';
import type { Language } from './text.js';

/** The most that a text can show. Each holds those before it. */
export type Edges = 'hard' | 'antialiased' | 'soft';

/** What `receiverLibrary` gives for rays alone, compact, and with the host's own accessors. */
export function raysLibrary(
  language: Language,
  { edges, translucent }: { edges: Edges; translucent: boolean },
): string {
  const all = lines.split('\n');
  return runs[[language, edges, translucent].join()]
    .flatMap(([first, count]) => all.slice(first, first + count))
    .join('\n');
}
