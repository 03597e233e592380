// The few texts that the engines need, translated when the package is built.
import { lines, runs } from '../generated/raysTexts.js';
import type { Language } from './text.js';

/** What `receiverLibrary` gives for rays alone, compact, and with the host's own accessors. */
export function raysLibrary(
  language: Language,
  { softLights, translucent }: { softLights: boolean; translucent: boolean },
): string {
  const all = lines.split('\n');
  return runs[[language, softLights, translucent].join()]
    .flatMap(([first, count]) => all.slice(first, first + count))
    .join('\n');
}
