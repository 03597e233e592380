import * as C from '../generated/c.js';
import { refuse } from './errors.js';
import type { Heap } from './heap.js';
import { requireObject } from './marshal.js';

/** Texels of one byte, alpha, or of four: an sRGB tint and alpha, as `ImageData` holds them. */
export interface AlphaMapData extends Pick<C.AlphaMapData, 'wrapU' | 'wrapV' | 'nearest'> {
  /** The first row is at v = 0. */
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
  /** Whether the rgb of four-byte texels tints the light that passes through. Off by default. */
  tinted?: boolean | undefined;
}

/** Runs `call` with the address of a gnomon_alpha_map_data, and checks its status. */
export function withAlphaMapData(
  heap: Heap,
  map: AlphaMapData,
  call: (data: number) => void,
): void {
  requireObject(map, 'an alpha map');
  const { data, width, height, tinted, ...rest } = map;
  const stride = data?.BYTES_PER_ELEMENT === 1 ? data.length / (width * height) : 0;
  if (stride !== 4 && (stride !== 1 || tinted)) {
    refuse(
      "an alpha map's data must be width x height texels of one byte, or of four; a tint needs four",
    );
  }
  heap.c.gnomon_default_alpha_map_data(heap.a);
  C.writeAlphaMapData(heap, heap.a, { ...rest, width, height, stride }, 'an alpha map');
  heap.borrow((copy) => {
    const texels = copy(data);
    heap.setWord(heap.a + C.alphaMapDataOffsets.alpha, texels + stride - 1);
    heap.setWord(heap.a + C.alphaMapDataOffsets.rgb, tinted ? texels : 0);
    call(heap.a);
    heap.check();
  });
}
